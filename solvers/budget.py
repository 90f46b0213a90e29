"""What a search may spend: work, memory and, if the user sets a ceiling, seconds.

Work is counted in games, states and Z3's own units. It is the same on every machine, and so is a verdict that rests
on it. The clock only ever cuts a search short, and the result then says so.
"""

import math
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from ..models import InputError
from ..models.interpreter.fuel import FUEL, Fuel

T = TypeVar("T")
Limit = Literal["work", "memory", "seconds"]

# The default budgets, in seconds and MB: for a question about a deal, and for one about a game's rules.
DEAL_SECONDS, DEAL_MEMORY = 30.0, 1024
RULES_MEMORY = 2000
MOST_WORK = 1_000_000

_POLL_SECONDS = 0.05  # not every platform lets Ctrl-C end a longer wait
_GRACE_SECONDS = 5
# The interpreter's fuel: for one task, and between two looks at the clock.
_FUEL, _REFILL = 30_000_000, 10_000
# A unit of work is one of Z3's, or a move made in native code, or so many iterations of a native loop.
FUEL_A_UNIT = 32
_UNITS_AN_ITERATION = 3  # of the interpreter


class OutOfBudget(Exception):
    """A search met a limit."""

    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit


def check_budgets(*, seconds: float = 1, memory: int = 1, work: float = 1, count: int = 1, steps: int = 1) -> None:
    if not seconds > 0:
        raise InputError(f"seconds must be more than 0, not {seconds:g}")
    if memory < 1:
        raise InputError(f"memory must be at least 1 MB, not {memory}")
    if not 0 < work <= MOST_WORK:
        raise InputError(f"work must be more than 0 and at most {MOST_WORK:,}, not {work:g}")
    if count < 1:
        raise InputError(f"count must be at least 1, not {count}")
    if steps < 1:
        raise InputError(f"steps must be at least 1, not {steps}")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class _Clock:
    """Stands still while code is compiled, so that a first run gets as far as a later one."""

    paused: float = 0.0

    def now(self) -> float:
        return time.monotonic() - self.paused


@dataclass
class _Allowance:
    left: float
    ran_out: set[Limit] = field(default_factory=set)


@dataclass(frozen=True)
class Budget:
    """`memory` is in MB. `work` multiplies every default amount of work. `on_progress` gets a few words on the task."""

    deadline: float = math.inf
    memory: int = 4000
    work: float = 1.0
    workers: int = field(default_factory=cores)
    on_progress: Callable[[str], None] | None = None
    on_compile: Callable[[], None] | None = None
    clock: _Clock = field(default_factory=_Clock)
    allowances: tuple[_Allowance, ...] = ()
    shrinking_work: int | None = None
    limits_met: set[Limit] = field(default_factory=set)  # by this budget or any part of it

    @classmethod
    def of(
        cls,
        seconds: float | None,
        memory: int,
        on_progress: Callable[[str], None] | None = None,
        on_compile: Callable[[], None] | None = None,
        work: float = 1.0,
    ) -> "Budget":
        seconds = math.inf if seconds is None else seconds
        check_budgets(seconds=seconds, memory=memory, work=work)
        return cls(time.monotonic() + seconds, memory, work, on_progress=on_progress, on_compile=on_compile)

    def scaled(self, default: int) -> int:
        """How much to do of something, such as games or states."""
        return math.ceil(default * self.work)

    def at_least(self, default: int) -> int:
        """The limit on one game, query or replay. Less work means fewer of those, and not a tighter limit on each."""
        return max(self.scaled(default), default)

    def allowing(self, units: int) -> "Budget":
        """A part of this budget that ends once so many `units`, scaled, have been spent."""
        return replace(self, allowances=(*self.allowances, _Allowance(self.scaled(units))))

    def part(self, fraction: float) -> "Budget":
        """So much of the work that is left."""
        return replace(self, allowances=(*self.allowances, _Allowance(self.units_left * fraction)))

    def spend(self, units: float) -> None:
        for allowance in self.allowances:
            allowance.left -= units

    @property
    def units_left(self) -> float:
        return min((allowance.left for allowance in self.allowances), default=math.inf)

    @property
    def seconds_left(self) -> float:
        return max(self.deadline - self.clock.now(), 0.0)

    @property
    def stopped_by(self) -> Limit | None:
        return "seconds" if self.seconds_left == 0 else "work" if self.units_left <= 0 else None

    @property
    def is_spent(self) -> bool:
        return self.stopped_by is not None

    def check(self) -> None:
        if limit := self.stopped_by:
            raise self.out_of(limit)

    def out_of(self, limit: Limit) -> OutOfBudget:
        """Notes that a limit was met, and gives the error to raise."""
        self.limits_met.add(limit)
        for allowance in self.allowances:
            allowance.ran_out.add(limit)
        return OutOfBudget(limit)

    @property
    def ran_out(self) -> set[Limit]:
        """The limits that were met since `allowing` or `part` made this budget."""
        return self.allowances[-1].ran_out if self.allowances else set()

    @property
    def met_a_ceiling(self) -> bool:
        """Whether time or memory may have cut something short, so that another run could give another result."""
        return not self.seconds_left or not self.limits_met.isdisjoint({"seconds", "memory"})

    def share(self, fraction: float) -> "Budget":
        """So much of the time that is left."""
        return replace(self, deadline=self.clock.now() + self.seconds_left * fraction)

    @property
    def with_grace(self) -> "Budget":
        """For replaying a failure, so that one which was found just in time is still reported."""
        return replace(self, deadline=self.deadline + _GRACE_SECONDS, allowances=())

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

    def wait_for(self, running: list[Future[T]], stop: Callable[[], None]) -> list[T]:
        """The results of native code that runs in other threads. At the deadline or on Ctrl-C, `stop` ends it."""
        try:
            while self.seconds_left and wait(running, min(self.seconds_left, _POLL_SECONDS)).not_done:
                pass
        finally:
            while not all(each.done() for each in running):
                stop()
                wait(running, _POLL_SECONDS)
        return [each.result() for each in running]

    def watch(self, task: Callable[[], T], stop: Callable[[], None]) -> T:
        """Runs native code in another thread, so that this one can watch the clock and the keyboard."""
        with ThreadPoolExecutor(1) as pool:
            return self.wait_for([pool.submit(task)], stop)[0]

    @contextmanager
    def giving_up(self) -> Iterator[None]:
        """Skips the rest of a task that meets a limit, and notes the limit."""
        try:
            yield
        except OutOfBudget as out:
            self.out_of(out.limit)

    @contextmanager
    def interpreting(self, *, within_allowance: bool = False) -> Iterator[None]:
        """Within this, the interpreter raises `OutOfBudget` rather than run on and on."""
        left = self.units_left / _UNITS_AN_ITERATION if within_allowance else self.at_least(_FUEL)

        def refill() -> int:
            nonlocal left
            left -= _REFILL
            self.spend(_REFILL * _UNITS_AN_ITERATION)
            if left < 0 or not self.seconds_left:
                raise self.out_of("work" if left < 0 else "seconds")
            return _REFILL

        token = FUEL.set(Fuel(refill))
        try:
            yield
        finally:
            FUEL.reset(token)

    def shrinking(self) -> AbstractContextManager[None]:
        """As `interpreting`. With `shrinking_work`, a play is left as it is once that is spent, which is not noted."""
        if self.shrinking_work is None:
            return self.interpreting()
        return replace(self, allowances=()).allowing(self.shrinking_work).interpreting(within_allowance=True)
