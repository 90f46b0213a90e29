"""Replaying a line against the rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from .catalog import SOLITAIRE, GameLike, load_game
from .cookie_monster.position import Position
from .errors import IllegalMove, InputError
from .interpreter.state import State
from .interpreter.steps import Step, take_step
from .playing import DealLike, LineLike, as_moves, start
from .results import Result


@dataclass(frozen=True)
class Replay(Result, shown="verdict moves draws error"):
    """What a line did. `steps` has its legal moves; `error` says why the next was illegal, or why play stops."""

    verdict: Literal["won", "lost", "unfinished", "illegal"]
    start: State
    steps: tuple[Step, ...]
    error: str | None = None

    @property
    def draws(self) -> int:
        """Cards taken from the stock."""
        return sum(firing.rule.draws for step in self.steps for firing in step.firings)

    @property
    def moves(self) -> int:
        """Moves freely made: a forced choice, such as a discard, is part of the move that caused it."""
        return sum(step.firings[0].rule.kind == "may" for step in self.steps)


def replay(
    deal: DealLike | Position | State,
    line: LineLike,
    *,
    game: GameLike = SOLITAIRE,
    readings: Mapping[str, str] | None = None,
) -> Replay:
    """Plays a line from a deal, or from a position, as far as it is legal. A `State` has its own game and readings."""
    if isinstance(deal, State):
        check_is_of(deal, game, readings)
        return replay_from(deal, line)
    loaded = load_game(game)
    variant = loaded.variant(readings, players=1 if 1 in loaded.players else None)
    if isinstance(deal, Position) and variant.book.name != SOLITAIRE:
        raise InputError(f"a position is one of {SOLITAIRE}, not of {variant.book.name}")
    return replay_from(deal.known_state(variant) if isinstance(deal, Position) else start(variant, deal), line)


def check_is_of(state: State, game: GameLike, readings: Mapping[str, str] | None) -> None:
    """A game and readings that are given beside a state must be its own."""
    name = state.variant.book.name
    if game != SOLITAIRE and (other := load_game(game).name) != name:
        raise InputError(f"this state is one of {name}, not of {other}")
    if readings and state.variant.with_readings(readings).readings != state.variant.readings:
        raise InputError("this state has other readings; give them to read_state or to start")


def replay_from(first: State, line: LineLike) -> Replay:
    state, steps = first, list[Step]()
    for move in as_moves(line, first.variant):
        try:
            steps.append(take_step(state, move))
        except IllegalMove as error:
            return Replay("illegal", first, tuple(steps), str(error))
        state = steps[-1].state
    if state.fault:
        return Replay("unfinished", first, tuple(steps), f"play stops at a {state.fault.kind}: {state.fault.message}")
    return Replay("unfinished" if not state.over else "won" if state.winners else "lost", first, tuple(steps))
