"""One move of any game, as a program writes it."""

import re
from collections.abc import Iterable, Sequence

from ..cards import Card
from ..errors import InputError, unknown_name
from ..ir.rules import Rulebook
from ..move import SEPARATOR, Move
from .locations import Location, clipped
from .spellings import cards_spelled
from .words import card_spelled, foreign_letter_in, parse_card, words_of

_NUMBER = re.compile(r"-?[0-9]{1,19}")
_NO_BREAK_SPACE = re.compile(r"[\u00a0\u2007\u202f]")
_NUMBERED_COPY = re.compile(r"(.+)\.([1-9][0-9]{0,2})")


def read_move(book: Rulebook, text: str, place: Location) -> Move:
    """A verb exactly as the game has it, then cards, numbers and named values."""
    verb, _, args = _NO_BREAK_SPACE.sub(" ", text).strip().partition(" ")
    if verb not in (verbs := dict.fromkeys(rule.verb for rule in book.rules)) and verb not in book.own_verbs.values():
        raise place.error(unknown_name("move", clipped(verb), verbs))
    words = split_at_separators(words_of(args))
    return Move(verb, tuple(argument for word in words for argument in arguments_in(word, place, book)))


def read_moves(book: Rulebook, texts: list[str], source: str) -> tuple[Move, ...]:
    return tuple(read_move(book, text, Location(source, f"step {number}")) for number, text in enumerate(texts, 1))


def split_at_separators(words: Iterable[str]) -> list[str]:
    """A `/` is a word, even with no space around it."""
    return [part for word in words for part in word.replace("/", " / ").split()]


def arguments_in(word: str, place: Location, book: Rulebook) -> Sequence[Card | int | str]:
    """A word is one argument. Only if it is none can it be cards in a rarer spelling, such as `2s2d`."""
    try:
        return [_argument(word, place, book)]
    except InputError:
        if cards := cards_spelled(word, book.deck):
            return cards
        raise


def _argument(word: str, place: Location, book: Rulebook) -> Card | int | str:
    """A word that names both a card and a value is given as the card, and a rule can take it for either."""
    if (card := card_spelled(word, book.deck)) is not None:
        return card
    if word == str(SEPARATOR):
        return SEPARATOR
    if _NUMBER.fullmatch(word) and int(word) != SEPARATOR:
        return int(word)
    if named := [name for name in book.value_names if name.lower() == word.lower()]:
        return named[0]
    if book.deck.has_duplicates and (numbered := _NUMBERED_COPY.fullmatch(word)):
        copies = book.deck.copies_of(parse_card(numbered[1], place, book.deck))
        if int(numbered[2]) > len(copies):
            raise place.error(f"there is no {clipped(word)}: the deck has {copies[0]} {len(copies)} time(s)")
        return book.deck.numbered_copy(copies[int(numbered[2]) - 1])
    if book.value_names:
        cards = [] if book.deck.is_usual else [face.name for face in book.deck.faces]
        unknown = unknown_name("value", clipped(word), [*book.value_names, *cards])
        raise place.error(f"{clipped(word)!r} is not a card, and {unknown}{foreign_letter_in(word)}")
    return parse_card(word, place, book.deck)
