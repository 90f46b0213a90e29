"""Klondike, a traditional solitaire. The solver knows every card, but one that lies face down cannot move."""

from cardproof.models.games.solitaires._tableau import (
    Foundation,
    add_endings,
    any_suit,
    bottoms,
    column_of,
    face_up,
    heads_run,
    is_king,
    numbers_point,
    tops,
    turn_up,
    under,
)
from cardproof.models.games.solitaires._talon import Talon
from cardproof.models.games.solitaires._uncovering import add_relaxed_game
from cardproof.models.language import Card, Condition, Game, Number, either, house_rule, require

game = Game("klondike", "Klondike", players=1, size=7, numbering="pysolfc")
columns = game.pile("column", copies=7, bottom_first=True, interchangeable=True)
foundation = Foundation(game)
draw = numbers_point(game, "draw", "How many cards does a turn of the stock move?", [3, 1, 2, 4, 5, 6, 7])
redeals = numbers_point(game, "redeals", "How many times can the waste be turned over?", [None, 0, 1, 2, 3])
talon = Talon(game, draw, redeals)
building = game.open_point(
    "build",
    "On which card, one rank higher, can a card be built?",
    {
        "alternate": "one of the other colour",
        "same-suit": house_rule("that of its own suit"),
        "any-suit": house_rule("any"),
    },
)
filling = game.open_point(
    "spaces",
    "Which card fills an empty column?",
    {"kings": "a king", "any": house_rule("any"), "unfilled": house_rule("none")},
)
coming_back = game.open_point(
    "worry-back", "Can a card come back from its foundation?", {"yes": "it can", "no": house_rule("it cannot")}
)

# The cards come from the right: first those that lie face down, a row at a time, and then the top ones.
ORDER = [column for first in (2, 3, 4, 5, 6, 7, 1) for column in range(7, first - 1, -1)]
game.deal([either(game.size >= k, k, 0) for k in range(1, 8)], to=columns, in_rounds=ORDER, face_up=1)
game.deal_rest(to=talon.stock)


def fits(card: Card, onto: Card) -> Condition:
    in_colour = (building == "alternate") & (card.colour != onto.colour)
    in_suit = (building == "same-suit") & (card.suit == onto.suit)
    return any_suit(card, onto) & (in_colour | in_suit | (building == "any-suit"))


def goes_on(card: Card, column: Number) -> Condition:
    fills = (filling == "any") | ((filling == "kings") & is_king(game, card))
    return fits(card, columns[column].first) | (columns[column].empty & fills)


@game.may(card=tops(columns))
def home(card: Card) -> None:
    """A column's top card goes to its foundation. A card that it uncovers is turned up."""
    require(foundation.takes(card))
    source = column_of(columns, card)
    source.first.move_to(foundation.cards)
    turn_up(source)


@game.may(card=face_up(columns), column=columns.copies)
def build(card: Card, column: Number) -> None:
    """A face-up card goes to another column, with the run on it. A card that it uncovers is turned up."""
    require(goes_on(card, column), ~columns[column].has(card), heads_run(columns, card, fits))
    source = column_of(columns, card)
    source.down_to(card).move_to(columns[column])
    turn_up(source)


@game.may(card=talon.waste.top(1), verb="home")
def home_from_waste(card: Card) -> None:
    """The waste's top card goes to its foundation."""
    require(foundation.takes(card))
    card.move_to(foundation.cards)


@game.may(card=talon.waste.top(1), column=columns.copies, verb="build")
def build_from_waste(card: Card, column: Number) -> None:
    """The waste's top card goes to a column."""
    require(goes_on(card, column))
    card.move_to(columns[column])


@game.may(card=foundation.cards, column=columns.copies, verb="build")
def worry_back(card: Card, column: Number) -> None:
    """A foundation's top card comes back to a column."""
    require(coming_back == "yes", goes_on(card, column))
    require(~foundation.cards.any(lambda other: (other.suit == card.suit) & (other.rank > card.rank)))
    card.move_to(columns[column])


talon.add_turning(then=[home_from_waste, build_from_waste])
add_endings(game, foundation.cards.size == game.deck.size)


@game.always()
def face_up_cards_are_runs() -> Condition:
    """In each column, the face-up cards are one run."""
    return face_up(columns).all(lambda card: heads_run(columns, card, fits))


def is_spare(card: Card) -> Condition:
    """Whether whatever could be built on it could go to the foundations instead."""
    in_any_suit = (building == "any-suit") & foundation.has_all_below(card.rank - 1)
    return ((building == "alternate") & foundation.spares(card)) | in_any_suit | (building == "same-suit")


@game.pruning.safe(home)
def spare_cards_go_home(card: Card) -> Condition:
    """A column's card that no other will need to be built on can go to its foundation at once."""
    return is_spare(card)


@game.pruning.safe(home_from_waste)
def spare_waste_goes_home(card: Card) -> Condition:
    """So can the waste's, if that puts no other card out of reach."""
    return is_spare(card) & talon.can_spare_top


@game.pruning.needless(worry_back)
def spare_cards_stay_home(card: Card) -> Condition:
    """Such a card need not come back."""
    return is_spare(card)


def is_built_on(below: Card) -> Condition:
    return below.exists & ~below.is_face_down


@game.pruning.needless(build)
def runs_stay_whole(card: Card) -> Condition:
    """A run is split only to free a card for its foundation."""
    below = under(columns, card)
    return is_built_on(below) & ~foundation.takes(below)


@game.pruning.only_before(build, then=[home])
def freed_cards_go_home(card: Card) -> Condition:
    """That can wait until the freed card goes there."""
    return is_built_on(under(columns, card))


@game.pruning.key()
def runs_are_alike() -> list[object]:
    """It does not matter on which of two fitting cards a run lies, since it can change over when one is wanted."""
    unplayed = columns.together.where(lambda card: card.is_face_down).plus(talon.cards)
    return [foundation.cards, unplayed, bottoms(columns), *talon.place]


add_relaxed_game(game, columns, foundation, building, filling)


@game.distance()
def cards_to_uncover(player: object) -> Number:
    """Face-down cards count most."""
    return 4 * columns.together.count(lambda card: card.is_face_down) + 2 * talon.cards.size + foundation.rest.size
