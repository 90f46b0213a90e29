"""Black Hole, a solitaire invented by David Parlett."""

from cardproof.models.language import Card, Condition, Game, Number, Numbers, can, require

game = Game("black-hole", "Black Hole", players=1, size=3)
foundation, played = game.slot("foundation"), game.heap("played")
columns = game.pile("column", copies=17, bottom_first=True)
game.deal(1, to=foundation)
game.deal(game.size, to=columns)
COLUMNS = Numbers(1, 17)


def fits(card: Card) -> Condition:
    return abs(card.rank - foundation.rank).one_of(1, 12)


@game.may(column=COLUMNS)
def play(column: Number) -> None:
    """A column's top card goes on the foundation if it is one rank above or below. King and ace are neighbours."""
    require(fits(columns[column].first))
    foundation.move_to(played)
    columns[column].first.move_to(foundation)


@game.must()
def win() -> None:
    """The game is won when every column is empty."""
    require(COLUMNS.all(lambda column: columns[column].empty))
    game.win()


@game.may()
def resign() -> None:
    """With no card to play, it is lost."""
    require(~can(play))
    game.lose()
