"""What a search may spend, and how it tells of its progress."""

import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ..models import InputError

T = TypeVar("T")

# The default budgets, in seconds and MB: for a question about a deal, and for one about a game's rules.
DEAL_SECONDS, DEAL_MEMORY = 30.0, 1024
RULES_SECONDS, RULES_MEMORY = 120.0, 2000


def check_budgets(*, seconds: float = 1, memory: int = 1, count: int = 1, steps: int = 1) -> None:
    if not seconds > 0:
        raise InputError(f"seconds must be more than 0, not {seconds:g}")
    if memory < 1:
        raise InputError(f"memory must be at least 1 MB, not {memory}")
    if count < 1:
        raise InputError(f"count must be at least 1, not {count}")
    if steps < 1:
        raise InputError(f"steps must be at least 1, not {steps}")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class _Clock:
    """Stands still while code is compiled, so that a first run reaches the same verdicts as a later one."""

    paused: float = 0.0

    def now(self) -> float:
        return time.monotonic() - self.paused


@dataclass(frozen=True)
class Budget:
    """`memory` is in MB. `on_progress` gets a few words on what is being done."""

    deadline: float = math.inf
    memory: int = 4000
    workers: int = field(default_factory=cores)
    on_progress: Callable[[str], None] | None = None
    on_compile: Callable[[], None] | None = None
    clock: _Clock = field(default_factory=_Clock)

    @classmethod
    def of(
        cls,
        seconds: float,
        memory: int,
        on_progress: Callable[[str], None] | None = None,
        on_compile: Callable[[], None] | None = None,
    ) -> "Budget":
        check_budgets(seconds=seconds, memory=memory)
        return cls(time.monotonic() + seconds, memory, on_progress=on_progress, on_compile=on_compile)

    @property
    def seconds_left(self) -> float:
        return max(self.deadline - self.clock.now(), 0.0)

    @property
    def is_spent(self) -> bool:
        return self.seconds_left == 0

    def share(self, fraction: float, at_most: float = math.inf) -> "Budget":
        """So much of the time that is left, and at most so many seconds."""
        return replace(self, deadline=self.clock.now() + min(self.seconds_left * fraction, at_most))

    def tell(self, doing: str) -> None:
        if self.on_progress:
            self.on_progress(doing)

    def loading(self, load: Callable[[Callable[[], None] | None], T]) -> T:
        """Calls `load` with `on_compile`, off the clock."""
        began = time.monotonic()
        try:
            return load(self.on_compile)
        finally:
            self.clock.paused += time.monotonic() - began
