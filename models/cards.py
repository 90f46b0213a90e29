"""Playing cards."""

from collections.abc import Iterable, Iterator

RANKS = "A23456789TJQK"
SUITS = "CDHS"


class Card(int):
    """A card's number, which prints as its name. The usual 52 run from AC (0) to KS (51), suits fastest."""

    __slots__ = ()

    @classmethod
    def named(cls, name: str) -> "Card":
        """The card that prints as `name`, such as `TH`. Raises `KeyError`."""
        return CARD_NAMED[name]

    def __bool__(self) -> bool:
        """The ace of clubs is a card too."""
        return True

    @property
    def rank(self) -> int:
        """1 for an ace, up to 13 for a king."""
        return self // 4 + 1

    @property
    def suit(self) -> int:
        """The suit's index in `SUITS`."""
        return self % 4

    def __repr__(self) -> str:
        return RANKS[self.rank - 1] + SUITS[self.suit]


FULL_DECK = tuple(Card(number) for number in range(52))
CARD_NAMED = {str(card): card for card in FULL_DECK}


def mask_of(cards: Iterable[int]) -> int:
    """A set of cards as a bit mask."""
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def cards_in(mask: int) -> Iterator[Card]:
    """The cards of a bit mask of the usual deck, lowest first."""
    return map(FULL_DECK.__getitem__, numbers_in(mask))


def numbers_in(mask: int) -> Iterator[int]:
    """The numbers of the cards of a bit mask, lowest first, in any deck."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
