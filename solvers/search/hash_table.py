"""The one hash table: open addressing with linear probing, over whole keys. No verdict rests on a hash alone.

The keys lie in an array, in the order in which they were added. A slot has 32 bits: a key's index plus 1 in the bits
of `index_mask`, and part of the key's hash in the others, which spares most comparisons of keys.
"""

from ..native.kernel import copy_words, inline_kernel, kernel, offset, prefetch, scramble
from ..native.loader import Kernels
from ..native.structs import Half, Halves, Struct, Words, allocate, struct

MOST_SLOTS, _LARGE = (1 << 32) - 1, 1 << 20
# How many keys ahead of its turn a slot is fetched from memory, and then the key that it points to.
SLOT_LEAD, KEY_LEAD = 24, 12


@struct
class HashTable(Struct):
    keys: Words
    key_count: int
    slots: Halves
    slot_count: int
    index_mask: int


@inline_kernel
def hash_of(key: Words, width: int) -> int:
    mixed = scramble(key[0])
    for word in range(1, width):
        mixed = scramble(mixed ^ key[word])
    return scramble(mixed)


@inline_kernel
def are_equal(one: Words, other: Words, width: int) -> bool:
    different = one[0] ^ other[0]
    for word in range(1, width):
        different |= one[word] ^ other[word]
    return different == 0


@kernel
def home_of(table: HashTable, mixed: int) -> int:
    """The first slot to try for a key with that hash."""
    return (mixed >> 32) * table.slot_count >> 31


@kernel
def tag_of(table: HashTable, mixed: int) -> int:
    return mixed & 0xFFFFFFFF & ~table.index_mask


@inline_kernel
def slot_of(table: HashTable, key: Words, width: int, stride: int, mixed: int) -> int:
    """The slot that points to an equal key, or else the empty one where it belongs. Keys lie `stride` words apart."""
    at, tag = home_of(table, mixed), tag_of(table, mixed)
    while slot := table.slots[at]:
        if slot & ~table.index_mask == tag and are_equal(offset(table.keys, index_at(table, at) * stride), key, width):
            break
        at = 0 if at + 1 == table.slot_count else at + 1
    return at


@kernel
def index_at(table: HashTable, at: int) -> int:
    """The index of the key that a slot points to, or -1."""
    return (table.slots[at] & table.index_mask) - 1


@kernel
def point(table: HashTable, at: int, mixed: int, index: int) -> None:
    """Makes a slot point to the key with that hash and index."""
    table.slots[at] = tag_of(table, mixed) | index + 1


@inline_kernel
def add(table: HashTable, key: Words, width: int) -> bool:
    """Whether the key was new. The table must have room for it."""
    mixed = hash_of(key, width)
    at = slot_of(table, key, width, width, mixed)
    if table.slots[at]:
        return False
    copy_words(key, offset(table.keys, table.key_count * width), width)
    point(table, at, mixed, table.key_count)
    table.key_count += 1
    return True


@inline_kernel
def prefetch_slot(table: HashTable, key: Words, width: int) -> None:
    prefetch(table.slots, home_of(table, hash_of(key, width)))


@kernel
def prefetch_key(table: HashTable, key: Words, width: int) -> None:
    """Fetches the stored key that is the likeliest to equal this one."""
    mixed = hash_of(key, width)
    at = home_of(table, mixed)
    at += table.slots[at] & ~table.index_mask != tag_of(table, mixed)
    prefetch(table.keys, index_at(table, at) * width)


@inline_kernel
def add_all(table: HashTable, keys: Words, length: int, width: int) -> None:
    """Faster than one at a time, since many fetches from memory are under way at once."""
    for index in range(-SLOT_LEAD, length):
        if index + SLOT_LEAD < length:
            prefetch_slot(table, offset(keys, (index + SLOT_LEAD) * width), width)
        if 0 <= index + KEY_LEAD < length:
            prefetch_key(table, offset(keys, (index + KEY_LEAD) * width), width)
        if index >= 0:
            add(table, offset(keys, index * width), width)


@kernel
def fill_slots(table: HashTable, width: int) -> None:
    """Points empty slots to all the keys."""
    for index in range(table.key_count):
        if index + SLOT_LEAD < table.key_count:
            prefetch_slot(table, offset(table.keys, (index + SLOT_LEAD) * width), width)
        mixed = hash_of(offset(table.keys, index * width), width)
        at = home_of(table, mixed)
        while table.slots[at]:
            at = 0 if at + 1 == table.slot_count else at + 1
        point(table, at, mixed, index)


@kernel
def use_slots(table: HashTable, slot_count: int, width: int) -> None:
    """Spreads the keys over so many of the slots that the table has memory for."""
    table.slot_count, table.index_mask = slot_count, 1
    while table.index_mask < slot_count:
        table.index_mask += table.index_mask + 1
    for at in range(slot_count + 1):
        table.slots[at] = 0
    fill_slots(table, width)


@kernel
def make_room(table: HashTable, keys: int, most_slots: int, width: int) -> None:
    """For so many more keys. A table is left when it is half full, unless it is the largest."""
    while 2 * (table.key_count + keys) > table.slot_count and table.slot_count < most_slots:
        use_slots(table, min((8 if table.slot_count < _LARGE else 4) * table.slot_count, most_slots), width)


KERNELS = Kernels(fill_slots)


def resize(table: HashTable, slot_count: int, width: int) -> None:
    # The spare slot is for `prefetch_key`, which looks one past a key's home.
    table.slots, table.slot_count = allocate(Half, slot_count + 1), slot_count
    table.index_mask = (1 << slot_count.bit_length()) - 1
    if table.key_count:
        KERNELS.run(fill_slots, table, width)
