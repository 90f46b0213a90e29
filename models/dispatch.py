"""Deals and lines, from their numbers and files. Cookie Monster solitaire has formats of its own."""

import os
from dataclasses import replace

from .catalog import SOLITAIRE, GameLike, variant_of
from .cookie_monster import DEAL_FORMAT, VERBS, is_cookie_monster
from .deal import Deal
from .errors import InputError
from .formats.deal_file import deal_in_text
from .formats.files import read_text, source_name
from .formats.layouts import layout_for
from .formats.line_file import moves_in
from .formats.locations import Location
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
    deal = deal_in_text(text, source, layout_for(variant))
    try:
        variant.fitted_to(deal)
    except InputError as error:
        raise Location(source).error(error) from None
    return deal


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
