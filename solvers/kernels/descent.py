"""Depth-first search. A stack holds each level's children; a state is looked up when its turn comes."""

from ..native.words import Words, invoke, kernel, offset, pointer, prefetch, scramble
from .env import KEY_WORDS, OUT_OF_ROOM, ROOM, SUCCESSORS, WON_HERE
from .games import copy_words

# A job's words. Each level has two at LEVELS: its next child, and the end of its children, as indexes of entries.
STACK, STACK_ROOM, ENTRY_WORDS, LEVELS, DEPTH, GUIDED, TABLE, TABLE_MASK, STATES, DESCENT_WORDS = range(10)
PAUSED, EXHAUSTED = 0, 1


@kernel
def slot_of(key: Words, width: int, mask: int) -> int:
    mixed = 0
    for word in range(width):
        mixed = scramble(mixed ^ key[word])
    return scramble(mixed) & mask


@kernel
def is_new(table: Words, mask: int, key: Words, width: int) -> bool:
    """Enters a key in an open-addressed table of whole keys. A mark in each key's first word tells it from no key."""
    at = slot_of(key, width, mask)
    while table[at * width]:
        different = 0
        for word in range(width):
            different |= table[at * width + word] ^ key[word]
        if different == 0:
            return False
        at = at + 1 & mask
    copy_words(key, offset(table, at * width), width)
    return True


@kernel
def rehash(old: Words, old_slots: int, table: Words, mask: int, width: int) -> int:
    for at in range(old_slots):
        if old[at * width]:
            is_new(table, mask, offset(old, at * width), width)
    return 0


@kernel
def bring_nearest(stack: Words, first: int, end: int, size: int, width: int) -> None:
    """Swaps the waiting child with the least distance to the front."""
    best = first
    for entry in range(first + 1, end):
        best = entry if stack[entry * size + width] < stack[best * size + width] else best
    for word in range(size if best != first else 0):
        stack[first * size + word], stack[best * size + word] = stack[best * size + word], stack[first * size + word]


@kernel
def descend_with(env: Words, job: Words, most_states: int, width: int) -> int:
    stack, levels, table, size = pointer(job[STACK]), pointer(job[LEVELS]), pointer(job[TABLE]), job[ENTRY_WORDS]
    depth, mask, result = job[DEPTH], job[TABLE_MASK], PAUSED
    while job[STATES] < most_states and result == PAUSED:
        turn, end = levels[2 * depth], levels[2 * depth + 1]
        if turn == end:
            depth -= 1
            result = EXHAUSTED if depth < 0 else PAUSED
            continue
        if job[GUIDED]:
            bring_nearest(stack, turn, end, size, width)
        levels[2 * depth] = turn + 1
        if not is_new(table, mask, offset(stack, turn * size), width):
            continue
        job[STATES] += 1
        env[ROOM] = job[STACK_ROOM] - end
        made = invoke(env[SUCCESSORS], env, offset(stack, turn * size + width + 1), job[STACK] + 8 * end * size)
        if made == WON_HERE or made == OUT_OF_ROOM:  # noqa: SIM109 - a kernel cannot build a tuple
            result = made
        elif made:
            for child in range(end, end + made):
                prefetch(table, slot_of(offset(stack, child * size), width, mask) * width)
            depth += 1
            levels[2 * depth], levels[2 * depth + 1] = end, end + made
    job[DEPTH] = depth
    return result


@kernel
def descend(env: Words, job: Words, most_states: int) -> int:
    """Searches on until it has met so many states. After `WON_HERE`, each level's last child taken is on the way."""
    if env[KEY_WORDS] == 1:
        return descend_with(env, job, most_states, 1)
    return descend_with(env, job, most_states, env[KEY_WORDS])
