"""The states that a search has met, whole, in shards that share nothing.

A shard keeps its keys in the order met, and an open-addressed table of 32-bit slots that point to them. A key's hash
picks its shard, so that threads insert without locks and the result does not depend on their number.
"""

from ..native.words import Words, half, kernel, offset, pointer, prefetch, scramble, set_half
from .env import INDEX_BITS, KEY_COUNT, KEYS, SLOT_COUNT, SLOTS

INDEX_MASK = (1 << INDEX_BITS) - 1
# How many keys ahead of their turn the slot, and then the key that it points to, are fetched.
SLOT_LEAD, KEY_LEAD = 24, 12


@kernel
def hash_of(key: Words, width: int) -> int:
    mixed = scramble(key[0])
    for word in range(1, width):
        mixed = scramble(mixed ^ key[word])
    return scramble(mixed)


@kernel
def shard_of(mixed: int, shards: int) -> int:
    return mixed & shards - 1


@kernel
def home_of(mixed: int, slot_count: int) -> int:
    return (mixed >> 32) * slot_count >> 31


@kernel
def tag_of(mixed: int) -> int:
    return mixed & 0xFFFFFFFF & ~INDEX_MASK


@kernel
def locate(shard: Words, key: Words, width: int, mixed: int) -> int:
    """The key's index in the shard; or, if it is not there, minus 1 minus the free slot where it belongs."""
    slots, keys = pointer(shard[SLOTS]), pointer(shard[KEYS])
    at, tag = home_of(mixed, shard[SLOT_COUNT]), tag_of(mixed)
    while True:
        slot = half(slots, at)
        if slot == 0:
            return -1 - at
        if slot & ~INDEX_MASK == tag:
            index = (slot & INDEX_MASK) - 1
            different = keys[index * width] ^ key[0]
            for word in range(1, width):
                different |= keys[index * width + word] ^ key[word]
            if different == 0:
                return index
        at = 0 if at + 1 == shard[SLOT_COUNT] else at + 1


@kernel
def insert_all(shard: Words, batch: Words, count: int, width: int) -> None:
    slots, keys, slot_count = pointer(shard[SLOTS]), pointer(shard[KEYS]), shard[SLOT_COUNT]
    for index in range(-SLOT_LEAD, count):
        if index + SLOT_LEAD < count:
            mixed = hash_of(offset(batch, (index + SLOT_LEAD) * width), width)
            prefetch(slots, home_of(mixed, slot_count) >> 1)
        if 0 <= index + KEY_LEAD < count:
            mixed = hash_of(offset(batch, (index + KEY_LEAD) * width), width)
            at = home_of(mixed, slot_count)
            slot, second = half(slots, at), half(slots, at + 1)
            prefetch(keys, (((slot if slot & ~INDEX_MASK == tag_of(mixed) else second) & INDEX_MASK) - 1) * width)
        if index >= 0:
            key = offset(batch, index * width)
            mixed = hash_of(key, width)
            found = locate(shard, key, width, mixed)
            if found < 0:
                for word in range(width):
                    keys[shard[KEY_COUNT] * width + word] = key[word]
                shard[KEY_COUNT] += 1
                set_half(slots, -1 - found, tag_of(mixed) | shard[KEY_COUNT])


@kernel
def insert(shard: Words, batch: Words, count: int, width: int) -> None:
    """Adds the keys that are new."""
    if width == 1:  # a constant lets the compiler drop the loops over a key's words
        insert_all(shard, batch, count, 1)
    else:
        insert_all(shard, batch, count, width)


@kernel
def fill_slots(shard: Words, width: int) -> int:
    """Points a new, empty table to the shard's keys."""
    slots, keys, slot_count = pointer(shard[SLOTS]), pointer(shard[KEYS]), shard[SLOT_COUNT]
    for index in range(shard[KEY_COUNT]):
        if index + SLOT_LEAD < shard[KEY_COUNT]:
            prefetch(slots, home_of(hash_of(offset(keys, (index + SLOT_LEAD) * width), width), slot_count) >> 1)
        mixed = hash_of(offset(keys, index * width), width)
        at = home_of(mixed, slot_count)
        while half(slots, at):
            at = 0 if at + 1 == slot_count else at + 1
        set_half(slots, at, tag_of(mixed) | index + 1)
    return 0
