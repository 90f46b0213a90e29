"""Lets a search stop the interpreter, since a rule that ranges over subsets can take years to judge."""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(slots=True)
class Fuel:
    """Each iteration of a loop takes one unit. When none is left, `refill` gives more, or raises."""

    refill: Callable[[], int]
    left: int = 0

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            self.left = self.refill()


_ENDLESS = Fuel(lambda: sys.maxsize)
FUEL = ContextVar("fuel", default=_ENDLESS)
