"""Scan the numbered deals, in order, for those of a wanted kind."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass
from itertools import islice
from time import monotonic
from typing import Literal

from ...models.errors import InputError
from ...models.numbering import MAX_DEAL, STANDARD_SIZE, check_deal_number
from ..solitaire import DEFAULT_SECONDS
from ..wishes import Wish
from .counts import MOST_OPEN, Score
from .job import DEFAULT_STEPS, Job

Ending = Literal["count", "range", "seconds", "interrupted"]


@dataclass(frozen=True)
class Found:
    """The wanted deals among the `scanned` numbers from `first` on."""

    wish: Wish
    first: int
    scanned: int
    deals: tuple[Score, ...]
    undecided: tuple[Score, ...]
    """The first hundred deals that were passed over because their steps ran out, and that may be of the kind."""
    ended_by: Ending


def find(
    *,
    par: int | None = None,
    unwinnable: bool = False,
    count: int = 1,
    first: int = 1,
    last: int = MAX_DEAL,
    size: int = STANDARD_SIZE,
    seconds: float = DEFAULT_SECONDS,
    steps: int = DEFAULT_STEPS,
    workers: int | None = None,
    readings: Mapping[str, str] | None = None,
    on_found: Callable[[Score], None] | None = None,
    on_progress: Callable[[int], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Found:
    """The first `count` deals from number `first` on that are winnable, or have the proven `par`, or are `unwinnable`.

    `on_found` gets each as it is found, and `on_progress` how many numbers are scanned, in the calling thread. When
    `seconds` run out, or on Ctrl-C, the result holds the deals so far. Each deal gets `steps` as in a census.
    """
    from .bench import Scores, settle
    from .pools import POLL_SECONDS, TASKS_A_THREAD, local_pool, thread_count

    check_deal_number(first)
    job = Job.of(first, last, size, steps, readings)
    wish, threads = Wish(size, par, unwinnable, job.rules), thread_count(workers)
    if count < 1:
        raise InputError(f"count must be at least 1, not {count}")
    if math.isnan(seconds) or seconds <= 0:
        raise InputError(f"seconds must be more than 0, not {seconds:g}")
    deals: list[Score] = []
    undecided: list[Score] = []
    scanned = 0

    def take(scores: Scores) -> None:
        nonlocal scanned
        may_fit = (scores.bounds <= wish.most) & (scores.draws >= wish.fewest)
        fits = (scores.bounds >= wish.fewest) & (scores.draws <= wish.most)
        new = scores.where(fits, count - len(deals))
        end = new[-1].number if len(deals) + len(new) == count else scores.numbers[-1]
        undecided.extend(s for s in scores.where(may_fit & ~fits, MOST_OPEN - len(undecided)) if s.number <= end)
        for score in new:
            deals.append(score)
            scanned = score.number - first + 1
            if on_found:
                on_found(score)
        scanned = end - first + 1
        if on_progress:
            on_progress(scanned)

    def scan() -> Ending:
        with local_pool(threads, job, on_compile) as pool:
            deadline, chunks = monotonic() + seconds, _growing_chunks(job)
            running: deque[Future[Scores]] = deque()
            while len(deals) < count:
                room = TASKS_A_THREAD * threads - len(running)
                running.extend(pool.executor.submit(settle, job, chunk) for chunk in islice(chunks, room))
                if not running:
                    return "range"
                if (left := deadline - monotonic()) <= 0:
                    return "seconds"
                if wait([running[0]], min(left, POLL_SECONDS)).done:
                    take(running.popleft().result())
        return "count"

    try:
        ending = scan()
    except KeyboardInterrupt:
        ending = "interrupted"
    return Found(wish, first, scanned, tuple(deals), tuple(undecided), ending)


def _growing_chunks(job: Job) -> Iterator[range]:
    """Short ones first, so that a near answer never waits for a hard deal behind it."""
    start = job.first
    while start <= job.last:
        chunk = job.chunk_at(start)[: (start - job.first) // 4 + 1]
        yield chunk
        start = chunk.stop
