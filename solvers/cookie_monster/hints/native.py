"""Asks the hint kernels."""

import ctypes
from collections.abc import Callable

from ....models import Position
from ....models.cards import mask_of
from ...native import Library, load_kernels
from ...native.buffers import Buffer
from . import kernels
from .kernels import layout

_LIBRARY: list[Library] = []


def ask(position: Position, on_compile: Callable[[], None] | None) -> tuple[int, list[tuple[int, ...]]]:
    """What `advise` returns, and its line. The stock's order is not passed on."""
    if not _LIBRARY:
        _LIBRARY.append(load_kernels(kernels, on_compile))
    work, monster = Buffer(layout.WORDS), -1 if position.monster is None else position.monster
    sizes = [0, len(position.row), mask_of(position.hand), 0, position.owed, position.stock_size]
    work.write(layout.TABLE, [monster, *sizes, mask_of(position.unseen), *position.row])
    verdict = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)(_LIBRARY[0].address("advise"))(work.address)
    moves = range(work.words[layout.BEST_LENGTH])
    return verdict, [work.read(layout.BEST + layout.MOVE_WORDS * move, layout.MOVE_WORDS) for move in moves]
