"""The memory of the state store, which grows a shard at a time within a budget."""

import ctypes
from dataclasses import dataclass

from .. import fixed, kernels
from ..kernels import env as slots
from ..native.buffers import Buffer

_FULLEST, _AFTER_GROWTH = 0.75, 0.5


@dataclass
class _Shard:
    keys: Buffer
    table: Buffer


class Store:
    """A state's place is its shard and its index there."""

    def __init__(self, shards: int, width: int) -> None:
        self.width = width
        self.headers = Buffer(shards * slots.SHARD_WORDS)
        empty = Buffer(1)
        self._shards = [_Shard(empty, empty) for _ in range(shards)]
        self._key_room = [0] * shards

    def header(self, shard: int, word: int) -> int:
        return self.headers.words[shard * slots.SHARD_WORDS + word]

    def set_header(self, shard: int, word: int, value: int) -> None:
        self.headers.words[shard * slots.SHARD_WORDS + word] = value

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(self.headers.words[slots.KEY_COUNT :: slots.SHARD_WORDS])

    def key(self, shard: int, index: int) -> tuple[int, ...]:
        return self._shards[shard].keys.read(index * self.width, self.width)

    def _slots_for(self, shard: int, keys: int) -> int:
        present = self.header(shard, slots.SLOT_COUNT)
        return present if keys < present * _FULLEST else int(keys / _AFTER_GROWTH) + 1024

    def bytes_with(self, more: list[int]) -> int:
        """The most that the store will take while each shard gains so many keys."""
        totals = [count + added for count, added in zip(self.counts, more, strict=True)]
        if max(totals) >= 1 << slots.INDEX_BITS:
            raise MemoryError("a shard is full")
        held = sum(8 * self.width * keys + 4 * self._slots_for(shard, keys) for shard, keys in enumerate(totals))
        return held + 8 * self.width * max(totals)  # a shard's keys are copied when they outgrow their buffer

    def make_room(self, shard: int, more: int) -> None:
        held, count = self._shards[shard], self.header(shard, slots.KEY_COUNT)
        if count + more > self._key_room[shard]:
            self._key_room[shard] = 2 * (count + more)
            larger = Buffer(self._key_room[shard] * self.width)
            ctypes.memmove(larger.address, held.keys.address, 8 * count * self.width)
            held.keys = larger
            self.set_header(shard, slots.KEYS, larger.address)
        size = self._slots_for(shard, count + more)
        if size != self.header(shard, slots.SLOT_COUNT):
            held.table = Buffer(size // 2 + 2)
            self.set_header(shard, slots.SLOTS, held.table.address)
            self.set_header(shard, slots.SLOT_COUNT, size)
            fixed.run(kernels.fill_slots, self.headers.address + 8 * shard * slots.SHARD_WORDS, self.width)
