"""A stock that is turned onto a waste, as in Klondike and Canfield."""

from collections.abc import Sequence

from cardproof.models.language import Condition, Game, Number, either, otherwise, require, when
from cardproof.models.language.lowering import RuleName

from ._tableau import UNLIMITED


class Talon:
    """The stock and the waste. A turn moves `draw` cards, and `redeals` says how often the waste can be turned over."""

    def __init__(self, game: Game, draw: Number, redeals: Number | None = None) -> None:
        self._game, self._draw, self._most_redeals = game, draw, redeals
        self.stock, self.waste = game.pile("stock", seen_by="nobody"), game.pile("waste", bottom_first=True)
        game.stock("undealt")
        self._redeals = None if redeals is None else game.counter("redeals", 3)
        self.cards = self.stock.plus(self.waste)

    def add_turning(self, then: Sequence[RuleName]) -> None:
        """`then` are the rules that play the waste's top card."""
        game, stock, waste, made, most = self._game, self.stock, self.waste, self._redeals, self._most_redeals

        @game.may()
        def turn() -> None:
            """The stock's next cards go to the waste, one by one. With no stock, the waste is turned over."""
            require(~self.cards.empty)
            if made is not None and most is not None:
                require(~stock.empty | (most == UNLIMITED) | (made < most))
                with when(stock.empty & (most != UNLIMITED)):
                    made.add(1)
            with when(stock.empty):
                waste.turn_onto(stock)
            with otherwise():
                stock.top(self._draw).turn_onto(waste)

        @game.pruning.only_before(turn, then=then)
        def turning_can_wait() -> bool:
            """The stock is turned only to reach a card that is then played."""
            return True

    @property
    def _goes_round(self) -> Condition | bool:
        return self._most_redeals is None or self._most_redeals == UNLIMITED

    @property
    def can_spare_top(self) -> Condition:
        """Whether turning still reaches every other card that it did, once the waste's top card is gone."""
        return (self._draw == 1) | self.stock.empty

    @property
    def place(self) -> list[Number]:
        """How far the stock is turned. With no limit, the places that each pass comes by are all as good."""
        is_whole_turns = self._draw == 1
        for draw in range(2, 8):
            is_whole_turns |= (self._draw == draw) & (self.waste.size % draw == 0)
        place = either((is_whole_turns | self.stock.empty) & self._goes_round, 0, self.waste.size)
        return [place] if self._redeals is None else [place, self._redeals + 0]
