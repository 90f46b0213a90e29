"""Spider, a traditional solitaire for two packs: each suit is built down from king to ace within the columns."""

from cardproof.models.games.solitaires._tableau import (
    add_endings,
    any_suit,
    column_of,
    face_up,
    heads_run,
    is_king,
    spaces,
    turn_up,
    under,
)
from cardproof.models.language import Card, Condition, Game, Number, Numbers, either, house_rule, pack, require, variant

game = Game("spider", "Spider", players=1, size=5, deck=pack(copies=2))
columns = game.pile("column", copies=10, bottom_first=True)
foundation, stock = game.heap("foundation"), game.stock()
game.deal([game.size + 1] * 4 + [game.size] * 6, to=columns, in_rounds=True, face_up=1)
suits = game.open_point(
    "suits",
    "How many suits are there?",
    {"4": "four", "2": variant("the suits of one colour count as one"), "1": variant("all count as one")},
)
dealing = game.open_point(
    "deal-on-spaces", "Can a row be dealt while a column is empty?", {"yes": "it can", "no": house_rule("it cannot")}
)


def in_suit(card: Card, onto: Card) -> Condition:
    is_alike = (suits == "1") | ((suits == "2") & (card.colour == onto.colour)) | (card.suit == onto.suit)
    return any_suit(card, onto) & is_alike


@game.may(card=face_up(columns))
def home(card: Card) -> None:
    """A king goes to the foundation with its whole suit, built on it down to the ace."""
    source = column_of(columns, card)
    require(is_king(game, card), source.first.rank == 1, heads_run(columns, card, in_suit))
    source.down_to(card).move_to(foundation)
    turn_up(source)


@game.may(card=face_up(columns), column=columns.copies)
def build(card: Card, column: Number) -> None:
    """A card goes onto the next higher of any suit, or to a space. A run of its suit that is built on it goes along."""
    require(any_suit(card, columns[column].first) | columns[column].empty, ~columns[column].has(card))
    require(heads_run(columns, card, in_suit))
    source = column_of(columns, card)
    source.down_to(card).move_to(columns[column])
    turn_up(source)


@game.may()
def turn() -> None:
    """The stock gives each column a card."""
    require(~stock.empty, (dealing == "yes") | (spaces(columns) == 0))
    for column in range(1, 11):
        stock.deal(1, to=columns[column], while_it_lasts=True)


add_endings(game, foundation.size == game.deck.size)


@game.pruning.safe(home, shortcut=True)
def suits_go_home() -> bool:
    """A whole suit is seldom of use in the columns."""
    return True


@game.pruning.needless(build, shortcut=True)
def runs_stay_whole(card: Card) -> Condition:
    """A run of one suit is seldom worth splitting."""
    return in_suit(card, under(columns, card)) & ~under(columns, card).is_face_down


@game.distance()
def breaks(player: object) -> Number:
    """A card that is not built on the next of its suit has to move. It counts more if it hides a face-down card."""

    def of_column(k: Number) -> Number:
        column = columns[k]

        def of_card(depth: Number) -> Number:
            card, onto = column.at(depth - 1), column.at(depth)
            return either(onto.is_face_down, 8, either(in_suit(card, onto), 0, either(any_suit(card, onto), 6, 8)))

        return Numbers(1, column.size - 1).total(of_card) + either(column.empty, 0, 6)

    return Numbers(1, 10).total(of_column) + 9 * stock.size
