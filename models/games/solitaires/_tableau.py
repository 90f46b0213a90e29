"""What solitaires with columns and foundations have in common."""

from collections.abc import Callable, Sequence

from cardproof.models.language import Card, Cards, Condition, Game, Number, Numbers, either, house_rule, require, when
from cardproof.models.language.zones import Heap, Pile

Fits = Callable[[Card, Card], Condition]
UNLIMITED = -1
_IN_WORDS = ("none", "one", "two", "three", "four", "five", "six", "seven")


def numbers_point(game: Game, name: str, question: str, numbers: Sequence[int | None]) -> Number:
    """An open point whose readings are numbers, the standard one first. None is written `unlimited`."""
    names = ["unlimited" if number is None else str(number) for number in numbers]
    standard, *others = ("there is no limit" if number is None else _IN_WORDS[number] for number in numbers)
    point = game.open_point(name, question, dict(zip(names, [standard, *map(house_rule, others)], strict=True)))
    values = [UNLIMITED if number is None else number for number in numbers]
    chosen: Number = either(point == names[1], values[1], values[0])
    for each, value in zip(names[2:], values[2:], strict=True):
        chosen = either(point == each, value, chosen)
    return chosen


def any_suit(card: Card, onto: Card) -> Condition:
    return card.rank == onto.rank - 1


def alternating(card: Card, onto: Card) -> Condition:
    return any_suit(card, onto) & (card.colour != onto.colour)


def same_suit(card: Card, onto: Card) -> Condition:
    return any_suit(card, onto) & (card.suit == onto.suit)


def is_king(game: Game, card: Card) -> Condition:
    """On a smaller deck, its highest rank stands for the king."""
    return card.rank == game.deck.greatest(lambda each: each.rank)


def tops(columns: Pile) -> Cards:
    return columns.together.where(lambda card: columns.copies.any(lambda k: columns[k].first == card))


def bottoms(columns: Pile) -> Cards:
    return columns.together.where(lambda card: columns.copies.any(lambda k: columns[k].last == card))


def face_up(columns: Pile) -> Cards:
    return columns.together.where(lambda card: ~card.is_face_down)


def column_of(columns: Pile, card: Card) -> Pile:
    return columns[columns.copies.the(lambda k: columns[k].has(card))]


def under(columns: Pile, card: Card) -> Card:
    """The card on which it lies. That is missing at the bottom of a column."""
    column = column_of(columns, card)
    return column.at(column.depth_of(card) + 1)


def heads_run(columns: Pile, card: Card, fits: Fits) -> Condition:
    """Whether each card that lies on it fits on the one below."""
    column = column_of(columns, card)
    return Numbers(1, column.depth_of(card)).all(lambda depth: fits(column.at(depth - 1), column.at(depth)))


def turn_up(column: Pile) -> None:
    with when(column.first.is_face_down):
        column.first.turn_up()


def spaces(columns: Pile) -> Number:
    return columns.copies.count(lambda k: columns[k].empty)


class Foundation:
    """The four foundations, each of which goes up in its suit from the ace."""

    def __init__(self, game: Game) -> None:
        self.cards: Heap = game.heap("foundation")
        self.rest = game.deck.without(self.cards)

    def takes(self, card: Card) -> Condition:
        return ~self.rest.any(lambda other: (other.suit == card.suit) & (other.rank < card.rank))

    def has_all_below(self, rank: Number) -> Condition:
        return ~self.rest.any(lambda other: other.rank < rank)

    def has_other_colour_below(self, card: Card, rank: Number) -> Condition:
        return ~self.rest.any(lambda other: (other.colour != card.colour) & (other.rank < rank))

    def spares(self, card: Card) -> Condition:
        """In alternating colours: whatever could be built on the card could go to the foundations instead."""
        return self.has_other_colour_below(card, card.rank - 1) & self.has_all_below(card.rank - 2)


def add_endings(game: Game, is_won: Condition) -> None:
    @game.must()
    def win() -> None:
        """The game is won when every card is on the foundations."""
        require(is_won)
        game.win()

    @game.may()
    def resign() -> None:
        """The player can always give up."""
        game.lose()
