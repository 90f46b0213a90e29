"""`solve`: the tuned solver for Cookie Monster, and a generated search for any other one-player game."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import get_args

from ..models import Deal, InputError, Position, State, Variant, load_game, start
from ..models.catalog import SOLITAIRE, GameLike, reference_to
from ..models.cookie_monster import is_cookie_monster
from ..models.errors import unknown_name
from ..models.interpreter.observations import zones_of
from ..models.interpreter.steps import settled
from ..models.playing import DealLike, as_deal
from ..models.replay import check_is_of
from .budget import DEAL_MEMORY, DEAL_SECONDS, Budget, OutOfBudget
from .cookie_monster.solver import solve_cookie_monster
from .solitaire.game import Solitaire, check_solvable
from .solution import Objective, Solution


def solve(
    deal: DealLike | Position | State,
    *,
    game: GameLike = SOLITAIRE,
    goal: Objective | None = None,
    readings: Mapping[str, str] | None = None,
    seconds: float = DEAL_SECONDS,
    memory: int = DEAL_MEMORY,
    on_progress: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Solution:
    """Win a deal, or prove that it can't be won. A `State` is a position in mid-game, with its own game and readings.

    The `goal` is any "win", shortened; the fewest "moves"; or the best "score". Cookie Monster's is the fewest "draws".
    When `seconds` or `memory` (megabytes) run out, or on Ctrl-C, the result holds the best line and bound so far.
    `on_compile` is called before code is compiled, which happens once a machine and is not counted in `seconds`.
    """
    if goal not in (None, *get_args(Objective)):
        raise unknown_name("goal", str(goal), get_args(Objective))
    budget = Budget.of(seconds, memory, on_progress, on_compile)
    if isinstance(deal, State):
        check_is_of(deal, game, readings)
        check_solvable(deal.variant)
        return _by_general_solver(deal.variant, deal, goal or "win", budget)
    game = load_game(game)
    if not isinstance(deal, Position):
        deal = as_deal(deal, game.variant(readings, players=1 if 1 in game.players else None))
    if is_cookie_monster(game):
        if goal == "score":
            raise InputError(f"{SOLITAIRE} has no score; its goals are draws, moves and win")
        solution = solve_cookie_monster(deal, "moves" if goal == "moves" else "draws", readings, budget)
        return replace(solution, goal=goal or "draws")
    if isinstance(deal, Position):
        raise InputError(f"a Position is only for {SOLITAIRE}; for another game, give a State")
    return _by_general_solver(Solitaire(game, readings).variant, deal, goal or "win", budget)


def _by_general_solver(variant: Variant, given: Deal | State, goal: Objective, budget: Budget) -> Solution:
    from .solitaire.solver import solve_state, unknown  # slow to import, and Cookie Monster has no need of it

    deal = given if isinstance(given, Deal) else Deal({zone.name: zone.cards for zone in zones_of(given)})
    try:
        with budget.with_grace.interpreting():
            first = start(variant, given) if isinstance(given, Deal) else settled(given)
    except OutOfBudget as out:
        reason = f"The first forced steps were stopped by {out.limit}."
        return unknown(deal, goal, reason, variant.changed_readings, reference_to(variant.book))
    return replace(solve_state(first, deal, goal, budget), is_mid_game=isinstance(given, State))
