"""One task of a census: solve a chunk of consecutive deals, count the results, and encode its file."""

import numpy as np

from .counts import MOST_HARDEST, MOST_OPEN, Census, Score
from .job import Job
from .worker import Scores, solve_chunk


def count_chunk(job: Job, numbers: range) -> tuple[Census, bytes | None]:
    """The file comes back as bytes, so that workers need no shared disk and only one process writes a folder."""
    scores = solve_chunk(job, numbers)
    counts = _counts(job, scores)
    if job.keep is None:
        return counts, None
    from .parquet import encode

    return counts, encode(job, counts, scores)


def _counts(job: Job, scores: Scores) -> Census:
    settled = scores.draws == scores.bounds
    *at_par, unwinnable = np.bincount(scores.draws[settled], minlength=job.losing_draws + 1).tolist()
    par = {draws: deals for draws, deals in enumerate(at_par) if deals}
    unknown = int(np.count_nonzero(scores.draws == job.losing_draws)) - unwinnable
    hardest: tuple[Score, ...] = ()
    for draws in reversed(par):
        if len(hardest) < MOST_HARDEST:
            hardest += scores.where(settled & (scores.draws == draws), MOST_HARDEST - len(hardest))
    return Census(
        first=scores.numbers[0],
        last=scores.numbers[-1],
        size=job.size,
        deals=len(scores.numbers),
        par=par,
        unwinnable=unwinnable,
        unknown=unknown,
        unproven=int(np.count_nonzero(~settled)) - unknown,
        retried=scores.retried,
        replayed=scores.replayed,
        hardest=hardest,
        open=scores.where(~settled, MOST_OPEN),
        readings=job.readings,
    )
