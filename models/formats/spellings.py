"""Rarer ways to write cards: the suit first, several in one word, and Unicode's playing cards.

These are tried only where a card must stand, so the title `Table C3` stays a title.
"""

import re

from ..cards import RANKS, Card
from ..deck import USUAL_DECK, DeckSpec
from .locations import Location
from .words import SUIT_LETTERS, card_spelled, parse_card

_RANK, _SUIT = "(?P<rank>10|[2-9ATJQK])", "(?P<suit>[CDHS])"
_ORDERS = re.compile(_RANK + _SUIT), re.compile(_SUIT + _RANK)
# Each suit has a row of 16 code points, with a knight between its jack and its queen.
_PICTURES = {
    0x1F0A0 + 16 * row + index + 1 + (rank in "QK"): rank + suit
    for row, suit in enumerate("SHDC")
    for index, rank in enumerate(RANKS)
}


def cards_spelled(word: str, deck: DeckSpec = USUAL_DECK) -> list[Card]:
    """The cards of `5S`, `S5`, `5s9h` or `🂥`; none if the word is anything else."""
    if (card := card_spelled(word, deck)) is not None:
        return [card]
    letters = word.removesuffix(".").translate(_PICTURES).translate(SUIT_LETTERS).upper()
    for order in _ORDERS:
        if not order.sub("", letters):
            cards = [card_spelled(found["rank"] + found["suit"], deck) for found in order.finditer(letters)]
            return [] if None in cards else [card for card in cards if card is not None]
    return []


def parse_cards(word: str, place: Location, deck: DeckSpec = USUAL_DECK) -> list[Card]:
    return cards_spelled(word, deck) or [parse_card(word, place, deck)]


def is_rare_spelling(word: str, deck: DeckSpec) -> bool:
    return card_spelled(word, deck) is None and bool(cards_spelled(word, deck))
