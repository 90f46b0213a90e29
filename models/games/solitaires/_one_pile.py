"""The moves of Golf and Black Hole, in which the columns are cleared onto one foundation."""

from collections.abc import Callable

from cardproof.models.language import Card, Condition, Game, Number, require
from cardproof.models.language.lowering import RuleName
from cardproof.models.language.zones import Heap, Pile, Slot


def add_rules(game: Game, columns: Pile, foundation: Slot, played: Heap, fits: Callable[[Card], Condition]) -> RuleName:
    """Gives the rule that plays a card."""

    @game.may(column=columns.copies)
    def play(column: Number) -> None:
        """A column's top card goes on the foundation if it is one rank above or below the card there."""
        require(fits(columns[column].first))
        foundation.move_to(played)
        columns[column].first.move_to(foundation)

    @game.must()
    def win() -> None:
        """The game is won when every column is empty."""
        require(columns.together.empty)
        game.win()

    @game.may()
    def resign() -> None:
        """The player can always give up."""
        game.lose()

    return play
