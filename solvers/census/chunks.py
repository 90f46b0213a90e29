"""Has a pool solve a census's chunks, counts the results, and encodes each chunk's file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from .counts import MOST_HARDEST, MOST_OPEN, Census, Score
from .job import Job
from .pace import Pace, timed
from .pools import Pool
from .results import Scores, Verdicts, joined
from .solitaire_worker import decide_each
from .worker import decide_chunk, solve_chunk


@dataclass(frozen=True)
class Counted:
    """Some deals of one chunk."""

    counts: Census
    file: bytes | None = None
    """That of the whole chunk, if these deals complete it and rows are kept."""


def count_chunks(pool: Pool, job: Job, chunks: Iterable[range]) -> Iterator[Counted]:
    if job.solitaire is None:
        return pool.results(partial(_count_chunk, job), chunks)
    return _count_in_parts(pool, job, chunks)


def _count_chunk(job: Job, numbers: range) -> Counted:
    """The file comes back as bytes, so that workers need no shared disk and only one process writes a folder."""
    return _counted(job, solve_chunk(job, numbers) if job.goal == "par" else decide_chunk(job, numbers))


def _count_in_parts(pool: Pool, job: Job, chunks: Iterable[range]) -> Iterator[Counted]:
    """A chunk may take milliseconds or hours, so each task is as much of one as takes a moment."""
    pace = Pace()
    begun: dict[range, list[Verdicts]] = defaultdict(list)
    for part in map(pace.note, pool.results(partial(timed, partial(decide_each, job)), pace.split(chunks))):
        file = None
        if job.keep:
            chunk = job.chunk_of(part.numbers.start)
            begun[chunk].append(part)
            if sum(len(each.numbers) for each in begun[chunk]) == len(chunk):
                file = _counted(job, joined(begun.pop(chunk))).file
        yield Counted(_win_counts(job, part), file)


def _counted(job: Job, results: Scores | Verdicts) -> Counted:
    counts = _par_counts(job, results) if isinstance(results, Scores) else _win_counts(job, results)
    if job.keep is None:
        return Counted(counts)
    from .parquet import encode

    return Counted(counts, encode(job, counts, results))


def _par_counts(job: Job, scores: Scores) -> Census:
    settled = scores.draws == scores.bounds
    *at_par, unwinnable = np.bincount(scores.draws[settled], minlength=scores.losing_draws + 1).tolist()
    par = {draws: deals for draws, deals in enumerate(at_par) if deals}
    unknown = int(np.count_nonzero(scores.draws == scores.losing_draws)) - unwinnable
    hardest: tuple[Score, ...] = ()
    for draws in reversed(par):
        if len(hardest) < MOST_HARDEST:
            hardest += scores.where(settled & (scores.draws == draws), MOST_HARDEST - len(hardest))
    return replace(
        job.no_counts(scores.numbers),
        deals=len(scores.numbers),
        par=par,
        unwinnable=unwinnable,
        unknown=unknown,
        unproven=int(np.count_nonzero(~settled)) - unknown,
        retried=scores.retried,
        replayed=scores.replayed,
        hardest=hardest,
        open=scores.where(~settled, MOST_OPEN),
    )


def _win_counts(job: Job, verdicts: Verdicts) -> Census:
    numbers, lost, unknown = verdicts.numbers, verdicts.indices_of("unwinnable"), verdicts.indices_of("unknown")
    return replace(
        job.no_counts(numbers),
        deals=len(numbers),
        unwinnable=len(lost),
        unknown=len(unknown),
        unproven=len(numbers) - len(lost) - len(unknown),
        retried=verdicts.retried,
        replayed=verdicts.replayed,
        open=tuple(Score(numbers[index], None, 0) for index in unknown[:MOST_OPEN].tolist()),
        lost=tuple(numbers[index] for index in lost[:MOST_OPEN].tolist()),
        assumes=tuple(sorted(verdicts.assumes)) if len(lost) else (),
    )
