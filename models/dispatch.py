"""Deals, positions and lines, from their numbers and files. Cookie Monster solitaire has formats of its own."""

import os
from collections.abc import Mapping
from dataclasses import replace

from .catalog import SOLITAIRE, GameLike, load_game, variant_of
from .cookie_monster import DEAL_FORMAT, VERBS, is_cookie_monster
from .cookie_monster.position import Position
from .cookie_monster.position_file import parse_position
from .deal import Deal
from .errors import InputError
from .formats.deal_file import deal_in_text
from .formats.files import read_text, source_name
from .formats.line_file import moves_in
from .formats.state_file import own_deal_in, start_beyond_own_deal, start_in
from .formats.state_writer import position_fields, position_text
from .interpreter.state import State
from .interpreter.steps import start
from .move import Move
from .numbering import MAX_SIZE, STANDARD_SIZE, check_size, shuffled
from .variant import Variant, numbered_order


def numbered_deal(number: int, size: int | None = None, *, game: GameLike | Variant = SOLITAIRE) -> Deal:
    """Shuffle `number`, less the cards that the game's deck lacks, dealt zone after zone.

    In Cookie Monster, its first `size` cards are the row, the next `size` the hand, and the rest the stock.
    """
    cards = tuple(shuffled(number))
    if game != SOLITAIRE:
        variant = variant_of(game)
        if size is not None:
            check_size(size, MAX_SIZE if is_cookie_monster(variant) else len(cards))
        return replace(variant, size=size or variant.size).deal_from(numbered_order(variant, number))
    size = STANDARD_SIZE if size is None else size
    check_size(size)
    return Deal({"row": cards[:size], "hand": cards[size : 2 * size], "stock": cards[2 * size :]})


def read_deal(path: str | os.PathLike[str], *, game: GameLike | Variant = SOLITAIRE) -> Deal:
    """The deal in a file, or on standard input for "-". Raises InputError with the cause and its line."""
    return parse_deal(read_text(path), source=source_name(path), game=game)


def parse_deal(text: str, *, source: str = "the deal", game: GameLike | Variant = SOLITAIRE) -> Deal:
    """The deal in the text of a deal file. `source` names that text in errors."""
    if game == SOLITAIRE or is_cookie_monster(variant := variant_of(game)):
        return deal_in_text(text, source, DEAL_FORMAT)
    try:
        return own_deal_in(text, source, variant)
    except InputError as error:
        if variant.players != 1:
            raise
        begun = start_beyond_own_deal(text, source, variant, error)
        if isinstance(begun, State):
            raise InputError(f"{error}. It reads as a position in mid-game, which is no deal") from None
    return begun


def read_state(
    path: str | os.PathLike[str], *, game: GameLike | Variant, readings: Mapping[str, str] | None = None
) -> State:
    """The position of a solitaire in a file, or on standard input for "-". Any deal file is one."""
    return parse_state(read_text(path), source=source_name(path), game=game, readings=readings)


def parse_state(
    text: str, *, source: str = "the position", game: GameLike | Variant, readings: Mapping[str, str] | None = None
) -> State:
    """The state in which the next move is made. The order of its stock is known."""
    if isinstance(game, Variant):
        variant = game.with_readings(readings) if readings else game
    else:
        loaded = load_game(game)
        variant = loaded.variant(readings, players=1 if 1 in loaded.players else None)
    if variant.players != 1:
        raise _not_for_one(variant)
    if is_cookie_monster(variant):
        return parse_position(text, source=source).known_state(variant)
    begun = start_in(text, source, variant)
    return begun if isinstance(begun, State) else start(variant, begun)


def state_to_json(state: State) -> dict[str, object]:
    """A solitaire's position, as `parse_state` reads it. A face-down card is written `<7C>`."""
    if state.variant.players != 1:
        raise _not_for_one(state.variant)
    return Position.of(state).to_json() if is_cookie_monster(state.variant) else position_fields(state)


def state_to_text(state: State) -> str:
    """The same as the text of a position file."""
    return position_text(state_to_json(state))


def _not_for_one(variant: Variant) -> InputError:
    return InputError(f"only a game for one player has position files, and {variant.book.name} is set for more")


def read_line(path: str | os.PathLike[str], *, game: GameLike | Variant = SOLITAIRE) -> tuple[Move, ...]:
    """The moves in a file, or on standard input for "-". Raises InputError with the cause and its line."""
    return parse_line(read_text(path), source=source_name(path), game=game)


def parse_line(text: str, *, source: str = "the line", game: GameLike | Variant = SOLITAIRE) -> tuple[Move, ...]:
    """The moves in the text of a line file. Whether they are legal is for the rules to say."""
    if game == SOLITAIRE or is_cookie_monster(variant := variant_of(game)):
        return moves_in(text, source, VERBS)
    book = variant.book
    verbs = dict.fromkeys([*(rule.verb for rule in book.rules if rule.is_chosen), *book.own_verbs.values()])
    return moves_in(text, source, verbs, book)
