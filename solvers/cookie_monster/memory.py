"""The memory of a search."""

from typing import Any

from ...models.errors import InputError
from ..native.structs import Array, Half, allocate
from ..search.hash_table import HashTable

WORDS_A_MEGABYTE = 1 << 17


def reserve(item: Any, count: int, memory: int) -> Array[Any]:
    """A part of the `memory` megabytes that the user asked for."""
    try:
        return allocate(item, count)
    except MemoryError as error:
        raise InputError(f"this machine can't set aside {memory} MB of memory; ask for less") from error


def reserve_table(table: HashTable, words: int, slots: int, indexes: int, memory: int) -> list[Array[Any]]:
    """Gives a table room for so many words of nodes, whose indexes are below `indexes`. Returns the arrays."""
    table.keys, table.slots = arrays = [reserve(int, words, memory), reserve(Half, slots, memory)]
    table.index_mask = (1 << indexes.bit_length()) - 1
    return arrays


def power_of_two_within(number: int) -> int:
    return 1 << number.bit_length() - 1
