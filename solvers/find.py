"""Scans the numbered deals, in order, for those of a wanted kind."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Literal

from ..models import InputError, load_game, numbered_deal
from ..models.catalog import SOLITAIRE, GameLike
from ..models.cookie_monster import is_cookie_monster
from ..models.numbering import MAX_DEAL, STANDARD_SIZE, check_deal_range
from .budget import DEAL_MEMORY, DEAL_SECONDS, Budget, check_budgets
from .census.counts import MOST_OPEN, Score
from .census.job import DEFAULT_STEPS, Job
from .cookie_monster.deal_filter import DealFilter, kind_of_deal
from .solitaire import Solitaire

Ending = Literal["count", "range", "seconds", "interrupted"]


@dataclass(frozen=True)
class Found:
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

    def take(self, wanted: list[Score], undecided: list[Score], up_to: int) -> None:
        self.undecided += undecided[: MOST_OPEN - len(self.undecided)]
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
    game, scan = load_game(game), _Scan(first, count, on_found, on_progress)
    if is_cookie_monster(game):
        if ranks is not None or suits is not None:
            raise InputError(f"the deals of {SOLITAIRE} are scanned with the full deck only")
        size = STANDARD_SIZE if size is None else size
        job = Job.of(first, last, size, steps, readings)
        run = partial(_by_census, scan, job, DealFilter(size, par, unwinnable, job.rules), workers, budget)
    elif par is not None or workers is not None:
        raise InputError(f"{'workers' if par is None else 'par'} is only for {SOLITAIRE}")
    else:
        check_budgets(steps=steps)
        solitaire = Solitaire(game, readings, size=size, ranks=ranks, suits=suits)
        size, run = solitaire.variant.size, partial(_one_by_one, scan, solitaire, last, unwinnable, steps, budget)
    try:
        ending = run()
    except KeyboardInterrupt:
        ending = "interrupted"
    wanted = kind_of_deal(size, par, unwinnable)
    return Found(wanted, size, first, scan.scanned, tuple(scan.deals), tuple(scan.undecided), ending)


def _one_by_one(scan: _Scan, game: Solitaire, last: int, unwinnable: bool, steps: int, budget: Budget) -> Ending:
    for number in range(scan.first, last + 1):
        solution = game.solve(numbered_deal(number, game=game.variant), budget, steps)
        if solution.interrupted or (solution.verdict == "unknown" and budget.is_spent):
            return "interrupted" if solution.interrupted else "seconds"
        score = Score(number, solution.draws, solution.bound)
        wanted = score.verdict == ("unwinnable" if unwinnable else "winnable")
        scan.take([score] * wanted, [score] * (score.verdict == "unknown"), number)
        if not scan.missing:
            return "count"
        if budget.is_spent and number < last:
            return "seconds"
    return "range"


def _by_census(scan: _Scan, job: Job, deal_filter: DealFilter, workers: int | None, budget: Budget) -> Ending:
    from .census.pools import POLL_SECONDS, TASKS_A_THREAD, local_pool, thread_count
    from .census.worker import Scores, solve_chunk

    def take(scores: Scores) -> None:
        may_fit = (scores.bounds <= deal_filter.most) & (scores.draws >= deal_filter.fewest)
        fits = (scores.bounds >= deal_filter.fewest) & (scores.draws <= deal_filter.most)
        new = list(scores.where(fits, scan.missing))
        end = new[-1].number if len(new) == scan.missing else scores.numbers[-1]
        passed_over = scores.where(may_fit & ~fits, MOST_OPEN - len(scan.undecided))
        scan.take(new, [score for score in passed_over if score.number <= end], end)

    threads = thread_count(workers)
    with ExitStack() as stack:
        pool = budget.loading(lambda on_compile: stack.enter_context(local_pool(threads, job, on_compile)))
        chunks = _growing_chunks(job)
        running: deque[Future[Scores]] = deque()
        while scan.missing:
            room = TASKS_A_THREAD * threads - len(running)
            running.extend(pool.executor.submit(solve_chunk, job, chunk) for chunk in islice(chunks, room))
            if not running:
                return "range"
            if budget.is_spent:
                return "seconds"
            if wait([running[0]], min(budget.seconds_left, POLL_SECONDS)).done:
                take(running.popleft().result())
    return "count"


def _growing_chunks(job: Job) -> Iterator[range]:
    """Short chunks first, so that an early match never waits for a hard deal later in its chunk."""
    start = job.first
    while start <= job.last:
        chunk = job.chunk_at(start)[: (start - job.first) // 4 + 1]
        yield chunk
        start = chunk.stop
