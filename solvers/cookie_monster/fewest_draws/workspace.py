"""The memory that the kernels work in, and typed calls of their entry points."""

import ctypes
import mmap
import threading
from array import array
from collections.abc import Callable
from contextlib import suppress

from ....models.cards import Card, cards_in, mask_of
from ....models.cookie_monster.position import Position
from ....models.deal import Deal
from ....models.errors import InputError, InternalError
from ....models.move import Move
from ...native import Library, load_kernels
from . import kernels
from .kernels import layout

NO_BUDGET = 1 << 60
_WORD_BYTES = 8
_VERBS = {
    layout.FIRST_MONSTER: "monster",
    layout.REPLACE: "replace",
    layout.REDRAW: "redraw",
    layout.DISCARD: "discard",
}

_loading = threading.Lock()
_library: Library | None = None


def library(on_compile: Callable[[], None] | None = None) -> Library:
    """The kernels, loaded once a process."""
    global _library
    with _loading:
        if _library is None:
            _library = load_kernels(kernels, on_compile)
        return _library


def reserve(memory: int) -> "ctypes.Array[ctypes.c_int64]":
    """That many megabytes of zeroed words; the system supplies each page when it is first used."""
    try:
        pages = mmap.mmap(-1, memory << 20, access=mmap.ACCESS_COPY)
    except (OSError, OverflowError) as error:
        raise InputError(f"this machine can't set aside {memory} MB of memory; ask for less") from error
    # Large pages make the tables quicker to reach, where the system offers them.
    if hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return (ctypes.c_int64 * (len(pages) // _WORD_BYTES)).from_buffer(pages)


class DrawsWorkspace:
    """One thread's search memory. Calls release the GIL; `stop` is the only one for other threads."""

    def __init__(self, memory: int, steps: int = NO_BUDGET) -> None:
        """Reserve at most `memory` megabytes."""
        words = (memory << 20) // _WORD_BYTES - layout.MEMO
        entries = _power_of_two_within(words // 6 // layout.MEMO_WORDS)
        words -= entries * layout.MEMO_WORDS
        # The index is at most half full, so a node takes its own words and two of the index.
        index_size = _power_of_two_within(min(words // 3, 1 << 31))
        nodes = min(index_size // 2, (words - index_size) // layout.NODE_WORDS - 1)
        self.words = reserve(memory)
        self.words[layout.BUDGET] = min(steps, NO_BUDGET)
        self.words[layout.MEMO_ENTRIES] = entries
        self.words[layout.MAX_NODES] = nodes
        self.words[layout.INDEX_AT] = layout.MEMO + entries * layout.MEMO_WORDS
        self.words[layout.NODES_AT] = self.words[layout.INDEX_AT] + index_size

    def __getitem__(self, field: int) -> int:
        return int(self.words[field])

    def claim_memory(self) -> None:
        """Use every page now, so that the process does not grow with the hardest deal met so far."""
        start = layout.MEMO * _WORD_BYTES
        ctypes.memset(ctypes.addressof(self.words) + start, 0, ctypes.sizeof(self.words) - start)

    def set_deal(self, deal: Deal) -> None:
        """Load a deal that the rules have accepted."""
        self.set_size(len(deal["row"]), len(deal["stock"]))
        for index, card in enumerate((*deal["row"], *deal["hand"], *deal["stock"])):
            self.words[layout.CARDS + index] = card

    def set_position(self, position: Position, last_card_is_safe: bool) -> int:
        """Load a position as a deal. Returns how many moves and draws of a line come before the position.

        Its monster goes back to the hand as the only possible first one, and a hand card back on top of the stock.
        A last card that may be drawn has a blank one below it, which no win draws.
        """
        row, hand, stock, monster = position.row, position.hand, position.stock, position.monster
        assert not isinstance(stock, int)
        if monster is not None:
            hand, stock = (monster, *hand[1:]), (hand[0], *stock)
        self.set_deal(Deal({"row": row, "hand": hand[: len(row)], "stock": stock}))
        self.words[layout.STOCK_SIZE] += last_card_is_safe
        self.words[layout.BARRED] = 0 if monster is None else mask_of(hand[1:])
        self.words[layout.SURPLUS] = mask_of(hand[len(row) :])
        return int(monster is not None)

    def set_size(self, size: int, stock_size: int) -> None:
        self.words[layout.SIZE] = size
        self.words[layout.STOCK_SIZE] = stock_size

    def stop(self) -> None:
        self.words[layout.STOP] = 1

    def resume(self) -> None:
        self.words[layout.STOP] = 0

    def settle(self) -> None:
        self._call("settle", None)

    def shorten(self, steps: int) -> None:
        self._call("shorten", None, steps)

    def most_food(self, draws: int) -> int | None:
        most = int(self._call("most_food", ctypes.c_int64, draws) or 0)
        return most if most >= 0 else None

    def tally(self, first: int, deals: int) -> "array[int]":
        """Each deal's `draws << 8 | bound`, from number `first` on. Shorter than `deals` only if stopped."""
        scores = array("I", [0]) * deals
        done = self._call("tally", ctypes.c_int64, first, deals, scores.buffer_info()[0]) or 0
        if done < deals and not self[layout.STOP]:
            raise InternalError(f"the native checker refuses the solver's line for deal {first + done}")
        del scores[done:]
        return scores

    def draws_to_win(self) -> int | None:
        """The native checker's score for the best line. None unless that is legal and wins."""
        draws = self._call("draws_to_win", ctypes.c_int64) or 0
        return draws if draws > 0 else None

    def best_line(self) -> tuple[Move, ...]:
        return tuple(_decode(self[layout.BEST_LINE + index]) for index in range(self[layout.BEST_LENGTH]))

    def _call(self, name: str, returns: type[ctypes.c_int64] | None, *numbers: int) -> int | None:
        prototype = ctypes.CFUNCTYPE(returns, ctypes.c_void_p, *[ctypes.c_int64] * len(numbers))
        result: int | None = prototype(library().address(name))(self.words, *numbers)
        return result


def _power_of_two_within(number: int) -> int:
    return 1 << number.bit_length() - 1


def _decode(move: int) -> Move:
    verb, cards = divmod(move, 1 << layout.VERB_SHIFT)
    if verb == layout.SWAP:
        return Move("swap", tuple(map(Card, divmod(cards, 256))))
    return Move(_VERBS[verb], tuple(cards_in(cards)))
