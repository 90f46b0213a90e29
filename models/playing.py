"""Play as a program asks for it: a deal may be a dict, and a move a string."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from .cards import Card
from .catalog import GameLike
from .deal import Deal
from .dispatch import parse_deal, parse_line
from .errors import InputError
from .formats.locations import Location
from .formats.move_text import read_move
from .interpreter import steps
from .interpreter.state import State
from .move import Move
from .variant import Variant

DealLike: TypeAlias = Deal | Mapping[str, str | Sequence[Card | str]]
# One string is the text of a line file.
LineLike: TypeAlias = str | Iterable[Move | str]


def as_deal(deal: DealLike, game: GameLike | Variant) -> Deal:
    if isinstance(deal, Deal):
        return deal
    if not isinstance(deal, Mapping) or not all(isinstance(cards, Iterable) for cards in deal.values()):
        raise InputError(f'a deal is a Deal, or a dict of cards such as {{"hand 1": "AS 7H"}}, and not {deal!r:.80}')
    zones = {str(zone): [cards] if isinstance(cards, str) else list(map(str, cards)) for zone, cards in deal.items()}
    return parse_deal(json.dumps(zones), game=game)


def as_move(move: Move | str, variant: Variant) -> Move:
    if not isinstance(move, Move | str):
        raise InputError(f'a move is a Move, or a string such as "play 7H", and not {move!r:.80}')
    return move if isinstance(move, Move) else read_move(variant.book, move, Location("the move"))


def as_moves(line: LineLike, variant: Variant) -> Iterable[Move]:
    return parse_line(line, game=variant) if isinstance(line, str) else (as_move(move, variant) for move in line)


def start(variant: Variant, deal: DealLike) -> State:
    """The state in which the first move is made. The deal sets the deck and the size."""
    return steps.start(variant, as_deal(deal, variant))


def apply_move(state: State, move: Move | str) -> State:
    """The state after a move and all that it forces. Raises `IllegalMove`, with the reason."""
    return steps.apply_move(state, as_move(move, state.variant))
