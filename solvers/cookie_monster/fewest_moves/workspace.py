"""The Python side of the search for the fewest moves: it loads a position, calls the kernels and reads their line."""

from ....models import IllegalMove, InternalError, Move, Position, State, apply_move
from ....models.cards import mask_of
from ...native.loader import Kernels
from ...search.hash_table import MOST_SLOTS
from ..kernels.masks import NO_MONSTER
from ..kernels.search import NO_BUDGET
from ..memory import WORDS_A_MEGABYTE, power_of_two_within, reserve_table
from ..rules import Rules
from .kernels import goals, layout
from .kernels.store import FIRST_NODE

MOVES_KERNELS = Kernels(goals.fewest_draws, goals.fewest_moves)
_SETTLE = {"draw-first": layout.DRAW_FIRST, "net": layout.NET, "bite-first": layout.BITE_FIRST}
# About the size of the struct. It is fixed, since the number of nodes that fit can change what a census decides.
_STRUCT_WORDS = 6254


class MovesWorkspace(layout.MovesSearch):
    """One thread's search, in at most `memory` megabytes. Another thread may only set `stop`."""

    def __init__(self, memory: int) -> None:
        words = memory * WORDS_A_MEGABYTE
        slots = power_of_two_within(min(words // 6, 1 << 31))
        self.max_nodes = slots // 2
        words += FIRST_NODE - _STRUCT_WORDS - slots
        # A slot must be able to hold the offset of any node.
        self.nodes_end = min(words, MOST_SLOTS)
        reserve_table(self.table, words, slots, self.nodes_end, memory)

    def set_position(self, position: Position, rules: Rules, steps: int = NO_BUDGET) -> None:
        """Loads a position that the rules have accepted, with its stock in order."""
        position, self._rules = rules.for_kernels(position), rules
        assert not isinstance(position.stock, int)
        self.budget, self.best_length = min(steps, NO_BUDGET), 0
        self.settle = _SETTLE[rules.settle]
        self.early_swap, self.feed_before_draw = rules.early_swap, rules.feed_before_draw
        self.most_draws = rules.losing_draws(len(position.stock)) - 1
        self.size, self.first_hand = len(position.row), mask_of(position.hand)
        self.first_row[: self.size] = position.row
        self.first_monster = NO_MONSTER if position.monster is None else position.monster
        for number in range(len(position.stock) + 2):
            self.top[number] = mask_of(position.stock[:number])

    def fewest_draws(self) -> None:
        MOVES_KERNELS.run(goals.fewest_draws, self)

    def fewest_moves(self, to_beat: int | None) -> None:
        self.best = layout.NEVER if to_beat is None else to_beat
        MOVES_KERNELS.run(goals.fewest_moves, self)

    def line_found(self, state: State) -> tuple[Move, ...]:
        """The line from `state`, with cards chosen for its discards and redraws: those that it never plays."""
        words = reversed(self.best_line[: self.best_length])
        steps = [(word >> 16, word >> 8 & 255, word & 255) for word in words]
        real, line = self._rules.real_card, list[Move]()

        def make(verb: str, *cards: int) -> None:
            nonlocal state
            line.append(Move(verb, cards))
            try:
                state = apply_move(state, line[-1])
            except IllegalMove as error:
                raise InternalError(f"the interpreter refuses the solver's line ({error})") from error

        for index, (verb, first, second) in enumerate(steps):
            needed = {real(card) for kind, card, _ in steps[index:] if kind not in (layout.REDRAW, layout.PAY)}
            if verb != layout.FEED and (owed := state.counter("owed")):
                make("discard", *[card for card in state.zone("hand") if card not in needed][:owed])
            if verb == layout.NEW_MONSTER:
                make("replace" if state.zone("monster") else "monster", real(first))
            elif verb == layout.REDRAW:
                make("redraw", *[card for card in state.zone("hand") if card not in needed][:first])
            elif verb != layout.PAY:
                make("swap", real(first), real(second))
        return tuple(line)
