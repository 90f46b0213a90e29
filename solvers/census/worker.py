"""Solves a chunk in one thread: a quick try at every deal, then a long one at each deal that is left open."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...models import numbered_deal, replay
from ...models.errors import InternalError
from ..cookie_monster.fewest_draws.workspace import DRAWS_KERNELS, DrawsWorkspace
from ..cookie_monster.fewest_moves.numbered import interpreting, solve_each
from ..cookie_monster.fewest_moves.workspace import MOVES_KERNELS, MovesWorkspace
from ..cookie_monster.kernels.search import NO_BUDGET
from .counts import Score
from .job import FIRST_MEMORY, USUAL_MEMORY, Job

_this_thread = threading.local()


@dataclass(frozen=True)
class Scores:
    """A chunk's results, by deal. `losing_draws` stands for "no line" in `draws` and for "no win" in `bounds`."""

    numbers: range
    losing_draws: int
    draws: NDArray[np.uint8]
    bounds: NDArray[np.uint8]
    retried: int
    replayed: int

    def where(self, chosen: NDArray[np.bool_], most: int) -> tuple[Score, ...]:
        return tuple(
            Score(self.numbers[index], self._real(self.draws[index]), self._real(self.bounds[index]))
            for index in np.flatnonzero(chosen)[:most].tolist()
        )

    def _real(self, draws: np.uint8) -> int | None:
        return int(draws) if draws < self.losing_draws else None


class CensusWorker:
    """The search memory of one thread, which is reused from chunk to chunk."""

    def __init__(self, memory: int) -> None:
        self.memory, self._quick, self._long = memory, DrawsWorkspace(FIRST_MEMORY), DrawsWorkspace(memory)
        self._untuned = MovesWorkspace(memory)

    def bind_to_thread(self) -> None:
        """Makes this the worker that `solve_chunk` uses in the calling thread."""
        self._quick.claim_memory()
        if self.memory <= USUAL_MEMORY:
            self._long.claim_memory()
        _this_thread.worker = self

    def stop(self) -> None:
        self._quick.stop = self._long.stop = self._untuned.stop = 1

    def solve(self, job: Job, numbers: range) -> Scores:
        with interpreting:
            rules = job.rules
        if not rules.are_tuned():
            results = solve_each(self._untuned, numbers, job.size, job.untuned_steps, job.readings)
            draws, bounds = np.array(list(results), np.uint8).T.copy()
            return Scores(numbers, job.losing_draws, draws, bounds, 0, int(np.count_nonzero(draws < job.losing_draws)))
        for space, steps in (self._quick, job.first_steps), (self._long, job.steps):
            space.size, space.stock_size = job.size, job.losing_draws
            space.ace_high = rules.ace_high
            space.budget = min(steps, NO_BUDGET)
        draws, bounds = _solve_range(self._quick, numbers)
        hard = [numbers[index] for index in np.flatnonzero(draws != bounds).tolist()]
        replayed = 0
        for number in sorted({*hard, *job.sample_in(numbers)}):
            index = number - numbers.start
            space = self._long if draws[index] != bounds[index] else self._quick
            (fewest,), (bound,) = _solve_range(space, range(number, number + 1))
            draws[index], bounds[index] = min(draws[index], fewest), max(bounds[index], bound)
            if bounds[index] > draws[index]:
                raise InternalError(f"two tries at deal {number} disagree: a line beats a bound")
            if fewest < job.losing_draws:
                _replay(job, number, space)
                replayed += 1
        return Scores(numbers, job.losing_draws, draws, bounds, len(hard), replayed)


def load_kernels(job: Job, on_compile: Callable[[], None] | None) -> None:
    (DRAWS_KERNELS if job.rules.are_tuned() else MOVES_KERNELS).load(on_compile)


def solve_chunk(job: Job, numbers: range) -> Scores:
    """Uses the calling thread's worker. A Dask thread starts with none, so it makes one and keeps it."""
    if not hasattr(_this_thread, "worker") or _this_thread.worker.memory != job.memory:
        CensusWorker(job.memory).bind_to_thread()
    worker: CensusWorker = _this_thread.worker
    return worker.solve(job, numbers)


def _solve_range(space: DrawsWorkspace, numbers: range) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    packed = np.asarray(space.solve_range(numbers.start, len(numbers)))
    if len(packed) < len(numbers):
        raise CancelledError
    return (packed >> 8).astype(np.uint8), packed.astype(np.uint8)


def _replay(job: Job, number: int, space: DrawsWorkspace) -> None:
    with interpreting:
        line = job.rules.real_line(space.line_found())
        played = replay(numbered_deal(number, job.size), line, readings=job.readings)
    if (played.verdict, played.draws) != ("won", space.best_draws):
        why = played.error or f"it is {played.verdict} after {played.draws} draws"
        raise InternalError(f"the interpreter refuses the solver's line for deal {number}: {why}")
