"""Solves a chunk of Cookie Monster in one thread: a quick try at every deal, then a long one at each left open."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError

import numpy as np
from numpy.typing import NDArray

from ...models import numbered_deal, replay
from ...models.errors import InternalError
from ..cookie_monster.fewest_draws.kernels.layout import UNKNOWN, WINNABLE
from ..cookie_monster.fewest_draws.workspace import DRAWS_KERNELS, WIN_KERNELS, DrawsWorkspace
from ..cookie_monster.fewest_moves.numbered import interpreting, solve_each
from ..cookie_monster.fewest_moves.workspace import MOVES_KERNELS, MovesWorkspace
from ..cookie_monster.kernels.search import NO_BUDGET
from ..cookie_monster.rules import Rules
from .job import Job
from .planning import DEFAULT_STEPS
from .results import Scores, Verdicts

# Megabytes. They never depend on the machine, because the size of the tables can change what a budget decides.
_FIRST_MEMORY, _USUAL_MEMORY, _MOST_MEMORY = 16, 64, 2048
_FIRST_TRY_SHARE = 100
_UNTUNED_SHARE = 10  # under readings that the tuned search lacks, many deals use all of their one try

_this_thread = threading.local()


class CensusWorker:
    """The search memory of one thread, which is reused from chunk to chunk."""

    def __init__(self, job: Job, on_compile: Callable[[], None] | None = None) -> None:
        tuned = DRAWS_KERNELS if job.goal == "par" else WIN_KERNELS
        (tuned if _rules(job).are_tuned() else MOVES_KERNELS).load(on_compile)
        self.memory = memory = _memory(job)
        self._quick, self._long = DrawsWorkspace(_FIRST_MEMORY), DrawsWorkspace(memory)
        self._untuned = MovesWorkspace(memory)

    def bind_to_thread(self) -> None:
        """Makes this the worker that `solve_chunk` and `decide_chunk` use in the calling thread."""
        self._quick.claim_memory()
        if self.memory <= _USUAL_MEMORY:
            self._long.claim_memory()
        _this_thread.worker = self

    def stop(self) -> None:
        self._quick.stop = self._long.stop = self._untuned.stop = 1

    def solve(self, job: Job, numbers: range) -> Scores:
        rules = _rules(job)
        losing = rules.losing_draws(52 - 2 * job.size)
        if not rules.are_tuned():
            results = solve_each(self._untuned, numbers, job.size, max(job.steps // _UNTUNED_SHARE, 1), job.readings)
            draws, bounds = np.array(list(results), np.uint8).T.copy()
            return Scores(numbers, losing, draws, bounds, 0, int(np.count_nonzero(draws < losing)))
        self._set_up(job, rules)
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
            if fewest < losing:
                _replay(job, number, space)
                replayed += 1
        return Scores(numbers, losing, draws, bounds, len(hard), replayed)

    def decide(self, job: Job, numbers: range) -> Verdicts:
        rules = _rules(job)
        if not rules.are_tuned():
            scores = self.solve(job, numbers)
            return Verdicts(numbers, scores.codes, replayed=scores.replayed)
        self._set_up(job, rules)
        codes = _decide_range(self._quick, numbers)
        hard = [numbers[index] for index in np.flatnonzero(codes == UNKNOWN).tolist()]
        replayed = 0
        for number in sorted({*hard, *job.sample_in(numbers)}):
            index = number - numbers.start
            space = self._long if codes[index] == UNKNOWN else self._quick
            (codes[index],) = _decide_range(space, range(number, number + 1))
            if codes[index] == WINNABLE:
                _replay(job, number, space)
                replayed += 1
        return Verdicts(numbers, codes, len(hard), replayed)

    def _set_up(self, job: Job, rules: Rules) -> None:
        for space, steps in (self._quick, max(job.steps // _FIRST_TRY_SHARE, 1)), (self._long, job.steps):
            space.size, space.stock_size = job.size, rules.losing_draws(52 - 2 * job.size)
            space.ace_high = rules.ace_high
            space.budget = min(steps, NO_BUDGET)


def solve_chunk(job: Job, numbers: range) -> Scores:
    return _worker_for(job).solve(job, numbers)


def decide_chunk(job: Job, numbers: range) -> Verdicts:
    return _worker_for(job).decide(job, numbers)


def _worker_for(job: Job) -> CensusWorker:
    """The calling thread's. A Dask thread starts with none, so it makes one and keeps it."""
    if not hasattr(_this_thread, "worker") or _this_thread.worker.memory != _memory(job):
        CensusWorker(job).bind_to_thread()
    worker: CensusWorker = _this_thread.worker
    return worker


def _memory(job: Job) -> int:
    """Megabytes for the second try. More steps meet more positions, and would be no use without room for them."""
    return min(max(_USUAL_MEMORY * job.steps // DEFAULT_STEPS, _FIRST_MEMORY), _MOST_MEMORY)


def _rules(job: Job) -> Rules:
    with interpreting:
        return Rules.of(job.readings)


def _decide_range(space: DrawsWorkspace, numbers: range) -> NDArray[np.uint8]:
    codes = np.asarray(space.decide_range(numbers.start, len(numbers)))
    if len(codes) < len(numbers):
        raise CancelledError
    return codes


def _solve_range(space: DrawsWorkspace, numbers: range) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    packed = np.asarray(space.solve_range(numbers.start, len(numbers)))
    if len(packed) < len(numbers):
        raise CancelledError
    return (packed >> 8).astype(np.uint8), packed.astype(np.uint8)


def _replay(job: Job, number: int, space: DrawsWorkspace) -> None:
    with interpreting:
        line = Rules.of(job.readings).real_line(space.line_found())
        played = replay(numbered_deal(number, job.size), line, readings=job.readings)
    if (played.verdict, played.draws) != ("won", space.best_draws):
        why = played.error or f"it is {played.verdict} after {played.draws} draws"
        raise InternalError(f"the interpreter refuses the solver's line for deal {number}: {why}")
