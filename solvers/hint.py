"""`hint`: Cookie Monster's own; the first move of a win, in a solitaire that hides nothing; or else a bot's move."""

from collections.abc import Callable
from typing import overload

from ..models import Position, State, Step
from ..models.interpreter.steps import take_step
from ..models.playing import LineLike, as_moves
from .bots.hints import SIMULATIONS, BotHint, bot_hint
from .budget import DEAL_MEMORY, DEAL_SECONDS, Budget
from .cookie_monster import hints as cookie_monster
from .solitaire.hints import SolitaireHint, is_open
from .solve import solve


@overload
def hint(position: Position, *, on_compile: Callable[[], None] | None = None) -> cookie_monster.Hint: ...


@overload
def hint(
    position: State,
    *,
    line: LineLike = ...,
    simulations: int = ...,
    seed: int = ...,
    seconds: float = ...,
    memory: int = ...,
    on_compile: Callable[[], None] | None = None,
) -> SolitaireHint | BotHint: ...


def hint(
    position: Position | State,
    *,
    line: LineLike = (),
    simulations: int = SIMULATIONS,
    seed: int = 0,
    seconds: float = DEAL_SECONDS,
    memory: int = DEAL_MEMORY,
    on_compile: Callable[[], None] | None = None,
) -> cookie_monster.Hint | SolitaireHint | BotHint:
    """The best next move, from what the player can see.

    A `Position` is one of Cookie Monster, under the standard readings. From a `State` of any game, the `line` is
    played first, and the player remembers what it showed them. An illegal move in it raises `IllegalMove`.
    """
    if isinstance(position, Position):
        return cookie_monster.hint(position, on_compile=on_compile)
    state, steps = position, list[Step]()
    for move in as_moves(line, position.variant):
        steps.append(take_step(state, move))
        state = steps[-1].state
    if not is_open(state):
        return bot_hint(position, steps, simulations, seed, Budget.of(seconds, memory, on_compile=on_compile))
    solution = solve(state, seconds=seconds, memory=memory, on_compile=on_compile)
    return SolitaireHint(solution.line[0] if solution.line else None, solution)
