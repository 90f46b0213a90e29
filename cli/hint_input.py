"""Where a hint starts from: a log, or a deal or a position with the moves made since."""

from collections.abc import Mapping
from pathlib import Path

from ..models import (
    IllegalMove,
    InputError,
    Move,
    Position,
    State,
    Variant,
    apply_move,
    load_game,
    read_position,
    start,
)
from ..models.catalog import SOLITAIRE
from ..models.cookie_monster import is_cookie_monster
from ..models.formats.files import STANDARD_INPUT, read_text, source_name
from ..models.formats.locations import Location
from ..models.formats.state_file import blind_start_in
from ..models.interpreter.steps import settled
from .play.saving import is_log, read_log
from .values import deal_from, is_meant_as_number, line_from


def start_of_hint(
    position: str, line: str | None, game: str | None, readings: Mapping[str, str], players: int | None
) -> tuple[Position | State, list[Move]]:
    """A `Position` where Cookie Monster's own hints apply. Otherwise a state, and legal moves from it."""
    # Scripts may name a Cookie Monster position file by a number.
    numbered = is_meant_as_number(position) and not Path(position).is_file()
    alone = not (line or numbered or is_log(position))
    if alone and is_cookie_monster(variant := _variant_for(game, readings, players)):
        given = read_position(position)
        if variant.changed_readings and isinstance(given.stock, int):
            raise InputError("under other than the standard readings, a hint needs the cards of the stock")
        return given.known_state(variant) if variant.changed_readings else given, []
    first, moves, last = _play_so_far(position, line, game, readings, players)
    if is_cookie_monster(first.variant) and not first.variant.changed_readings:
        return last if last.over else Position.of(last).unordered, []
    return first, moves


def _variant_for(game: str | None, readings: Mapping[str, str], players: int | None) -> Variant:
    """A game that can be played alone is, unless a count is given."""
    loaded = load_game(game or SOLITAIRE)
    return loaded.variant(readings, players=1 if players is None and 1 in loaded.players else players)


def _play_so_far(
    position: str, line: str | None, game: str | None, readings: Mapping[str, str], players: int | None
) -> tuple[State, list[Move], State]:
    """The first state, the moves made since, and the state after them."""
    if position == line == STANDARD_INPUT:
        raise InputError("only one of the position and the line can come from standard input")
    if is_log(position):
        saved = read_log(position, game, readings)
        first, moves = settled(saved.first), [step.move for step in saved.steps]
        state = saved.steps[-1].state if moves else first
    else:
        variant = _variant_for(game, readings, players)
        if variant.players > 1 or is_meant_as_number(position):
            given = start(variant, deal_from(position, None, variant))
        else:
            begun = blind_start_in(read_text(position), source_name(position), variant)
            given = begun if isinstance(begun, State) else start(variant, begun)
        first, state, moves = given, given, []
    for number, move in enumerate(line_from(line, first.variant) if line else (), 1):
        try:
            state = apply_move(state, move)
        except IllegalMove as error:
            raise Location(source_name(line or ""), f"move {number}").error(error) from None
        moves.append(move)
    return first, moves, state
