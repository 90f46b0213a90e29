"""One thread's means to settle numbered deals: a quick try at each, and a long one at those left open."""

import threading
from concurrent.futures import CancelledError
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...models import numbered_deal, replay
from ...models.errors import InternalError
from ..cookie_monster.fewest_draws.workspace import DrawsWorkspace
from ..cookie_monster.fewest_moves.workspace import MovesWorkspace
from ..cookie_monster.kernels.search import NO_BUDGET
from .counts import Score
from .general_worker import interpreting, settle_each
from .job import FIRST_MEMORY, USUAL_MEMORY, Job

this_thread = threading.local()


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
    def __init__(self, memory: int) -> None:
        self.memory, self._quick, self._long = memory, DrawsWorkspace(FIRST_MEMORY), DrawsWorkspace(memory)
        self._general = MovesWorkspace(memory)

    def move_in(self) -> None:
        """Become the calling thread's bench."""
        self._quick.claim_memory()
        if self.memory <= USUAL_MEMORY:
            self._long.claim_memory()
        this_thread.worker = self

    def stop(self) -> None:
        self._quick.stop = self._long.stop = self._general.stop = 1

    def settle(self, job: Job, numbers: range) -> Scores:
        with interpreting:
            rules = job.rules
        if not rules.are_tuned():
            draws, bounds = (np.array(column, np.uint8) for column in settle_each(self._general, job, numbers))
            return Scores(numbers, job.losing_draws, draws, bounds, 0, int(np.count_nonzero(draws < job.losing_draws)))
        for space, steps in (self._quick, job.first_steps), (self._long, job.steps):
            space.size, space.stock_size = job.size, job.losing_draws
            space.ace_high = rules.ace_high
            space.budget = min(steps, NO_BUDGET)
        draws, bounds = _tally(self._quick, numbers)
        hard = [numbers[index] for index in np.flatnonzero(draws != bounds).tolist()]
        replayed = 0
        for number in sorted({*hard, *job.sample_in(numbers)}):
            index = number - numbers.start
            space = self._long if draws[index] != bounds[index] else self._quick
            (fewest,), (bound,) = _tally(space, range(number, number + 1))
            draws[index], bounds[index] = min(draws[index], fewest), max(bounds[index], bound)
            if bounds[index] > draws[index]:
                raise InternalError(f"two tries at deal {number} disagree: a line beats a bound")
            if fewest < job.losing_draws:
                _replay(job, number, space)
                replayed += 1
        return Scores(numbers, job.losing_draws, draws, bounds, len(hard), replayed)


def settle(job: Job, numbers: range) -> Scores:
    """A thread of a Dask worker makes its bench on first use, and keeps it."""
    if not hasattr(this_thread, "worker") or this_thread.worker.memory != job.memory:
        CensusWorker(job.memory).move_in()
    worker: CensusWorker = this_thread.worker
    return worker.settle(job, numbers)


def _tally(space: DrawsWorkspace, numbers: range) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    packed = np.asarray(space.tally(numbers.start, len(numbers)))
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
