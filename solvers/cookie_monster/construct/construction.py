"""Constructs a deal of a wanted par, an unwinnable one, or the hardest that can be found."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from random import Random

from ....models import Deal, numbered_deal
from ....models.numbering import MAX_DEAL, STANDARD_SIZE
from ....models.results import Result
from ...budget import DEAL_MEMORY, DEAL_SECONDS, Budget, OutOfBudget
from ...solution import Solution
from ..deal_filter import DealFilter
from ..fewest_draws.kernels.plans import BIGGEST_MEAL
from ..fewest_draws.workspace import DRAWS_KERNELS
from ..solver import solve_cookie_monster
from .local_search import Evaluator, climb

_SHARE_FOR_FAMINE = 0.5
# With more draws there are too many plans for Z3 to starve, and an island does better.
_LONGEST_FAMINE = 5


@dataclass(frozen=True)
class Construction(Result, shown="granted solution"):
    deal_filter: DealFilter
    solution: Solution | None
    """Of the wanted deal, or else of the nearest one found."""
    granted: bool
    """Whether it is the wanted deal. When only the hardest was asked for, any is."""
    facts: tuple[str, ...]
    """What Z3 proved of every deal of this size."""
    tried: int
    """Deals that the solver was given."""
    undecided: int
    """Those of them that it neither won nor refuted."""
    interrupted: bool


def construct(
    *,
    par: int | None = None,
    unwinnable: bool = False,
    size: int = STANDARD_SIZE,
    seed: int = 0,
    seconds: float = DEAL_SECONDS,
    on_progress: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Construction:
    """A full-deck deal with the proven `par`, or an `unwinnable` one, or else the hardest found in `seconds`.

    It is for the standard readings. When the time runs out, or on Ctrl-C, the result holds the nearest deal so far.
    """
    deal_filter, budget = DealFilter(size, par, unwinnable), Budget.of(seconds, DEAL_MEMORY, on_progress, on_compile)
    evaluator, chance = Evaluator(par or deal_filter.stock_size), Random(seed)
    facts: list[str] = []
    interrupted = False
    try:
        budget.loading(DRAWS_KERNELS.load)
        climbers = []
        for deal in _starts(size, evaluator, chance, budget, facts.append):
            climbers.append(climb(deal, evaluator, chance))
            next(climbers[-1])
            if evaluator.is_on_target:
                break
        for climber in cycle(climbers):
            if evaluator.is_on_target or budget.is_spent:
                break
            budget.tell(f"{evaluator.tried:,} deals tried; the nearest has par {evaluator.best_par}")
            next(climber)
    except KeyboardInterrupt:
        interrupted = True
    for_the_best = Budget.of(DEAL_SECONDS, DEAL_MEMORY)
    solution = solve_cookie_monster(evaluator.best, "draws", None, for_the_best) if evaluator.best else None
    granted = evaluator.is_on_target or (solution is not None and par is None and not unwinnable)
    return Construction(deal_filter, solution, granted, tuple(facts), evaluator.tried, evaluator.undecided, interrupted)


def _starts(
    size: int, evaluator: Evaluator, chance: Random, budget: Budget, note: Callable[[str], None]
) -> Iterator[Deal]:
    """Deals to climb from, the quickest to make first."""
    from .obstacles import famine, island

    yield numbered_deal(chance.randint(1, MAX_DEAL), size)

    def longest(make: Callable[[int], Deal | None], most: int, impossible: str) -> Iterator[Deal]:
        found = None
        try:
            for draws in range(1, most + 1):
                budget.tell(f"asking Z3 for an obstacle that lasts to draw {draws}")
                if (deal := make(draws)) is None:
                    note(f"In every deal of size {size}, by draw {draws} {impossible}.")
                    break
                found = deal
        except OutOfBudget:
            pass
        if found:
            yield found

    # Once the first cookie is free, the row still takes a monster, and so a draw, for each twelve cookies.
    yield from longest(
        lambda draws: island(size, draws, chance, budget),
        evaluator.target - 1 - (size - 1) // BIGGEST_MEAL,
        "a chain of matching cards leads from the first cookie to a card that was not dealt to the row",
    )
    share = budget.share(_SHARE_FOR_FAMINE)
    yield from longest(
        lambda draws: famine(size, draws, chance, share, partial(evaluator.winning_plan, draws=draws)),
        min(evaluator.target - 1, _LONGEST_FAMINE),
        "some chain of monsters has as much food as there are cookies",
    )
