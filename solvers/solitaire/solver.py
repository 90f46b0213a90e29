"""Solve one deal."""

import math
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from time import monotonic

from ...models import start
from ...models.deal import Deal
from ...models.errors import InputError
from .kernels import layout
from .lines import checked, tidy
from .reasons import explain
from .rules import covered_variant
from .solution import Solution, Verdict
from .workspace import Workspace, library

DEFAULT_SECONDS = 30.0
DEFAULT_MEMORY = 1024
SHORTENING_STEPS = 3_000_000
_POLL_SECONDS = 0.1  # not every platform lets Ctrl-C end a longer wait


def solve(
    deal: Deal,
    *,
    readings: Mapping[str, str] | None = None,
    seconds: float = DEFAULT_SECONDS,
    memory: int = DEFAULT_MEMORY,
    on_compile: Callable[[], None] | None = None,
) -> Solution:
    """Win a deal of Cookie Monster solitaire in the fewest draws, or prove that it can't be won.

    When `seconds` or `memory` (megabytes) run out, or on Ctrl-C, the result holds the best line and bound so far.
    `on_compile` is called before the kernels are compiled, which happens once a machine and is not counted in
    `seconds`. Raises `InputError` for an unsound deal or budget, and for a reading that the solver does not cover.
    """
    if math.isnan(seconds) or seconds <= 0:
        raise InputError(f"seconds must be more than 0, not {seconds:g}")
    if memory < 1:
        raise InputError(f"memory must be at least 1 MB, not {memory}")
    dealt = start(covered_variant(readings), deal)
    space = Workspace(memory)
    space.set_deal(deal)
    try:
        library(on_compile)
    except KeyboardInterrupt:
        reason = "The search was interrupted before it began."
        return Solution("unknown", deal, (), None, None, "draws", 1, False, reason, True, None)

    interrupted = _settle(space, seconds)
    found = space[layout.BEST_LENGTH] > 0
    try:
        if found:
            space.shorten(SHORTENING_STEPS)
        line = tidy(dealt, space.best_line())
    except KeyboardInterrupt:
        interrupted = True
        line = tidy(dealt, space.best_line())
    played = checked(deal, line, space[layout.BOUND]) if found else None

    bound = space[layout.BOUND]
    draws = played.draws if played else None
    verdict: Verdict = "winnable" if found else "unwinnable" if bound == len(deal["stock"]) else "unknown"
    return Solution(
        verdict=verdict,
        deal=deal,
        line=line,
        draws=draws,
        moves=played.moves if played else None,
        goal="draws",
        bound=None if verdict == "unwinnable" else bound,
        optimal=draws == bound,
        reason=explain(space, draws, interrupted),
        interrupted=interrupted,
        replay=played,
    )


def _settle(space: Workspace, seconds: float) -> bool:
    """Search in another thread, so that this one can watch the clock and the keyboard. True if interrupted."""
    deadline = monotonic() + seconds
    interrupted = False
    with ThreadPoolExecutor(1) as pool:
        try:
            search = pool.submit(space.settle)
            while not search.done() and (left := deadline - monotonic()) > 0:
                wait([search], min(left, _POLL_SECONDS))
        except KeyboardInterrupt:
            interrupted = True
        finally:
            space.stop()
    if not interrupted:
        search.result()
    space.resume()
    return interrupted
