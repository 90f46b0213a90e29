"""Breadth-first search, a layer at a time. Each round, threads expand shards and then absorb what they made."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Literal

from ...models import Variant
from .. import fixed, kernels
from ..budget import FUEL_A_UNIT, Budget, Limit, OutOfBudget
from ..codegen.compiled_game import CompiledGame, is_out_of_fuel, stop
from ..codegen.event_counts import EventCount, sighting
from ..kernels import env as slots
from ..kernels import frontier as job_slots
from ..native.buffers import Buffer
from .store import Store

StateId = tuple[int, int]
ForEachShard = Callable[[Callable[[int], object], int], None]
SearchEnd = Literal["complete", "states", "found"] | Limit

_BUCKET_WORDS = 4096
# Below this many states in a layer, handing work to threads costs more than it saves.
_WORTH_THREADS = 2000
# The iterations of long loops, such as those over subsets, that a shard may take in one round.
_FUEL = 1 << 31


class BreadthFirst:
    """`layers[d]` has each shard's count of the states that take at most `d` moves."""

    def __init__(
        self,
        program: CompiledGame,
        variant: Variant,
        first: bytes,
        stock: tuple[int, ...],
        budget: Budget,
        *,
        small: bool,
    ) -> None:
        fixed.load(budget)
        self.program, self.budget, width = program, budget, program.key_words
        self.shards = range(1 if small else job_slots.MOST_SHARDS)
        self.store = Store(len(self.shards), width)
        self.envs = [program.new_env(variant, stock) for _ in self.shards]
        self.jobs = Buffer(len(self.shards) * job_slots.JOB_WORDS)
        room = max(_BUCKET_WORDS // width, 2 * job_slots.BATCH_KEYS)
        self._buckets = [Buffer(len(self.shards) * room * width) for _ in self.shards]
        self._batches = [Buffer(job_slots.BATCH_KEYS * width) for _ in self.shards]
        for shard in self.shards:
            job = self.job(shard)
            job[job_slots.SHARDS], job[job_slots.SHARD_COUNT] = self.store.headers.address, len(self.shards)
            job[job_slots.SOURCE], job[job_slots.BATCH] = shard, self._batches[shard].address
            job[job_slots.OUT], job[job_slots.OUT_ROOM] = self._buckets[shard].address, room
        self._fuel_used, self._spent, self._fuel_left = [0 for _ in self.shards], 0, math.inf
        key = Buffer(width)
        key.write(0, program.key_of(self.envs[0], first))
        fixed.run(kernels.admit, self.jobs.address, key.address, width)
        for shard in self.shards:
            self._absorb(shard)
        self.layers = [self.store.counts]
        self.stop: SearchEnd | None = None

    def job(self, shard: int) -> memoryview:
        return self.jobs.words[shard * job_slots.JOB_WORDS : (shard + 1) * job_slots.JOB_WORDS]

    def run_job(self, kernel: Callable[..., int], shard: int, *args: int) -> int:
        """Raises `OutOfBudget` if the job was cut short."""
        env, fuel = self.envs[shard], int(min(self.budget.at_least(_FUEL), self._fuel_left))
        env.words[slots.FUEL] = fuel
        result = fixed.run(kernel, env.address, self.jobs.address + 8 * shard * job_slots.JOB_WORDS, *args)
        self._fuel_used[shard] += fuel - env.words[slots.FUEL]
        if is_out_of_fuel(env):
            raise OutOfBudget("seconds" if env.words[slots.STOP] else "work")
        return result

    @property
    def states(self) -> int:
        return sum(self.store.counts)

    @property
    def positions(self) -> int:
        """Among the states that have been expanded."""
        return sum(self.job(shard)[job_slots.POSITIONS] for shard in self.shards)

    def seen(self, event: int) -> EventCount:
        return sighting(self.envs, event)

    def depth_of(self, place: StateId) -> int:
        return bisect_right(self.layers, place[1], key=lambda counts: counts[place[0]])

    @contextmanager
    def threads(self) -> Iterator[ForEachShard]:
        """Gives a function that does a task for each shard, in so many threads, while this one watches the clock."""
        with ThreadPoolExecutor(self.budget.workers) as pool:

            def for_each_shard(task: Callable[[int], object], workers: int) -> None:
                left = iter(self.shards)
                running = [pool.submit(_do_each, task, left) for _ in range(workers)]
                self.budget.wait_for(running, lambda: stop(self.envs))

            yield for_each_shard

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

    def _next_layer(self, for_each: ForEachShard, most_states: float) -> SearchEnd | None:
        for shard, count in enumerate(self.layers[-1]):
            self.job(shard)[job_slots.END] = count
            self.envs[shard].words[slots.STEPS] = len(self.layers) - 1
        while waiting := sum(self.job(s)[job_slots.END] - self.job(s)[job_slots.NEXT] for s in self.shards):
            self.budget.check()
            if self.states > most_states:
                return "states"
            threaded = waiting > _WORTH_THREADS and len(self.shards) > 1
            workers = self.budget.workers if threaded else 1
            self._fuel_left = self.budget.units_left * FUEL_A_UNIT / len(self.shards)
            try:
                for_each(lambda shard: self.run_job(kernels.expand, shard), workers)
            finally:
                self._charge()
            incoming = [fixed.run(kernels.incoming, self.jobs.address, shard) for shard in self.shards]
            if self.store.bytes_with(incoming) > self.budget.memory << 20:
                return "memory"
            if threaded:
                for_each(self._absorb, workers)
                self.budget.tell(f"exploring: {self.states:,} states")
            else:
                _do_each(self._absorb, self.shards)
        if self.store.counts == self.layers[-1]:
            return "complete"
        self.layers.append(self.store.counts)
        return None

    def _charge(self) -> None:
        spent = sum(self.job(shard)[job_slots.EDGES] for shard in self.shards) + sum(self._fuel_used) // FUEL_A_UNIT
        self.budget.spend(spent - self._spent)
        self._spent, self._fuel_left = spent, math.inf

    def _absorb(self, shard: int) -> None:
        self.store.make_room(shard, fixed.run(kernels.incoming, self.jobs.address, shard))
        fixed.run(kernels.absorb, self.jobs.address, shard, self.program.key_words)

    def path_to(self, place: StateId) -> list[StateId]:
        """A shortest path from the first state. No parents are stored: each layer is expanded again to find one."""
        for env in self.envs:
            env.words[slots.STOP] = 0
        notes = [bytes(env.words) for env in self.envs]
        try:
            return self.budget.with_grace.watch(lambda: self._path_to(place), lambda: stop(self.envs))
        finally:
            for env, saved in zip(self.envs, notes, strict=True):
                env.words[:] = memoryview(saved).cast("q")

    def _path_to(self, place: StateId) -> list[StateId]:
        path = [place]
        for depth in reversed(range(self.depth_of(place))):
            child = Buffer(self.program.key_words)
            child.write(0, self.store.key(*path[-1]))
            path.append(next(self._parents(child, depth)))
        return path[::-1]

    def _parents(self, child: Buffer, depth: int) -> Iterator[StateId]:
        for shard in self.shards:
            job = self.job(shard)
            job[job_slots.NEXT], job[job_slots.END] = (
                self.layers[depth - 1][shard] if depth else 0,
                self.layers[depth][shard],
            )
            self.envs[shard].words[slots.RESUME] = 0
            if (index := self.run_job(kernels.find_parent, shard, child.address)) >= 0:
                yield shard, index


def _do_each(task: Callable[[int], object], shards: Iterable[int]) -> None:
    """Does them all even if one is cut short, so that what is done does not depend on the number of threads."""
    cut_short = None
    for shard in shards:
        try:
            task(shard)
        except OutOfBudget as out:
            cut_short = out
    if cut_short:
        raise cut_short
