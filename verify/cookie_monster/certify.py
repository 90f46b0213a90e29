"""Makes a certificate for the solver's verdict, trying the cheapest argument first."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import takewhile

from ...models import Deal, InputError, InternalError, Position, load_game
from ...models.catalog import SOLITAIRE
from ...solvers import Solution
from ...solvers.budget import DEAL_MEMORY, DEAL_SECONDS, Budget
from .certificate import Certificate, ClosedPositions, Counting
from .checker import MOST_STEPS, TooLong, flaw_in, step_limit
from .counting import most_eaten
from .positions import after, dealt

MOST_POSITIONS = 250_000
_QUICK_STEPS = 20_000


class NoCertificate(Exception):
    """No certificate was made. The message says why; the solver's verdict stands."""


def check_certifiable(readings: Mapping[str, str] | None, goal: str = "draws", start: object = None) -> None:
    if goal != "draws":
        raise InputError(f"certificates are for the goal draws only, not for {goal}")
    if isinstance(start, Position) and start.monster is not None:
        raise InputError("certificates are for deals only, not for a position in mid-game")
    if changed := load_game(SOLITAIRE).variant(readings=readings or {}).changed_readings:
        named = ", ".join(f"{point}={reading}" for point, reading in changed.items())
        raise InputError(f"certificates are for the standard readings only, not for {named}")


def certify(solution: Solution, *, seconds: float = DEAL_SECONDS) -> Certificate:
    """A checked proof that a deal is unwinnable, or of its par, under the standard readings.

    If the solver left par open, it proves the bound. Raises `NoCertificate` if no argument is found within `seconds`.
    """
    budget = Budget.of(seconds, DEAL_MEMORY)
    if solution.game != SOLITAIRE:
        raise InputError(f"certificates are for {SOLITAIRE} only")
    check_certifiable(solution.readings, solution.goal, solution.position)
    if solution.verdict == "unknown":
        raise NoCertificate("the search reached no verdict")
    claim = Certificate(solution.deal, solution.bound, solution.line if solution.optimal else (), Counting(0, ()))
    deal, draws = solution.deal, claim.draws_ruled_out

    def limited_to(steps: int) -> Callable[[], None]:
        count = step_limit(steps)

        def step() -> None:
            count()
            if budget.is_spent:
                raise NoCertificate(f"no argument was found in {seconds:g} s; more seconds may find one")

        return step

    argument = (
        _counting(deal, draws, lambda: limited_to(_QUICK_STEPS))
        or _closed_set(deal, draws, limited_to(MOST_POSITIONS))
        or _counting(deal, draws, lambda: limited_to(MOST_STEPS))
    )
    if argument is None:
        raise NoCertificate(
            f"counting does not rule out a win in {draws} draws, and a closed set would need over "
            f"{MOST_POSITIONS:,} positions"
        )
    certificate = replace(claim, argument=argument)
    if flaw := flaw_in(certificate):
        raise InternalError(f"the checker refuses a new certificate: {flaw}")
    return certificate


def _counting(deal: Deal, draws: int, budget: Callable[[], Callable[[], None]]) -> Counting | None:
    """Tries ever more precise counts. The coarsest suffices for a stranded cookie; each next multiplies the work."""
    for remembered, tracks_food in (0, False), *((monsters, True) for monsters in range(draws)):
        try:
            bounds = most_eaten(deal, draws, remembered, tracks_food, budget())
            counts = tuple(takewhile(lambda most: most < len(deal["row"]), bounds))
        except TooLong:
            return None
        if len(counts) == draws:
            return Counting(remembered, counts, tracks_food)
    return None


def _closed_set(deal: Deal, draws: int, on_step: Callable[[], None]) -> ClosedPositions | None:
    waiting = [dealt(deal)]
    reached = set(waiting)
    try:
        while waiting:
            for position in after(waiting.pop(), deal, draws):
                if not position.row:
                    raise InternalError(f"the solver ruled out a win in {draws} draws, but there is one")
                if position not in reached:
                    on_step()
                    reached.add(position)
                    waiting.append(position)
    except TooLong:
        return None
    return ClosedPositions(tuple(sorted(map(str, reached))))
