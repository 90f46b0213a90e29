"""Depth-first search. A stack holds each level's children, and a child is looked up when its turn comes."""

from ...native.kernel import copy_words, inline_kernel, invoke, kernel, offset, peek
from ...native.loader import Kernels
from ...native.structs import Array, Struct, Words, struct
from ..hash_table import HashTable, add, are_equal, hash_of, prefetch_slot
from .expansion import OUT_OF_ROOM, WON_HERE, Expansion

PAUSED, EXHAUSTED = 0, 1
RECENT_KEYS = 1 << 13


@struct
class Level(Struct):
    """The children that still wait, as indexes of entries in the stack."""

    next: int
    end: int


@struct
class Descent(Expansion):
    table: HashTable
    recent: Words  # see `met_lately`
    stack: Words
    stack_room: int
    entry_words: int
    levels: Array[Level]
    guided: int  # whether the rules declare a distance


@kernel
def met_lately(recent: Words, key: Words, width: int) -> bool:
    """A direct-mapped cache in front of the table, small enough to stay in the processor's. No key is all zeros."""
    cached = offset(recent, (hash_of(key, width) & RECENT_KEYS - 1) * width)
    met = are_equal(cached, key, width)
    copy_words(key, cached, width)
    return met


@kernel
def bring_nearest(stack: Words, first: int, end: int, size: int, width: int) -> None:
    """Swaps the waiting child with the least distance to the front."""
    best = first
    for entry in range(first + 1, end):
        best = entry if stack[entry * size + width] < stack[best * size + width] else best
    for word in range(size if best != first else 0):
        stack[first * size + word], stack[best * size + word] = stack[best * size + word], stack[first * size + word]


@inline_kernel
def descend_with(env: Descent, most_states: int, width: int) -> int:
    stack, levels, size, depth, result = env.stack, env.levels, env.entry_words, env.depth, PAUSED
    while env.table.key_count < most_states and result == PAUSED and not peek(env.stop):
        turn, end = levels[depth].next, levels[depth].end
        if turn == end:
            depth -= 1
            result = EXHAUSTED if depth < 0 else PAUSED
            continue
        if env.guided:
            bring_nearest(stack, turn, end, size, width)
        levels[depth].next = turn + 1
        key = offset(stack, turn * size)
        if met_lately(env.recent, key, width):
            continue
        # The state is most likely new, so it is expanded while its slot is on the way from memory.
        env.room = env.stack_room - end
        made = invoke(env.functions.inlined_kernel, env, offset(key, width + 1), offset(stack, end * size))
        if env.fuel < 0:
            break
        for child in range(end, end + made):
            prefetch_slot(env.table, offset(stack, child * size), width)
        if not add(env.table, key, width):
            continue
        if made in (WON_HERE, OUT_OF_ROOM):
            result = made
        elif made:
            depth += 1
            levels[depth].next, levels[depth].end = end, end + made
    env.depth = depth
    return result


@kernel
def descend(env: Descent, most_states: int) -> int:
    """Searches on until it has met so many states. After `WON_HERE`, each level's last child taken is on the way."""
    if env.key_words == 1:  # a constant lets the compiler drop the loops over a key's words
        return descend_with(env, most_states, 1)
    return descend_with(env, most_states, env.key_words)


KERNELS = Kernels(descend)
