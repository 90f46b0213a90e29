"""A small FreeCell with uneven columns: piles that grow, and rules that choose two numbers."""

from cardproof.models.language import Game, Numbers, require

game = Game("cells", players=1, size=3)
columns, cell, home = game.pile("column", copies=3, bottom_first=True), game.slot("cell"), game.heap("home")
game.deal([game.size + 1, game.size, game.size], to=columns)
COLUMNS = Numbers(1, 3)


def is_next(card):
    return home.count(lambda other: other.suit == card.suit) + 1 == card.rank


def fits(card, column):
    return columns[column].empty | (columns[column].first.rank == card.rank + 1)


@game.must()
def win():
    """All cards are home."""
    require(cell.empty, COLUMNS.all(lambda column: columns[column].empty))
    game.win()


@game.may(column=COLUMNS)
def up(column):
    """Each suit goes home in order."""
    require(is_next(columns[column].first))
    columns[column].first.move_to(home)


@game.may(source=COLUMNS, target=COLUMNS)
def move(source, target):
    """A card goes on the next higher one, or in an empty column."""
    require(source != target, ~columns[source].empty, fits(columns[source].first, target))
    columns[source].first.move_to(columns[target])


@game.may(column=COLUMNS)
def park(column):
    """The cell holds any one card."""
    require(cell.empty, ~columns[column].empty)
    columns[column].first.move_to(cell)


@game.may(column=COLUMNS)
def unpark(column):
    """It leaves the cell as it would a column."""
    require(cell.exists, fits(cell, column))
    cell.move_to(columns[column])


@game.always()
def first_column_is_tallest():
    """True of the deal alone."""
    require(home.empty, cell.empty, columns[2].size == game.size, columns[3].size == game.size)
    return columns[1].size == game.size + 1
