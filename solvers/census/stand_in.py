"""Solves the numbered deals of a solitaire, one after another, with `Solitaire.solve`."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError

from ...models import Replay, numbered_deal
from ..budget import DEAL_MEMORY, Budget
from ..solitaire import Solitaire
from ..solution import Verdict

_FAR_OFF = 1e15
_loading = threading.Lock()


class NumberedSolver:
    assumes: tuple[str, ...] = ()

    def __init__(self, solitaire: Solitaire, steps: int, on_compile: Callable[[], None] | None = None) -> None:
        self._solitaire, self._steps, self._stopped = solitaire, steps, False
        self._budget = Budget(_FAR_OFF, DEAL_MEMORY, on_compile=on_compile)
        with _loading:
            self._last = solitaire.solve(numbered_deal(1, game=solitaire.variant), self._budget, 1)

    def verdict(self, number: int) -> Verdict:
        deal = numbered_deal(number, game=self._solitaire.variant)
        self._last = self._solitaire.solve(deal, self._budget, self._steps)
        if self._stopped:
            raise CancelledError
        return self._last.verdict

    def replayed(self) -> Replay:
        assert self._last.replay is not None
        return self._last.replay

    def stop(self) -> None:
        self._stopped, self._budget.clock.paused = True, -math.inf
