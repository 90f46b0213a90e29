"""One move of any game, as a program writes it."""

import re
from collections.abc import Iterable

from ..cards import CARD_NAMED, Card
from ..errors import unknown_name
from ..ir.rules import Rulebook
from ..move import SEPARATOR, Move
from .locations import Location, clipped
from .words import parse_card, words_of

_NUMBER = re.compile(r"-?[0-9]{1,19}")


def read_move(book: Rulebook, text: str, place: Location) -> Move:
    """A verb exactly as the game has it, then cards and numbers."""
    verb, _, args = text.strip().partition(" ")
    if verb not in (verbs := dict.fromkeys(rule.verb for rule in book.rules)) and verb not in book.own_verbs.values():
        raise place.error(unknown_name("move", clipped(verb), verbs))
    return Move(verb, tuple(argument_of(word, place) for word in split_at_separators(words_of(args))))


def read_moves(book: Rulebook, texts: list[str], source: str) -> tuple[Move, ...]:
    return tuple(read_move(book, text, Location(source, f"step {number}")) for number, text in enumerate(texts, 1))


def split_at_separators(words: Iterable[str]) -> list[str]:
    """A `/` is a word, even with no space around it."""
    return [part for word in words for part in word.replace("/", " / ").split()]


def argument_of(word: str, place: Location) -> Card | int:
    if word in CARD_NAMED:
        return CARD_NAMED[word]
    if word == str(SEPARATOR):
        return SEPARATOR
    return int(word) if _NUMBER.fullmatch(word) and int(word) != SEPARATOR else parse_card(word, place)
