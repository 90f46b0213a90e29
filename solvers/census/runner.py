"""Counts a range of numbered deals, by par or by verdict."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import get_args

from ...models.catalog import SOLITAIRE, GameLike
from ...models.errors import InputError
from .counts import Census, CensusGoal
from .job import Keep
from .planning import plan

MOST_ROWS = 100_000_000
"""By default, a folder of more deals than this keeps only the exceptional ones."""


def census(
    first: int,
    last: int,
    *,
    game: GameLike = SOLITAIRE,
    goal: CensusGoal | None = None,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
    workers: int | None = None,
    steps: int | None = None,
    readings: Mapping[str, str] | None = None,
    out: str | os.PathLike[str] | None = None,
    keep: Keep | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[int], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Census:
    """Counts the deals `first` to `last` inclusive: by par for the goal "par", and by verdict for the goal "win".

    Par is for Cookie Monster alone, and is its default. There a deal gets a hundredth of `steps`, by default 100
    million, and then, if need be, all. In another game it gets `steps` states, by default 5 million.

    The work is done by `workers` threads, by default and at most one a core, or by the Dask `scheduler` at an address.
    The folder `out` keeps each finished chunk, with a row for the deals that `keep` names, and a later call resumes
    from it. The result depends on none of these, nor on the clock. `on_progress` is told, in the calling thread, how
    many deals are done. Ctrl-C returns the counts so far.
    """
    from .chunks import count_chunks
    from .pools import local_pool, thread_count

    if scheduler is not None and workers is not None:
        raise InputError("workers counts this machine's cores, so it can't go with a scheduler")
    threads = thread_count(workers)
    keep = _rows_to_keep(keep, out, last - first + 1)
    job = plan(
        first,
        last,
        game=game,
        goal=goal,
        size=size,
        ranks=ranks,
        suits=suits,
        steps=steps,
        readings=readings,
        keep=keep,
        remote=scheduler is not None,
    )
    total = job.no_counts(job.numbers)
    tell = on_progress or (lambda _: None)
    try:
        with ExitStack() as stack:
            folder, done = None, set()
            if out is not None:
                from .folder import claimed

                folder = stack.enter_context(claimed(Path(out), job))
                job = folder.job
                for counts in folder.finished():
                    total = total.plus(counts)
                    done.add(counts.first)
                    tell(total.deals)
            if len(done) == len(job.starts):
                return total
            if scheduler is None:
                most_tasks = len(job.numbers if job.solitaire else job.starts)
                pool = stack.enter_context(local_pool(min(threads, most_tasks), job, on_compile))
            else:
                from .cluster import cluster_pool

                pool = stack.enter_context(cluster_pool(scheduler))
            due = (chunk for chunk in job.chunks() if chunk.start not in done)
            for counted in count_chunks(pool, job, due):
                if folder and counted.file:
                    folder.add(counted.counts.first, counted.file)
                total = total.plus(counted.counts)
                tell(total.deals)
    except KeyboardInterrupt:
        return replace(total, interrupted=True)
    return total


def _rows_to_keep(keep: Keep | None, out: str | os.PathLike[str] | None, deals: int) -> Keep | None:
    if keep is not None and keep not in get_args(Keep):
        raise InputError(f"keep is 'all' or 'exceptional', not {keep!r}")
    if out is None:
        if keep is not None:
            raise InputError("keep says which deals go in the folder, so it needs out")
        return None
    if not os.fspath(out):
        raise InputError("out is empty; it must name a folder")
    return keep or ("all" if deals <= MOST_ROWS else "exceptional")
