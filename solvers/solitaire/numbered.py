"""Decides numbered deals one after another, as a census does. Native code deals them, and checks each win."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError

from ...models import InternalError, Replay, numbered_deal, start
from ..budget import DEAL_MEMORY, Budget
from ..codegen.env import NEVER, ONGOING
from ..native.structs import allocate
from ..search.kernels.dealing import DealingEnv
from ..solution import Verdict
from .forms import Forms, declarations_of
from .game import Solitaire
from .lines import Line, winning
from .portfolio import Outcome, Portfolio
from .starts import NumberedStarts

# Megabytes. They never depend on the machine, because the size of the tables can change what is decided.
_LEAST_MEMORY, _STEPS_A_MEGABYTE = 16, 8000
_LOADING = threading.Lock()


class NumberedSolver:
    """For one thread. `steps` is the most states for one deal."""

    def __init__(self, solitaire: Solitaire, steps: int, on_compile: Callable[[], None] | None = None) -> None:
        self._variant, self._steps, self._is_stopped = solitaire.variant, steps, False
        memory = min(max(steps // _STEPS_A_MEGABYTE, _LEAST_MEMORY), DEAL_MEMORY)
        budget, self._starts = Budget(memory=memory, on_compile=on_compile), NumberedStarts(solitaire.variant)
        with _LOADING:
            forms = Forms(solitaire.variant, budget)
            self._portfolio, self._referee = Portfolio(forms, budget, watched=False), forms.referee
            self._portfolio.relaxation  # noqa: B018 - compiles it now
        self.assumes = tuple(origin.name for origin in declarations_of(solitaire.variant))
        self._env = self._referee.set_up(DealingEnv(), solitaire.variant)
        self._state = allocate(int, self._env.state_words)
        self._number, self._outcome = 0, Outcome(0)

    def verdict(self, number: int) -> Verdict:
        """Raises `CancelledError` once it has been stopped."""
        self._number, self._outcome, self._env.fuel = number, Outcome(0), NEVER
        self._starts.choose(number)
        self._starts(self._referee, self._env, self._state)
        if self._starts.status != ONGOING:
            first = start(self._variant, numbered_deal(number, game=self._variant))
            return "winnable" if first.winners else "unknown" if first.fault else "unwinnable"
        self._outcome = outcome = self._portfolio.decide(self._starts, self._steps)
        if self._is_stopped:
            raise CancelledError
        if not outcome.finder:
            return "unwinnable" if outcome.is_loss else "unknown"
        log, length, _ = outcome.finder.traced()
        if not self._referee.kernel(self._env, self._state, log, length):
            raise InternalError(f"the referee refuses the solver's line for deal {number}")
        return "winnable"

    def replayed(self) -> Replay:
        """The interpreter's replay of the line of the last deal, which was winnable."""
        finder = self._outcome.finder
        line = Line.found_by(finder) if finder else Line((), (), 0)
        return winning(line, start(self._variant, numbered_deal(self._number, game=self._variant)))

    def stop(self) -> None:
        """From another thread."""
        self._is_stopped = True
        self._portfolio.stop()
