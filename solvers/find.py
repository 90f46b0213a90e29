"""Scans the numbered deals, in order, for those of a wanted kind."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Literal, TypeVar

from ..models.catalog import SOLITAIRE, GameLike
from ..models.numbering import MAX_DEAL, check_deal_range
from ..models.results import Result
from .budget import DEAL_MEMORY, DEAL_SECONDS, Budget, check_budgets
from .census.counts import MOST_OPEN, Score
from .census.job import Job
from .census.pace import Pace, Timed, timed
from .census.planning import DEFAULT_STEPS, plan
from .cookie_monster.deal_filter import DealFilter
from .cookie_monster.rules import Rules

T = TypeVar("T")
Ending = Literal["count", "range", "seconds", "interrupted"]


@dataclass(frozen=True)
class Found(Result, shown="deals scanned ended_by"):
    """The deals of the kind `wanted`, which is in words, among the `scanned` numbers from `first` on."""

    wanted: str
    size: int
    first: int
    scanned: int
    deals: tuple[Score, ...]
    undecided: tuple[Score, ...]
    """The first hundred deals that were passed over because their budget ran out, and that may be of the kind."""
    ended_by: Ending


@dataclass
class _Scan:
    """What has been found so far. It is kept outside the scan's loop, so that Ctrl-C does not lose it."""

    first: int
    count: int
    on_found: Callable[[Score], None] | None
    on_progress: Callable[[int], None] | None
    scanned: int = 0
    deals: list[Score] = field(default_factory=list)
    undecided: list[Score] = field(default_factory=list)

    def take(self, wanted: list[Score], undecided: Iterable[Score], numbers: range) -> None:
        """Takes what was found among `numbers`, as far as the last deal that is needed."""
        wanted = wanted[: self.missing]
        up_to = wanted[-1].number if len(wanted) == self.missing else numbers[-1]
        self.undecided += [score for score in undecided if score.number <= up_to][: MOST_OPEN - len(self.undecided)]
        for score in wanted:
            self.deals.append(score)
            self.scanned = score.number - self.first + 1
            if self.on_found:
                self.on_found(score)
        self.scanned = up_to - self.first + 1
        if self.on_progress:
            self.on_progress(self.scanned)

    @property
    def missing(self) -> int:
        return self.count - len(self.deals)


def find(
    *,
    game: GameLike = SOLITAIRE,
    par: int | None = None,
    unwinnable: bool = False,
    count: int = 1,
    first: int = 1,
    last: int = MAX_DEAL,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
    seconds: float = DEAL_SECONDS,
    steps: int = DEFAULT_STEPS,
    workers: int | None = None,
    readings: Mapping[str, str] | None = None,
    on_found: Callable[[Score], None] | None = None,
    on_progress: Callable[[int], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Found:
    """The first `count` deals from number `first` on that are winnable, or have the proven `par`, or are `unwinnable`.

    `on_found` gets each as it is found, and `on_progress` how many numbers are scanned, in the calling thread. When
    `seconds` run out, or on Ctrl-C, the result holds the deals so far. Each deal gets `steps` as in a census, or in
    another game so many states.
    """
    check_deal_range(first, last)
    budget = Budget.of(seconds, DEAL_MEMORY, None, on_compile)
    check_budgets(count=count)
    scan = _Scan(first, count, on_found, on_progress)
    goal: Literal["par"] | None = None if par is None else "par"
    job = plan(first, last, game=game, goal=goal, size=size, ranks=ranks, suits=suits, steps=steps, readings=readings)
    if job.solitaire is None:
        deal_filter = DealFilter(job.size, par, unwinnable, Rules.of(job.readings))
        wanted, run = str(deal_filter), partial(_by_par, scan, job, deal_filter)
    else:
        wanted = f"{'unwinnable' if unwinnable else 'winnable'} deal of {job.game}"
        run = partial(_by_verdict, scan, job, unwinnable)
    try:
        ending = run(workers, budget)
    except KeyboardInterrupt:
        ending = "interrupted"
    return Found(wanted, job.size, first, scan.scanned, tuple(scan.deals), tuple(scan.undecided), ending)


def _by_par(scan: _Scan, job: Job, deal_filter: DealFilter, workers: int | None, budget: Budget) -> Ending:
    from .census.results import Scores
    from .census.worker import solve_chunk

    def take(scores: Scores, numbers: range) -> None:
        may_fit = (scores.bounds <= deal_filter.most) & (scores.draws >= deal_filter.fewest)
        fits = (scores.bounds >= deal_filter.fewest) & (scores.draws <= deal_filter.most)
        scan.take(list(scores.where(fits, scan.missing)), scores.where(may_fit & ~fits, MOST_OPEN), numbers)

    return _in_order(scan, job, partial(solve_chunk, job), _growing_chunks(job), take, workers, budget)


def _by_verdict(scan: _Scan, job: Job, unwinnable: bool, workers: int | None, budget: Budget) -> Ending:
    from .census.solitaire_worker import scan_each

    def take(done: Timed[list[Score]], numbers: range) -> None:
        scores = pace.note(done)
        undecided = [score for score in scores if score.verdict == "unknown"]
        scan.take([score for score in scores if score.verdict != "unknown"], undecided, numbers)

    pace, task = Pace(), partial(scan_each, job, unwinnable)
    return _in_order(scan, job, partial(timed, task), pace.split([job.numbers]), take, workers, budget)


def _in_order(
    scan: _Scan,
    job: Job,
    task: Callable[[range], T],
    chunks: Iterator[range],
    take: Callable[[T, range], None],
    workers: int | None,
    budget: Budget,
) -> Ending:
    """Runs `task` on the chunks in a census's pool, and has `take` read the results in order of deal number."""
    from .census.pools import POLL_SECONDS, TASKS_A_THREAD, local_pool, thread_count

    threads = thread_count(workers)
    with ExitStack() as stack:
        pool = budget.loading(lambda on_compile: stack.enter_context(local_pool(threads, job, on_compile)))
        running: deque[tuple[Future[T], range]] = deque()
        while scan.missing:
            room = TASKS_A_THREAD * threads - len(running)
            running.extend((pool.executor.submit(task, chunk), chunk) for chunk in islice(chunks, room))
            if not running:
                return "range"
            if budget.is_spent:
                return "seconds"
            future, chunk = running[0]
            if wait([future], min(budget.seconds_left, POLL_SECONDS)).done:
                running.popleft()
                take(future.result(), chunk)
    return "count"


def _growing_chunks(job: Job) -> Iterator[range]:
    """Short chunks first, so that an early match never waits for a hard deal later in its chunk."""
    start = job.first
    while start <= job.last:
        chunk = job.chunk_at(start)[: (start - job.first) // 4 + 1]
        yield chunk
        start = chunk.stop
