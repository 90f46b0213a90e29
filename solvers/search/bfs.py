"""Breadth-first search, a layer at a time. In each round, threads expand the shards and then add what they made."""

import ctypes
import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Literal, cast

from ...models import Variant
from ..budget import FUEL_A_UNIT, Budget, Limit, OutOfBudget
from ..codegen.compiled_game import CompiledGame, stop
from ..codegen.env import EventRecord
from ..codegen.events import EventCount, count_event
from ..native.kernel import offset
from ..native.structs import Words, allocate
from . import hash_table
from .kernels import bfs
from .kernels.bfs import BATCH_KEYS, INDEX_BITS, KERNELS, MOST_SHARDS, Shard

# A state's shard, and its index there.
StateId = tuple[int, int]
ForEachShard = Callable[[Callable[[Shard], object], int], None]
SearchEnd = Literal["complete", "states", "found"] | Limit

_BUCKET_WORDS = 4096
_FULLEST, _AFTER_GROWTH = 0.75, 0.5
# Below this many states in a layer, handing work to threads costs more than it saves.
_WORTH_THREADS = 2000
# The iterations of long loops, such as those over subsets, that a shard may take in one round.
_FUEL = 1 << 31


class BreadthFirst:
    """`game` is inlined into `successors`. `layers[d]` has each shard's count of the states within `d` moves."""

    def __init__(
        self,
        game: CompiledGame,
        variant: Variant,
        first: Words,
        stock: tuple[int, ...],
        budget: Budget,
        shards: int = MOST_SHARDS,
    ) -> None:
        budget.loading(KERNELS.load)
        budget.loading(hash_table.KERNELS.load)
        self.budget, self._width, count = budget, game.key_words, shards
        self.all_shards = allocate(Shard, count)
        self.shards: list[Shard] = [game.set_up(shard, variant, stock) for shard in self.all_shards[:]]
        for number, shard in enumerate(self.shards):
            shard.number, shard.shard_count = number, count
            shard.bucket_room = max(_BUCKET_WORDS // self._width, 2 * BATCH_KEYS)
            shard.buckets = allocate(int, count * shard.bucket_room * self._width)
            shard.batch, shard.state = allocate(int, BATCH_KEYS * self._width), allocate(int, shard.state_words)
        self._key_room, self._fuel_used, self._spent, self._fuel_left = [0] * count, [0] * count, 0, math.inf
        KERNELS.run(bfs.put_in_bucket, self.shards[0], game.key_of(self.shards[0], first), self._width)
        _do_each(self._absorb, self.shards)
        self.layers = [self.counts]
        self.stop: SearchEnd | None = None

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(shard.table.key_count for shard in self.shards)

    @property
    def states(self) -> int:
        return sum(self.counts)

    @property
    def positions(self) -> int:
        """Among the states that have been expanded."""
        return sum(shard.positions for shard in self.shards)

    def seen(self, event: int) -> EventCount:
        return count_event(self.shards, event)

    def key(self, state: StateId) -> list[int]:
        return self.shards[state[0]].table.keys[state[1] * self._width : (state[1] + 1) * self._width]

    def depth_of(self, state: StateId) -> int:
        return bisect_right(self.layers, state[1], key=lambda counts: counts[state[0]])

    def run(self, *, most_states: float = math.inf, until: Callable[[], bool] = lambda: False) -> SearchEnd:
        """`until` is asked after each layer."""
        try:
            with self.threads() as for_each:
                while self.stop is None:
                    self.stop = self._next_layer(for_each, most_states) or ("found" if until() else None)
        except MemoryError:
            self.stop = "memory"
        except OutOfBudget as out:
            self.stop = out.limit
        return self.stop

    @contextmanager
    def threads(self) -> Iterator[ForEachShard]:
        """Gives a function that does a task for each shard, in so many threads, while this one watches the clock."""
        with ThreadPoolExecutor(self.budget.workers) as pool:

            def for_each_shard(task: Callable[[Shard], object], workers: int) -> None:
                left = iter(self.shards)
                running = [pool.submit(_do_each, task, left) for _ in range(workers)]
                self.budget.wait_for(running, lambda: stop(self.shards))

            yield for_each_shard

    def run_kernel(self, kernel: Callable[..., int | None], shard: Shard, *args: object) -> int:
        """Raises `OutOfBudget` if it was cut short."""
        shard.fuel = fuel = int(min(self.budget.at_least(_FUEL), self._fuel_left))
        result = KERNELS.run(kernel, shard, *args)
        self._fuel_used[shard.number] += fuel - shard.fuel
        if shard.fuel < 0:
            raise OutOfBudget("seconds" if shard.stop else "work")
        return result

    def _next_layer(self, for_each: ForEachShard, most_states: float) -> SearchEnd | None:
        for shard, count in zip(self.shards, self.layers[-1], strict=True):
            shard.end, shard.depth = count, len(self.layers) - 1
        while waiting := sum(shard.end - shard.next for shard in self.shards):
            self.budget.check()
            if self.states > most_states:
                return "states"
            threaded = waiting > _WORTH_THREADS and len(self.shards) > 1
            workers = self.budget.workers if threaded else 1
            self._fuel_left = self.budget.units_left * FUEL_A_UNIT / len(self.shards)
            try:
                for_each(lambda shard: self.run_kernel(bfs.expand, shard), workers)
            finally:
                self._charge()
            if self.bytes_needed() > self.budget.memory << 20:
                return "memory"
            if threaded:
                for_each(self._absorb, workers)
                self.budget.tell(f"exploring: {self.states:,} states")
            else:
                _do_each(self._absorb, self.shards)
        if self.counts == self.layers[-1]:
            return "complete"
        self.layers.append(self.counts)
        return None

    def _charge(self) -> None:
        spent = sum(shard.edges for shard in self.shards) + sum(self._fuel_used) // FUEL_A_UNIT
        self.budget.spend(spent - self._spent)
        self._spent, self._fuel_left = spent, math.inf

    def _sizes_needed(self, shard: Shard) -> tuple[int, int]:
        """The keys and the slots, once it has taken in its buckets."""
        keys, slots = (
            shard.table.key_count + KERNELS.run(bfs.incoming, self.all_shards, shard.number),
            shard.table.slot_count,
        )
        return keys, slots if keys < slots * _FULLEST else int(keys / _AFTER_GROWTH) + 1024

    def bytes_needed(self) -> int:
        keys, slots = zip(*map(self._sizes_needed, self.shards), strict=True)
        if max(keys) >= 1 << INDEX_BITS:
            raise MemoryError("a shard is full")
        # One shard's keys are held twice while they move to a larger array.
        return int(8 * self._width * (sum(keys) + max(keys)) + 4 * sum(slots))

    def _absorb(self, shard: Shard) -> None:
        table, (keys, slots) = shard.table, self._sizes_needed(shard)
        if keys > self._key_room[shard.number]:
            self._key_room[shard.number], larger = 2 * keys, allocate(int, 2 * keys * self._width)
            ctypes.memmove(cast(Any, larger), cast(Any, table.keys), 8 * table.key_count * self._width)
            table.keys = larger
        if slots != table.slot_count:
            hash_table.resize(table, slots, self._width)
        KERNELS.run(bfs.absorb, self.all_shards, shard.number)

    def path_to(self, state: StateId) -> list[StateId]:
        """A shortest path from the first state. No parents are stored: each layer is expanded again to find one."""
        path = [state]
        # Copies do the work, so that the events are not counted again.
        copies = [self._copy_of(shard) for shard in self.shards]

        def parents(depth: int) -> Iterator[StateId]:
            for shard in copies:
                shard.next = self.layers[depth - 1][shard.number] if depth else 0
                shard.end = self.layers[depth][shard.number]
                shard.wanted = offset(self.shards[path[-1][0]].table.keys, path[-1][1] * self._width)
                if (index := self.run_kernel(bfs.find_parent, shard)) >= 0:
                    yield shard.number, index

        def go_back() -> None:
            for depth in reversed(range(self.depth_of(state))):
                path.append(next(parents(depth)))

        self.budget.with_grace.watch(go_back, lambda: stop(copies))
        return path[::-1]

    @staticmethod
    def _copy_of(shard: Shard) -> Shard:
        copy = Shard.from_buffer_copy(shard)
        copy.events, copy.stop, copy.resume = allocate(EventRecord, shard.event_count), 0, 0
        return copy


def _do_each(task: Callable[[Shard], object], shards: Iterable[Shard]) -> None:
    """Does them all even if one is cut short, so that what is done does not depend on the number of threads."""
    cut_short = None
    for shard in shards:
        try:
            task(shard)
        except OutOfBudget as out:
            cut_short = out
    if cut_short:
        raise cut_short
