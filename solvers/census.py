"""Count par over a range of numbered deals, on this machine's cores."""

import os
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from time import monotonic

from ..models.errors import InputError
from ..models.numbering import STANDARD_SIZE, check_deal_range, numbered_deal
from .solitaire.kernels import layout
from .solitaire.rules import covered_variant
from .solitaire.workspace import Workspace, library

DEFAULT_STEPS = 100_000_000
_WORKER_MEMORY = 64  # megabytes; fixed, because the size of the tables can change what a budget decides
_CHUNK_SECONDS = 0.02
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Census:
    """Counts over numbered deals. `par`, `unwinnable`, `unknown` and `unproven` add up to `deals`."""

    first: int
    last: int
    size: int
    deals: int
    """How many were counted: all from `first` to `last`, unless interrupted."""
    par: Mapping[int, int]
    """Deals by proven par."""
    unwinnable: int
    unknown: int
    """Deals that the budget left undecided."""
    unproven: int
    """Deals won in more draws than their bound."""
    interrupted: bool


def census(
    first: int,
    last: int,
    *,
    size: int = STANDARD_SIZE,
    workers: int | None = None,
    steps: int = DEFAULT_STEPS,
    readings: Mapping[str, str] | None = None,
    on_progress: Callable[[int], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Census:
    """Find par for deals `first` to `last` inclusive, giving each at most `steps` steps.

    The counts depend on neither the clock nor `workers`, which is by default, and at most, one a core. `on_progress`
    is told, in the calling thread, how many deals are done. Ctrl-C returns the counts so far.
    """
    check_deal_range(first, last)
    stock_size = len(numbered_deal(first, size)["stock"])
    if workers is not None and workers < 1:
        raise InputError(f"workers must be at least 1, not {workers}")
    if steps < 1:
        raise InputError(f"steps must be at least 1, not {steps}")
    covered_variant(readings)

    # More threads than cores would only cost memory.
    spaces = [Workspace(_WORKER_MEMORY, steps) for _ in range(min(workers or _cores(), _cores(), last - first + 1))]
    for space in spaces:
        space.set_size(size, stock_size)
    interrupted = False
    try:
        library(on_compile)
        _run(spaces, _Range(first, last), on_progress)
    except KeyboardInterrupt:
        interrupted = True

    def total(field: int) -> int:
        return sum(space[field] for space in spaces)

    par = {draws: deals for draws in range(stock_size) if (deals := total(layout.DEALS_AT_PAR + draws))}
    others = total(layout.UNWINNABLE_DEALS), total(layout.UNKNOWN_DEALS), total(layout.UNPROVEN_DEALS)
    return Census(first, last, size, sum(par.values()) + sum(others), par, *others, interrupted)


class _Range:
    """Hands the deal numbers out to the workers, and counts those done."""

    def __init__(self, first: int, last: int) -> None:
        self._lock = threading.Lock()
        self._next = first
        self._end = last + 1
        self.done = 0

    def take(self, deals: int, done: int) -> range:
        """Report `done` more deals as done, and get up to `deals` new ones."""
        with self._lock:
            self.done += done
            # Chunks shrink towards the end, so that the workers finish together.
            deals = min(deals, (self._end - self._next + 7) // 8)
            self._next += deals
            return range(self._next - deals, self._next)


def _run(spaces: list[Workspace], numbers: _Range, on_progress: Callable[[int], None] | None) -> None:
    with ThreadPoolExecutor(len(spaces)) as pool:
        try:
            running = {pool.submit(_work, space, numbers) for space in spaces}
            while running:
                finished, running = wait(running, _POLL_SECONDS, FIRST_EXCEPTION)
                for worker in finished:
                    worker.result()
                if on_progress:
                    on_progress(numbers.done)
        finally:
            for space in spaces:
                space.stop()


def _work(space: Workspace, numbers: _Range) -> None:
    space.claim_memory()
    wanted, done = 1, 0
    while not space[layout.STOP] and (chunk := numbers.take(wanted, done)):
        started = monotonic()
        done = space.tally(chunk.start, len(chunk))
        wanted = len(chunk) * 2 if monotonic() - started < _CHUNK_SECONDS else max(len(chunk) // 2, 1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
