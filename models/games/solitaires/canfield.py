"""Canfield, named for Richard Canfield: a reserve of thirteen, and foundations that start from a dealt rank."""

from cardproof.models.games.solitaires._tableau import (
    add_endings,
    bottoms,
    column_of,
    heads_run,
    numbers_point,
    tops,
    under,
)
from cardproof.models.games.solitaires._talon import Talon
from cardproof.models.language import Card, Condition, Game, Number, either, require

game = Game("canfield", "Canfield", players=1, size=13)
reserve = game.pile("reserve", bottom_first=True)
columns = game.pile("column", copies=4, bottom_first=True, interchangeable=True)
base, foundation = game.slot("base"), game.heap("foundation")
talon = Talon(game, numbers_point(game, "draw", "How many cards does a turn of the stock move?", [3, 1]))
game.deal(game.size, to=reserve)
game.deal(1, to=base)
game.deal(1, to=columns)
game.deal_rest(to=talon.stock)
rest = game.deck.without(foundation, base)
KING = game.deck.greatest(lambda card: card.rank)


def is_below(card: Card, rank: Number) -> Condition:
    """The ranks go up from that of the base, and round from the king to the ace."""
    from_base = card.rank >= base.rank
    return (from_base & (card.rank < rank)) | ((rank < base.rank) & (from_base | (card.rank < rank)))


def next_below(rank: Number) -> Number:
    """There is nothing below the base's."""
    return either(rank == base.rank, rank, either(rank == 1, KING, rank - 1))


def goes_home(card: Card) -> Condition:
    return ~rest.any(lambda other: (other.suit == card.suit) & is_below(other, card.rank))


def fits(card: Card, onto: Card) -> Condition:
    return (card.rank == next_below(onto.rank)) & (onto.rank != base.rank) & (card.colour != onto.colour)


def goes_on(card: Card, column: Number) -> Condition:
    return fits(card, columns[column].first) | columns[column].empty


@game.must()
def fill_space() -> None:
    """An empty column takes the reserve's top card at once."""
    require(~reserve.empty, columns.copies.count(lambda column: columns[column].empty) == 1)
    reserve.first.move_to(columns[columns.copies.the(lambda column: columns[column].empty)])


@game.may(card=tops(columns))
def home(card: Card) -> None:
    """A column's top card goes to its foundation."""
    require(goes_home(card))
    card.move_to(foundation)


@game.may(card=columns.together, column=columns.copies)
def build(card: Card, column: Number) -> None:
    """A card goes onto the next higher of the other colour, or to a space, with the run on it."""
    require(goes_on(card, column), ~columns[column].has(card), heads_run(columns, card, fits))
    column_of(columns, card).down_to(card).move_to(columns[column])


@game.may(card=reserve.top(1), verb="home")
def home_from_reserve(card: Card) -> None:
    """The reserve's top card goes to its foundation."""
    require(goes_home(card))
    reserve.first.move_to(foundation)


@game.may(card=reserve.top(1), column=columns.copies, verb="build")
def build_from_reserve(card: Card, column: Number) -> None:
    """The reserve's top card goes to a column."""
    require(goes_on(card, column))
    reserve.first.move_to(columns[column])


@game.may(card=talon.waste.top(1), verb="home")
def home_from_waste(card: Card) -> None:
    """The waste's top card goes to its foundation."""
    require(goes_home(card))
    card.move_to(foundation)


@game.may(card=talon.waste.top(1), column=columns.copies, verb="build")
def build_from_waste(card: Card, column: Number) -> None:
    """The waste's top card goes to a column."""
    require(goes_on(card, column))
    card.move_to(columns[column])


talon.add_turning(then=[home_from_waste, build_from_waste])
add_endings(game, rest.empty)


@game.always()
def columns_are_runs() -> Condition:
    """Each column is one run."""
    return bottoms(columns).all(lambda card: heads_run(columns, card, fits))


def is_spare(card: Card) -> Condition:
    """Whether whatever could be built on it could go to the foundations instead."""
    below = next_below(card.rank)
    wanted = rest.any(lambda other: (other.colour != card.colour) & is_below(other, card.rank))
    cannot_go = rest.any(
        lambda other: ((other.colour != card.colour) & is_below(other, below)) | is_below(other, next_below(below))
    )
    return ~(wanted & cannot_go)


@game.pruning.safe(home, home_from_reserve)
def spare_cards_go_home(card: Card) -> Condition:
    """A card that no other will need to be built on can go to its foundation at once."""
    return is_spare(card)


@game.pruning.safe(home_from_waste)
def spare_waste_goes_home(card: Card) -> Condition:
    """So can the waste's, if that puts no other card out of reach."""
    return is_spare(card) & talon.can_spare_top


@game.pruning.needless(build)
def runs_stay_whole(card: Card) -> Condition:
    """A run is split only to free a card for its foundation."""
    return under(columns, card).exists & ~goes_home(under(columns, card))


@game.pruning.only_before(build, then=[home])
def freed_cards_go_home(card: Card) -> Condition:
    """That can wait until the freed card goes there."""
    return under(columns, card).exists


@game.pruning.key()
def runs_are_alike() -> list[object]:
    """It does not matter on which of two fitting cards a run lies, since it can change over when one is wanted."""
    return [foundation, talon.cards.plus(reserve), bottoms(columns), *talon.place]


@game.distance()
def cards_to_play(player: object) -> Number:
    """The reserve counts most."""
    return 5 * reserve.size + 2 * talon.cards.size + rest.size
