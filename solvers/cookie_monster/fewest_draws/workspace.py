"""The Python side of the search for the fewest draws: it loads a deal, calls the kernels and reads their line."""

import ctypes
from typing import Any

from ....models import Card, Deal, InternalError, Move, Position
from ....models.cards import cards_in, mask_of
from ...native.loader import Kernels
from ..kernels.search import NO_BUDGET
from ..memory import WORDS_A_MEGABYTE, power_of_two_within, reserve, reserve_table
from .kernels import layout, numbered, par, referee
from .kernels.nodes import NODE_WORDS

DRAWS_KERNELS = Kernels(par.find_par, par.shorten, par.most_food, numbered.solve_range, referee.draws_to_win)
WIN_KERNELS = Kernels(numbered.decide_range)
# About the size of the struct. It is fixed, since the number of nodes that fit can change what a census decides.
_STRUCT_WORDS = 10295
_VERBS = {
    layout.FIRST_MONSTER: "monster",
    layout.REPLACE: "replace",
    layout.REDRAW: "redraw",
    layout.DISCARD: "discard",
}


class DrawsWorkspace(layout.DrawsSearch):
    """One thread's search, in at most `memory` megabytes. Another thread may only set `stop`."""

    def __init__(self, memory: int, steps: int = NO_BUDGET) -> None:
        self.budget = min(steps, NO_BUDGET)
        # The memo gets up to a sixth of the memory. The hash table is at most half full, so a node needs two slots.
        words = memory * WORDS_A_MEGABYTE - _STRUCT_WORDS
        self.memo_entries = power_of_two_within(words // 6 // layout.MEMO_WORDS)
        self.memo = memo = reserve(int, self.memo_entries * layout.MEMO_WORDS, memory)
        words -= self.memo_entries * layout.MEMO_WORDS
        slots = power_of_two_within(min(words // 3, 1 << 31))
        self.max_nodes = nodes = min(slots // 2, (words - slots) // NODE_WORDS - 1)
        self._arrays: list[Any] = [memo, *reserve_table(self.table, (nodes + 1) * NODE_WORDS, slots, nodes, memory)]

    def claim_memory(self) -> None:
        """Touches every page now, so that the process does not grow with the hardest deal met so far."""
        for array in self._arrays:
            ctypes.memset(array, 0, ctypes.sizeof(array))

    def set_deal(self, deal: Deal) -> None:
        """Loads a deal that the rules have accepted."""
        cards = (*deal["row"], *deal["hand"], *deal["stock"])
        self.size, self.stock_size, self.cards[: len(cards)] = len(deal["row"]), len(deal["stock"]), cards

    def set_position(self, position: Position, last_card_is_safe: bool) -> int:
        """Loads a position as a deal. Returns how many moves of a line, each with a draw, come before the position.

        The kernels only know deals. So the monster goes back to the hand, as the only possible first monster, and a
        hand card goes back on top of the stock. The forced first move then gives the position.
        """
        row, hand, stock, monster = position.row, position.hand, position.stock, position.monster
        assert not isinstance(stock, int)
        if monster is not None:
            hand, stock = (monster, *hand[1:]), (hand[0], *stock)
        self.set_deal(Deal({"row": row, "hand": hand[: len(row)], "stock": stock}))
        self.stock_size += last_card_is_safe  # a dummy card at the bottom, which no win draws
        self.barred = 0 if monster is None else mask_of(hand[1:])
        self.surplus = mask_of(hand[len(row) :])
        return int(monster is not None)

    def find_par(self) -> None:
        DRAWS_KERNELS.run(par.find_par, self)

    def shorten(self, steps: int) -> None:
        DRAWS_KERNELS.run(par.shorten, self, steps)

    def most_food(self, draws: int) -> int | None:
        most = DRAWS_KERNELS.run(par.most_food, self, draws)
        return most if most >= 0 else None

    def solve_range(self, first: int, deals: int) -> memoryview:
        """Each deal's `draws << 8 | bound`, from number `first` on. Shorter than `deals` only if stopped."""
        scores: Any = (ctypes.c_uint32 * deals)()
        done = DRAWS_KERNELS.run(numbered.solve_range, self, first, deals, scores)
        self._check_done(first, deals, done)
        return memoryview(scores)[:done]

    def decide_range(self, first: int, deals: int) -> memoryview:
        """As `solve_range`, but any win will do. Each deal's byte is `WINNABLE`, `UNWINNABLE` or `UNKNOWN`."""
        verdicts: Any = (ctypes.c_uint8 * deals)()
        self.any_win = 1
        done = WIN_KERNELS.run(numbered.decide_range, self, first, deals, verdicts)
        self.any_win = 0
        self._check_done(first, deals, done)
        return memoryview(verdicts)[:done]

    def _check_done(self, first: int, deals: int, done: int) -> None:
        if done < deals and not self.stop:
            raise InternalError(f"the native checker refuses the solver's line for deal {first + done}")

    def draws_to_win(self) -> int | None:
        """The native checker's score for the best line. None unless that line is legal and wins."""
        draws = DRAWS_KERNELS.run(referee.draws_to_win, self)
        return draws if draws > 0 else None

    def line_found(self) -> tuple[Move, ...]:
        return tuple(map(_decode, self.best_line[: self.best_length]))


def _decode(move: int) -> Move:
    verb, cards = divmod(move, 1 << layout.VERB_SHIFT)
    if verb == layout.SWAP:
        return Move("swap", tuple(map(Card, divmod(cards, 256))))
    return Move(_VERBS[verb], tuple(cards_in(cards)))
