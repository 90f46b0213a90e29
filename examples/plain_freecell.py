"""FreeCell as it might first be written: one card moves at a time, and the solver is given no advice."""

from cardproof.models.language import Card, Condition, Game, Number, Numbers, require

game = Game("plain-freecell", "Plain FreeCell", players=1)
columns = game.pile("column", copies=8, bottom_first=True)
cells, foundations = game.slot("cell", copies=4), game.pile("foundation", copies=4, bottom_first=True)
game.deal_rest(to=columns)
COLUMNS, CELLS = Numbers(1, 8), Numbers(1, 4)


def goes_home(card: Card) -> Condition:
    return card.rank == foundations[card.suit + 1].size + 1


def fits(card: Card, column: Number) -> Condition:
    top = columns[column].first
    return card.exists & (columns[column].empty | ((card.rank == top.rank - 1) & (card.colour != top.colour)))


@game.may(column=COLUMNS)
def home(column: Number) -> None:
    """A column's top card goes to its foundation."""
    card = columns[column].first
    require(goes_home(card))
    card.move_to(foundations[card.suit + 1])


@game.may(cell=CELLS)
def home_from_cell(cell: Number) -> None:
    """So does a cell's card."""
    require(goes_home(cells[cell]))
    cells[cell].move_to(foundations[cells[cell].suit + 1])


@game.may(source=COLUMNS, target=COLUMNS)
def move(source: Number, target: Number) -> None:
    """A column's top card goes on the next higher card of the other colour, or into an empty column."""
    require(source != target, fits(columns[source].first, target))
    columns[source].first.move_to(columns[target])


@game.may(cell=CELLS, target=COLUMNS)
def move_from_cell(cell: Number, target: Number) -> None:
    """So does a cell's card."""
    require(fits(cells[cell], target))
    cells[cell].move_to(columns[target])


@game.may(column=COLUMNS, cell=CELLS)
def park(column: Number, cell: Number) -> None:
    """A column's top card goes to an empty cell."""
    require(~columns[column].empty, cells[cell].empty)
    columns[column].first.move_to(cells[cell])


@game.must()
def win() -> None:
    """The game is won when the columns and the cells are empty."""
    require(COLUMNS.all(lambda column: columns[column].empty), CELLS.all(lambda cell: cells[cell].empty))
    game.win()


@game.may()
def resign() -> None:
    """The player can always give up."""
    game.lose()
