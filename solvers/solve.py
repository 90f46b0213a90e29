"""`solve`: the tuned solver for Cookie Monster, and a generated search for any other one-player game."""

from collections.abc import Callable, Mapping
from typing import get_args

from ..models import Deal, InputError, Position, load_game
from ..models.catalog import SOLITAIRE, GameLike
from ..models.cookie_monster import is_cookie_monster
from ..models.errors import unknown_name
from .budget import DEAL_MEMORY, DEAL_SECONDS, Budget
from .cookie_monster.solver import solve_cookie_monster
from .solitaire import Solitaire
from .solution import Objective, Solution


def solve(
    deal: Deal | Position,
    *,
    game: GameLike = SOLITAIRE,
    goal: Objective = "draws",
    readings: Mapping[str, str] | None = None,
    seconds: float = DEAL_SECONDS,
    memory: int = DEAL_MEMORY,
    on_progress: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Solution:
    """Win a deal, or prove that it can't be won. Cookie Monster is won in the fewest draws or moves.

    When `seconds` or `memory` (megabytes) run out, or on Ctrl-C, the result holds the best line and bound so far.
    `on_compile` is called before code is compiled, which happens once a machine and is not counted in `seconds`.
    """
    if goal not in get_args(Objective):
        raise unknown_name("goal", goal, get_args(Objective))
    game = load_game(game)
    budget = Budget.of(seconds, memory, on_progress, on_compile)
    if is_cookie_monster(game):
        return solve_cookie_monster(deal, goal, readings, budget)
    if goal != "draws" or isinstance(deal, Position):
        raise InputError(f"{'a position' if goal == 'draws' else 'the goal moves'} is only for {SOLITAIRE}")
    return Solitaire(game, readings).solve(deal, budget)
