"""Golf, a traditional solitaire."""

from cardproof.models.language import Card, Condition, Game, Number, Numbers, can, house_rule, require

game = Game("golf", "Golf", players=1, size=5)
foundation, played, stock = game.slot("foundation"), game.heap("played"), game.stock("stock")
columns = game.pile("column", copies=7, bottom_first=True)
game.deal(game.size, to=columns)
game.deal(1, to=foundation)
COLUMNS = Numbers(1, 7)

wrap = game.open_point(
    "wrap-around", "Are king and ace neighbours?", {"no": "they are not", "yes": house_rule("they are")}
)


def fits(card: Card) -> Condition:
    apart = abs(card.rank - foundation.rank)
    return (apart == 1) | ((wrap == "yes") & (apart == 12))


@game.may(column=COLUMNS)
def play(column: Number) -> None:
    """A column's top card goes on the foundation if it is one rank above or below. A queen may go on a king."""
    require(fits(columns[column].first))
    foundation.move_to(played)
    columns[column].first.move_to(foundation)


@game.may(card=stock.top)
def turn(card: Card) -> None:
    """At any time, the stock's next card can be turned onto the foundation."""
    foundation.move_to(played)
    card.move_to(foundation)


@game.must()
def win() -> None:
    """The game is won when every column is empty."""
    require(COLUMNS.all(lambda column: columns[column].empty))
    game.win()


@game.may()
def resign() -> None:
    """With no stock and no card to play, it is lost."""
    require(stock.empty, ~can(play))
    game.lose()
