"""The memory that the general kernels work in, and typed calls of their entry points."""

import ctypes
import threading
from collections.abc import Callable

from ....models import Move, Position, State, apply_move
from ....models.cards import mask_of
from ....models.errors import IllegalMove, InternalError
from ...native import Library, load_kernels
from ..fewest_draws.workspace import NO_BUDGET, reserve
from ..rules import Rules
from . import kernels as general
from .kernels import layout

_SETTLE = {"draw-first": layout.DRAW_FIRST, "net": layout.NET, "bite-first": layout.BITE_FIRST}
_loading = threading.Lock()
_library: Library | None = None


def general_library(on_compile: Callable[[], None] | None = None) -> Library:
    """The kernels, loaded once a process."""
    global _library
    with _loading:
        if _library is None:
            _library = load_kernels(general, on_compile)
        return _library


class MovesWorkspace:
    """One thread's search memory. Calls release the GIL; `stop` is the only one for other threads."""

    def __init__(self, memory: int) -> None:
        self.words = reserve(memory)
        index_size = 1 << (len(self.words) // 6).bit_length() - 1
        self.words[layout.MOST_NODES] = index_size // 2
        self.words[layout.NODES_AT] = layout.INDEX + index_size
        self.words[layout.NODES_END] = len(self.words)

    def __getitem__(self, field: int) -> int:
        return int(self.words[field])

    def set_position(self, position: Position, rules: Rules, steps: int = NO_BUDGET) -> None:
        """Load a position that the rules have accepted, with its stock in order."""
        position, words, self._rules = rules.for_kernels(position), self.words, rules
        assert not isinstance(position.stock, int)
        words[layout.BUDGET] = min(steps, NO_BUDGET)
        words[layout.SETTLE] = _SETTLE[rules.settle]
        words[layout.EARLY_SWAP] = rules.early_swap
        words[layout.FEED_BEFORE_DRAW] = rules.feed_before_draw
        words[layout.MOST_DRAWS] = rules.losing_draws(len(position.stock)) - 1
        words[layout.SIZE] = len(position.row)
        words[layout.FIRST_HAND] = mask_of(position.hand)
        words[layout.FIRST_MONSTER] = layout.NO_MONSTER if position.monster is None else position.monster
        words[layout.BEST_LENGTH] = 0
        for slot, card in enumerate(position.row):
            words[layout.FIRST_ROW + slot] = card
        for number in range(len(position.stock) + 2):
            words[layout.TOP + number] = mask_of(position.stock[:number])

    def stop(self) -> None:
        self.words[layout.STOP] = 1

    def resume(self) -> None:
        self.words[layout.STOP] = 0

    def fewest_draws(self) -> None:
        self._call("fewest_draws")

    def fewest_moves(self, to_beat: int | None) -> None:
        self.words[layout.BEST] = layout.NEVER if to_beat is None else to_beat
        self._call("fewest_moves")

    def best_line(self, state: State) -> tuple[Move, ...]:
        """The line from `state`, with cards chosen for its discards and redraws: those that it never plays."""
        words = [self[layout.BEST_LINE + index] for index in reversed(range(self[layout.BEST_LENGTH]))]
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
            if verb == layout.CROWN:
                make("replace" if state.zone("monster") else "monster", real(first))
            elif verb == layout.REDRAW:
                make("redraw", *[card for card in state.zone("hand") if card not in needed][:first])
            elif verb != layout.PAY:
                make("swap", real(first), real(second))
        return tuple(line)

    def _call(self, name: str) -> None:
        ctypes.CFUNCTYPE(None, ctypes.c_void_p)(general_library().address(name))(self.words)
