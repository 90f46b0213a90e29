"""Numbered deals: the shuffles of Microsoft FreeCell, as FreeCell Pro extends them, and those of PySolFC."""

from collections.abc import Iterator, Sequence
from random import Random

from .cards import FULL_DECK, Card
from .errors import InputError
from .ir.rules import Numbering

MAX_DEAL = 2**33 - 1
# PySolFC has Microsoft's shuffles up to here. Its own start from a pack of clubs, spades, hearts and diamonds.
_LAST_SHARED_DEAL = 32_000
_PYSOL_PACK = tuple(card for suit in (0, 3, 2, 1) for card in FULL_DECK if card.suit == suit)
STANDARD_SIZE = 13
# Row and hand must leave the stock a card.
MAX_SIZE = 25

DEALS_ALLOWED = f"deal numbers are whole numbers from 1 to {MAX_DEAL:,}"


def check_deal_number(number: int) -> None:
    if not _is_whole(number) or not 1 <= number <= MAX_DEAL:
        raise InputError(f"there is no deal {number!r}: {DEALS_ALLOWED}")


def check_deal_range(first: int, last: int) -> None:
    check_deal_number(first)
    check_deal_number(last)
    if first > last:
        raise InputError(f"the range {first}..{last} runs backwards: A..B needs 1 <= A <= B <= {MAX_DEAL:,}")


def check_size(size: int, most: int = MAX_SIZE) -> None:
    if not _is_whole(size) or not 1 <= size <= most:
        raise InputError(f"there is no size {size!r}: sizes are whole numbers from 1 to {most}")


def _is_whole(value: object) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, bool)


def shuffled(number: int, cards: Sequence[Card] = FULL_DECK, numbering: Numbering = "microsoft") -> Iterator[Card]:
    check_deal_number(number)
    if numbering == "pysolfc" and number > _LAST_SHARED_DEAL:
        twister, deck = Random(int(number)), list(_PYSOL_PACK)
        choices = (int(twister.random() * left) for left in range(len(deck), 0, -1))
    else:
        deck = list(cards)
        choices = (random % left for left, random in zip(range(len(deck), 0, -1), _randoms(int(number)), strict=False))
    for chosen in choices:
        deck[chosen], deck[-1] = deck[-1], deck[chosen]
        yield deck.pop()


def _randoms(number: int) -> Iterator[int]:
    """Microsoft's `rand`. Its 15 bits repeat after 2^31 seeds, so FreeCell Pro alters them for the higher deals."""
    state = number
    while True:
        state = (state * 214013 + 2531011) % 2**32
        high_half = state >> 16
        if number < 2**31:
            yield high_half & 0x7FFF
        elif number < 2**32:
            yield high_half | 0x8000
        else:
            yield high_half + 1
