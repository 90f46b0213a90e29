"""The moves of FreeCell and its family, in which every card lies face up from the start."""

from collections.abc import Callable

from cardproof.models.language import Card, Condition, Game, Number, either, lookup, require

from ._tableau import Fits, Foundation, add_endings, column_of, heads_run, is_king, numbers_point, spaces, tops


class OpenSolitaire:
    """The zones, and then with `add_rules` the moves. A game with no `cells` has no zone for them."""

    def __init__(self, game: Game, *, columns: int, cells: Number | int | None = None) -> None:
        self.game, self._cell_count = game, cells
        self.columns = game.pile("column", copies=columns, bottom_first=True, interchangeable=True)
        if cells is not None:
            self.cells = game.heap("cells")
        self.foundation = Foundation(game)

    def add_rules(
        self, fits: Fits, is_spare: Callable[[Card], Condition], *, kings_only: bool = False, runs: bool = False
    ) -> None:
        """A card `is_spare` if no other will need to be built on it. With `runs`, several cards can move as one."""
        game, columns, foundation, cell_count = self.game, self.columns, self.foundation, self._cell_count

        def goes_on(card: Card, column: Number) -> Condition:
            is_space = columns[column].empty
            return fits(card, columns[column].first) | (is_space & is_king(game, card) if kings_only else is_space)

        def can_carry(card: Card, column: Number) -> Condition:
            """As many as could be moved one by one, by way of the free cells and the other empty columns."""
            assert cell_count is not None
            other_spaces = spaces(columns) - either(columns[column].empty, 1, 0)
            doubling: Number = lookup(other_spaces, {k: 2**k for k in range(8)})
            return column_of(columns, card).depth_of(card) < (cell_count - self.cells.size + 1) * doubling

        @game.may(card=tops(columns))
        def home(card: Card) -> None:
            """A column's top card goes to its foundation."""
            require(foundation.takes(card))
            card.move_to(foundation.cards)

        @game.may(card=columns.together if runs else tops(columns), column=columns.copies)
        def build(card: Card, column: Number) -> None:
            """A card goes from one column to another on which it fits, with any run that is built on it."""
            require(goes_on(card, column), ~columns[column].has(card))
            if runs:
                require(can_carry(card, column), heads_run(columns, card, fits))
                column_of(columns, card).down_to(card).move_to(columns[column])
            else:
                card.move_to(columns[column])

        to_foundation = [home]
        if cell_count is not None:

            @game.may(card=self.cells, verb="home")
            def home_from_cell(card: Card) -> None:
                """A cell's card goes to its foundation."""
                require(foundation.takes(card))
                card.move_to(foundation.cards)

            @game.may(card=self.cells, column=columns.copies, verb="build")
            def build_from_cell(card: Card, column: Number) -> None:
                """A cell's card goes to a column on which it fits."""
                require(goes_on(card, column))
                card.move_to(columns[column])

            @game.may(card=tops(columns))
            def park(card: Card) -> None:
                """A column's top card goes to a free cell."""
                require(self.cells.size < cell_count)
                card.move_to(self.cells)

            to_foundation.append(home_from_cell)

        add_endings(game, foundation.cards.size == game.deck.size)

        @game.pruning.safe(*to_foundation)
        def spare_cards_go_home(card: Card) -> Condition:
            """A card that no other will need to be built on can go to its foundation at once."""
            return is_spare(card)

    def spare_in_alternating_colours(self, card: Card) -> Condition:
        return self.foundation.spares(card) | self.foundation.has_other_colour_below(card, card.rank)

    def spare_in_any_suit(self, card: Card) -> Condition:
        return self.foundation.has_all_below(card.rank - 1)

    def spare_in_suit(self, card: Card) -> Condition:
        """The only card that could be built on it is on the foundation before it."""
        return self.foundation.takes(card)


def cells_point(game: Game) -> Number:
    return numbers_point(game, "cells", "How many free cells are there?", [4, 3, 2, 1, 0])
