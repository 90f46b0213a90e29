"""Depth-first search. A stack holds each level's children; a state is looked up when its turn comes."""

from ..native.words import Words, invoke, kernel, offset, peek, pointer, prefetch
from .env import FUEL, KEY_WORDS, OUT_OF_ROOM, ROOM, STOP, SUCCESSORS, WON_HERE
from .games import copy_words
from .store import hash_of, home_of

# A job's words. Each level has two at LEVELS: its next child, and the end of its children, as indexes of entries.
STACK, STACK_ROOM, ENTRY_WORDS, LEVELS, DEPTH, GUIDED, TABLE, SLOT_COUNT, RECENT, STATES, DESCENT_WORDS = range(11)
PAUSED, EXHAUSTED = 0, 1
RECENT_SLOTS = 1 << 13


@kernel
def slot_of(key: Words, width: int, slot_count: int) -> int:
    """Slots keep the order of their hashes, so a larger table is filled from front to back."""
    return home_of(hash_of(key, width), slot_count)


@kernel
def is_new(table: Words, slot_count: int, key: Words, width: int) -> bool:
    """Enters a key in an open-addressed table of whole keys. A mark in each key's first word tells it from no key."""
    at = slot_of(key, width, slot_count)
    while table[at * width]:
        different = 0
        for word in range(width):
            different |= table[at * width + word] ^ key[word]
        if different == 0:
            return False
        at = at + 1 if at + 1 < slot_count else 0
    copy_words(key, offset(table, at * width), width)
    return True


@kernel
def met_lately(recent: Words, key: Words, width: int) -> bool:
    """Enters a key in a table that stays in the processor's cache, in place of whatever key was there."""
    slot, different = offset(recent, slot_of(key, width, RECENT_SLOTS) * width), 0
    for word in range(width):
        different |= slot[word] ^ key[word]
        slot[word] = key[word]
    return different == 0


@kernel
def rehash_with(old: Words, old_slots: int, table: Words, slot_count: int, width: int) -> int:
    # Half the slots are empty, at random. Moving the keys together first spares a mispredicted branch for each.
    kept = 0
    for at in range(old_slots):
        taken = old[at * width] != 0
        copy_words(offset(old, at * width), offset(old, kept * width), width)
        kept += taken
    for at in range(kept):
        is_new(table, slot_count, offset(old, at * width), width)
    return 0


@kernel
def rehash(old: Words, old_slots: int, table: Words, slot_count: int, width: int) -> int:
    """Fills a larger table, and ruins the old one."""
    if width == 1:
        return rehash_with(old, old_slots, table, slot_count, 1)
    return rehash_with(old, old_slots, table, slot_count, width)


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
    recent, depth, slot_count, result = pointer(job[RECENT]), job[DEPTH], job[SLOT_COUNT], PAUSED
    while job[STATES] < most_states and result == PAUSED and not peek(env, STOP):
        turn, end = levels[2 * depth], levels[2 * depth + 1]
        if turn == end:
            depth -= 1
            result = EXHAUSTED if depth < 0 else PAUSED
            continue
        if job[GUIDED]:
            bring_nearest(stack, turn, end, size, width)
        levels[2 * depth] = turn + 1
        key = offset(stack, turn * size)
        if met_lately(recent, key, width):
            continue
        # The state is most likely new, so it is expanded while its slot is on the way from memory.
        env[ROOM] = job[STACK_ROOM] - end
        made = invoke(env[SUCCESSORS], env, offset(key, width + 1), job[STACK] + 8 * end * size)
        if env[FUEL] < 0:
            break
        for child in range(end, end + made):
            prefetch(table, slot_of(offset(stack, child * size), width, slot_count) * width)
        if not is_new(table, slot_count, key, width):
            continue
        job[STATES] += 1
        if made == WON_HERE or made == OUT_OF_ROOM:  # noqa: SIM109 - a kernel cannot build a tuple
            result = made
        elif made:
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
