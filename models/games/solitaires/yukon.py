"""Yukon, a traditional solitaire: Klondike with no stock, in which any face-up card moves with all that lie on it."""

from cardproof.models.games.solitaires._tableau import (
    Foundation,
    add_endings,
    alternating,
    column_of,
    face_up,
    is_king,
    tops,
    turn_up,
)
from cardproof.models.language import Card, Condition, Game, Number, either, require

game = Game("yukon", "Yukon", players=1, size=7, numbering="pysolfc")
columns = game.pile("column", copies=7, bottom_first=True, interchangeable=True)
foundation = Foundation(game)
# First the cards that lie face down, then four rows that leave out the first column, and then one for all.
ORDER = [column for first in (2, 3, 4, 5, 6, 7, 2, 2, 2, 2, 1) for column in range(first, 8)]
COUNTS = [either(game.size >= k, k + 4 if k > 1 else 1, 0) for k in range(1, 8)]
game.deal(COUNTS, to=columns, in_rounds=ORDER, face_up=5)


@game.may(card=tops(columns))
def home(card: Card) -> None:
    """A column's top card goes to its foundation. A card that it uncovers is turned up."""
    require(foundation.takes(card))
    source = column_of(columns, card)
    source.first.move_to(foundation.cards)
    turn_up(source)


@game.may(card=face_up(columns), column=columns.copies)
def build(card: Card, column: Number) -> None:
    """A face-up card goes onto the next higher of the other colour, or a king to a space, with all that lie on it."""
    target = columns[column]
    require(alternating(card, target.first) | (target.empty & is_king(game, card)), ~target.has(card))
    source = column_of(columns, card)
    source.down_to(card).move_to(target)
    turn_up(source)


add_endings(game, foundation.cards.size == game.deck.size)


@game.pruning.safe(home)
def spare_cards_go_home(card: Card) -> Condition:
    """A card can go to its foundation at once if those that could be built on it are there."""
    return foundation.has_other_colour_below(card, card.rank)
