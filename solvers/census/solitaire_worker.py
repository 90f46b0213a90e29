"""Decides numbered deals in one thread, for a solitaire that has no tuned solver."""

import threading
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..solitaire.numbered import NumberedSolver
from .counts import Score
from .job import Job
from .results import VERDICTS, Verdicts

_this_thread = threading.local()


class SolitaireWorker:
    """The solver of one thread, which is reused from task to task."""

    def __init__(self, job: Job, on_compile: Callable[[], None] | None = None) -> None:
        assert job.solitaire is not None
        self.key, self.solver = _key(job), NumberedSolver(job.solitaire, job.steps, on_compile)

    def bind_to_thread(self) -> None:
        _this_thread.worker = self

    def stop(self) -> None:
        self.solver.stop()


def decide_each(job: Job, numbers: range) -> Verdicts:
    """The interpreter replays the lines of the job's sample."""
    solver, sample = _solver_for(job), job.sample_in(numbers)
    codes, replayed = np.empty(len(numbers), np.uint8), 0
    for index, number in enumerate(numbers):
        verdict = solver.verdict(number)
        codes[index] = VERDICTS.index(verdict)
        if verdict == "winnable" and number in sample:
            solver.replayed()
            replayed += 1
    return Verdicts(numbers, codes, replayed=replayed, assumes=solver.assumes)


def scan_each(job: Job, unwinnable: bool, numbers: range) -> list[Score]:
    """The undecided deals, with the `unwinnable` or else the winnable ones. The interpreter replays each such win."""
    solver, scores = _solver_for(job), []
    for number in numbers:
        verdict = solver.verdict(number)
        if verdict == "unknown":
            scores.append(Score(number, None, 0))
        elif verdict == "unwinnable" and unwinnable:
            scores.append(Score(number, None, None))
        elif verdict == "winnable" and not unwinnable:
            scores.append(Score(number, solver.replayed().draws, 0))
    return scores


def _key(job: Job) -> Job:
    """The same for any two jobs that one solver can serve."""
    return replace(job, first=1, last=1, keep=None, chunk=1)


def _solver_for(job: Job) -> NumberedSolver:
    """The calling thread's. A Dask thread starts with none, so it makes one and keeps it."""
    if not hasattr(_this_thread, "worker") or _this_thread.worker.key != _key(job):
        SolitaireWorker(job).bind_to_thread()
    worker: SolitaireWorker = _this_thread.worker
    return worker.solver
