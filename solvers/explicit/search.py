"""Breadth-first search, a layer at a time. Each round, threads expand shards and then absorb what they made."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Literal

from ...models import Variant
from .. import fixed, kernels
from ..budget import Budget
from ..buffers import Buffer
from ..codegen.program import Program
from ..kernels import env as slots
from ..kernels import frontier as job_slots
from ..sightings import Sighting, sighting
from .store import Store

Place = tuple[int, int]
Stop = Literal["complete", "seconds", "memory", "states", "found"]

_BUCKET_WORDS = 4096
# Below this many states in a layer, handing work to threads costs more than it saves.
_WORTH_THREADS = 2000


class Search:
    """`layers[d]` has each shard's count of the states that take at most `d` moves."""

    def __init__(
        self, program: Program, variant: Variant, first: bytes, stock: tuple[int, ...], budget: Budget, *, small: bool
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
        key = Buffer(width)
        key.write(0, program.key_of(self.envs[0], first))
        fixed.run(kernels.admit, self.jobs.address, key.address, width)
        for shard in self.shards:
            self._absorb(shard)
        self.layers = [self.store.counts]
        self.stop: Stop | None = None

    def job(self, shard: int) -> memoryview:
        return self.jobs.words[shard * job_slots.JOB_WORDS : (shard + 1) * job_slots.JOB_WORDS]

    def run_job(self, kernel: Callable[..., int], shard: int, *args: int) -> int:
        return fixed.run(kernel, self.envs[shard].address, self.jobs.address + 8 * shard * job_slots.JOB_WORDS, *args)

    @property
    def states(self) -> int:
        return sum(self.store.counts)

    @property
    def positions(self) -> int:
        """Among the states that have been expanded."""
        return sum(self.job(shard)[job_slots.POSITIONS] for shard in self.shards)

    def seen(self, event: int) -> Sighting:
        return sighting(self.envs, event)

    def depth_of(self, place: Place) -> int:
        return bisect_right(self.layers, place[1], key=lambda counts: counts[place[0]])

    @contextmanager
    def threads(self) -> Iterator[Callable[[Callable[[int], object]], None]]:
        """Gives a function that does a task for each shard."""
        with ThreadPoolExecutor(self.budget.workers) as pool:

            def for_each_shard(task: Callable[[int], object]) -> None:
                left = iter(self.shards)
                for worker in [pool.submit(_do_each, task, left) for _ in range(self.budget.workers)]:
                    worker.result()

            yield for_each_shard

    def run(self, *, most_states: float = math.inf, until: Callable[[], bool] = lambda: False) -> Stop:
        """`until` is asked after each layer."""
        try:
            with self.threads() as in_parallel:
                while self.stop is None:
                    self.stop = self._next_layer(in_parallel, most_states) or ("found" if until() else None)
        except MemoryError:
            self.stop = "memory"
        return self.stop

    def _next_layer(self, in_parallel: Callable[[Callable[[int], object]], None], most_states: float) -> Stop | None:
        for shard, count in enumerate(self.layers[-1]):
            self.job(shard)[job_slots.END] = count
            self.envs[shard].words[slots.STEPS] = len(self.layers) - 1
        while waiting := sum(self.job(s)[job_slots.END] - self.job(s)[job_slots.NEXT] for s in self.shards):
            if self.budget.is_spent:
                return "seconds"
            if self.states > most_states:
                return "states"
            threaded = waiting > _WORTH_THREADS and len(self.shards) > 1
            for_each = in_parallel if threaded else lambda task: _do_each(task, self.shards)
            for_each(lambda shard: self.run_job(kernels.expand, shard))
            incoming = [fixed.run(kernels.incoming, self.jobs.address, shard) for shard in self.shards]
            if self.store.bytes_with(incoming) > self.budget.memory << 20:
                return "memory"
            for_each(self._absorb)
            if threaded:
                self.budget.tell(f"exploring: {self.states:,} states")
        if self.store.counts == self.layers[-1]:
            return "complete"
        self.layers.append(self.store.counts)
        return None

    def _absorb(self, shard: int) -> None:
        self.store.make_room(shard, fixed.run(kernels.incoming, self.jobs.address, shard))
        fixed.run(kernels.absorb, self.jobs.address, shard, self.program.key_words)

    def path_to(self, place: Place) -> list[Place]:
        """A shortest path from the first state. No parents are stored: each layer is expanded again to find one."""
        path, notes = [place], [bytes(env.words) for env in self.envs]
        for depth in reversed(range(self.depth_of(place))):
            child = Buffer(self.program.key_words)
            child.write(0, self.store.key(*path[-1]))
            path.append(next(self._parents(child, depth)))
        for env, saved in zip(self.envs, notes, strict=True):
            env.words[:] = memoryview(saved).cast("q")
        return path[::-1]

    def _parents(self, child: Buffer, depth: int) -> Iterator[Place]:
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
    for shard in shards:
        task(shard)
