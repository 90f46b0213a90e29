"""`hint`: Cookie Monster's own, or the first move of a win in any other solitaire."""

from collections.abc import Callable
from typing import overload

from ..models import Position, State
from .budget import DEAL_MEMORY, DEAL_SECONDS
from .cookie_monster import hints as cookie_monster
from .solitaire.hints import SolitaireHint, check_nothing_is_hidden
from .solve import solve


@overload
def hint(position: Position, *, on_compile: Callable[[], None] | None = None) -> cookie_monster.Hint: ...


@overload
def hint(
    position: State, *, seconds: float = ..., memory: int = ..., on_compile: Callable[[], None] | None = None
) -> SolitaireHint: ...


def hint(
    position: Position | State,
    *,
    seconds: float = DEAL_SECONDS,
    memory: int = DEAL_MEMORY,
    on_compile: Callable[[], None] | None = None,
) -> cookie_monster.Hint | SolitaireHint:
    """The best next move, from what the player can see.

    A `Position` is one of Cookie Monster, under the standard readings. A `State` must have no hidden card.
    """
    if isinstance(position, Position):
        return cookie_monster.hint(position, on_compile=on_compile)
    check_nothing_is_hidden(position)
    solution = solve(position, seconds=seconds, memory=memory, on_compile=on_compile)
    return SolitaireHint(solution.line[0] if solution.line else None, solution)
