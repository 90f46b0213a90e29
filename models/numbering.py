"""Numbered deals: the shuffles of Microsoft FreeCell, as FreeCell Pro extends them."""

from collections.abc import Iterator, Sequence

from .cards import FULL_DECK, Card
from .errors import InputError

MAX_DEAL = 2**33 - 1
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


def shuffled(number: int, cards: Sequence[Card] = FULL_DECK) -> Iterator[Card]:
    check_deal_number(number)
    deck = list(cards)
    randoms = _randoms(int(number))
    while deck:
        chosen = next(randoms) % len(deck)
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
