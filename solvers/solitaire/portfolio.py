"""Decides a deal: greedy best-first searches, which restart, take turns with one complete depth-first search.

They run in rounds, in two lanes. Each has a quota of states for a round, and the first lane's result comes first. So
the verdict and the line are the same on one core as on two.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from typing import Any

from ...models.ir.nodes import Origin
from ..budget import Budget
from ..search.best_first import BestFirst, Weights
from ..search.dfs import DepthFirst
from ..search.kernels.children import FOUND, OUT_OF_ROOM
from ..search.kernels.tree import EXHAUSTED
from ..search.tree import Start, TreeSearch
from .forms import Forms

# Each restart takes the next of these. Each was tuned on the FreeCell deals that those before it were slow to win.
WEIGHTS = (
    Weights(1, 2, 3, (7, 16, 15, 4, 5, 3, 18)),
    Weights(1, 1, 1, (2, 8, 10, 1, 4, 1, 10)),
    Weights(1, 1, 4, (0, 6, 10, 1, 3, 0, 9)),
    Weights(1, 2, 4, (5, 6, 15, 0, 3, 2, 7)),
    Weights(1, 1, 0, (16, 7, 22, 1, 1, 2, 10)),
)
# A declared distance has no features, and may count in any unit.
WEIGHTS_OF_DECLARED = (Weights(1, 1), Weights(2, 1, 8), Weights(1, 1, 4), Weights(4, 1), Weights(1, 2, 4))
_FIRST_QUOTA, _GROWTH = 200, 1.3
# From this round on, a depth-first search that seems likely to end gets so many more quotas in each.
_FIRST_LONG_ROUND, _LONG_SHARE = 10, 4
_ROUND_OF_RELAXATION, _MOST_RELAXED_STATES = 6, 100_000
# Once memory has stopped the complete search, the others go on until it has stopped so many of them.
_MOST_FULL_RESTARTS = 12
_SIXTEENTHS = {"depth first": 10, "best first": 3}


def weights_for(forms: Forms, restart: int) -> Weights:
    weights = WEIGHTS_OF_DECLARED if forms.book.distance.declared else WEIGHTS
    return weights[restart % len(weights)]


@dataclass(frozen=True)
class Outcome:
    """`finder` has a winning line. Otherwise no line wins, unless the search was `stopped_by` a limit.

    Play may also have stopped at a fault in the rule `faulty`. `states` counts those of the search that decided.
    """

    states: int
    finder: TreeSearch[Any] | None = None
    stopped_by: str | None = None
    faulty: Origin | None = None
    assumes: tuple[Origin, ...] = ()
    by_relaxation: bool = False

    @property
    def is_loss(self) -> bool:
        return not (self.finder or self.stopped_by or self.faulty)


@dataclass(frozen=True)
class PruningInUse:
    """The bits of the move pruning that every search uses, and of that which those that only find wins use."""

    pruning: int
    shortcuts: int
    assumes: tuple[Origin, ...]
    relaxes: bool


class Portfolio:
    """It is used again from deal to deal. If it is `watched`, it uses two threads, and keeps to the budget's clock."""

    def __init__(self, forms: Forms, budget: Budget, *, watched: bool, exact: bool = False) -> None:
        self._forms, self._budget, self._watched = forms, budget, watched
        self.in_use = PruningInUse(forms.sound, forms.with_shortcuts, forms.assumed, relaxes=True)
        self._game, self._sixteenth = forms.exact if exact else forms.pruned, budget.memory << 16
        self._searches: list[TreeSearch[Any]] = []
        self._is_stopped = False
        self.states = self._full_restarts = 0
        self._counts: list[int] = []  # of the states that each search has met in this round
        self._descending: bool | None = None  # None until it has begun, and false once its memory is full
        self.best_first = self._new_best_first()
        self._descent = DepthFirst(self._game, forms.variant, self._sixteenth * _SIXTEENTHS["depth first"], budget)
        self._searches.append(self._descent)

    def _new_best_first(self) -> BestFirst:
        search = BestFirst(self._game, self._forms.variant, self._sixteenth * _SIXTEENTHS["best first"], self._budget)
        self._searches.append(search)
        return search

    @cached_property
    def _second_best_first(self) -> BestFirst:
        return self._new_best_first()

    @cached_property
    def relaxation(self) -> DepthFirst | None:
        if not self._forms.relaxed:
            return None
        search = DepthFirst(self._forms.relaxed, self._forms.variant, self._sixteenth // 2, self._budget)
        self._searches.append(search)
        return search

    def stop(self) -> None:
        """For good. It can be called from another thread."""
        self._is_stopped = True
        self._pause()

    def _pause(self) -> None:
        for search in self._searches:
            search.stop()

    def decide(self, start: Start, most_states: int = sys.maxsize) -> Outcome:
        for search in self._searches:
            search.resume()
        self._start, self.states, self._descending, self._full_restarts = start, 0, None, 0
        try:
            for lanes in self._rounds(most_states):
                if self._is_stopped:
                    return Outcome(self.states, stopped_by="Ctrl-C")
                if outcome := self._run(lanes):
                    return outcome
                if self._watched:
                    if self._budget.is_spent:
                        return Outcome(self.states, stopped_by=self._budget.stopped_by)
                    self._budget.tell(f"searching: {self.states:,} states")
        except KeyboardInterrupt:
            if not self._watched:
                raise
            return Outcome(self.states, stopped_by="Ctrl-C")
        return Outcome(self.states, stopped_by="steps" if self.states >= most_states else "memory")

    def _rounds(self, most_states: int) -> Iterator[Sequence[Callable[[], Outcome | None]]]:
        for number in count():
            left = most_states - self.states
            if left <= 0 or (self._descending is False and self._full_restarts >= _MOST_FULL_RESTARTS):
                return
            if number == _ROUND_OF_RELAXATION and self.in_use.relaxes and self.relaxation:
                yield [partial(self.relax, self._start)]
            quota = min(int(_FIRST_QUOTA * _GROWTH ** min(number, 60)), max(left // 2, 1))
            first = partial(self._attempt, self.best_first, number, quota)
            if number < _FIRST_LONG_ROUND:
                yield first, partial(self._descend, quota * number // _FIRST_LONG_ROUND + 1)
            elif self._descending and not self._descent.wanders:
                longer = _LONG_SHARE * (number - _FIRST_LONG_ROUND + 1) * quota
                yield first, partial(self._descend, max(min(longer, left - quota), 1))
            else:
                second = partial(self._attempt, self._second_best_first, -number, quota // 2)
                yield first, partial(self._descend, quota // 2 + 1, second)

    def _run(self, lanes: Sequence[Callable[[], Outcome | None]]) -> Outcome | None:
        self._counts = []
        if self._watched:
            with ThreadPoolExecutor(min(len(lanes), self._budget.workers)) as pool:
                results = self._budget.wait_for([pool.submit(lane) for lane in lanes], self._pause)
            outcome = next(filter(None, results), None)
        else:
            outcome = next(filter(None, (lane() for lane in lanes)), None)
        self.states += sum(self._counts)
        return outcome

    def _attempt(self, search: BestFirst, number: int, quota: int) -> Outcome | None:
        """Some do without the shortcuts, or the stages, which may lose the only win."""
        pruning = self.in_use.pruning if number % 4 == 3 else self.in_use.shortcuts
        weights = weights_for(self._forms, number)
        search.begin(self._start, pruning, weights, seed=number, in_stages=quota * (number % 7 != 6))
        result = search.run(quota)
        self._counts.append(search.states)
        self._full_restarts += search is self.best_first and result in (OUT_OF_ROOM, EXHAUSTED)
        if result != FOUND or search.env.fuel < 0:
            return None
        for other in self._searches if search is self.best_first else ():
            other.stop()
        return Outcome(self.states + search.states, search)

    def _descend(self, quota: int, then: Callable[[], Outcome | None] = lambda: None) -> Outcome | None:
        search = self._descent
        if self._descending is None:
            search.begin(self._start, self.in_use.pruning)
            self._descending = True
        if self._descending:
            before = search.states
            result = search.run(before + quota)
            self._counts.append(search.states - before)
            self._descending = result != OUT_OF_ROOM
            if result == FOUND and search.env.fuel >= 0:
                return Outcome(self.states + search.states - before, search)
            if result == EXHAUSTED and search.env.fuel >= 0:
                return Outcome(search.states, faulty=search.faulty_rule(), assumes=self.in_use.assumes)
        return then()

    def relax(self, start: Start) -> Outcome | None:
        """A loss, if the relaxed game has no win."""
        search, origin = self.relaxation, self._forms.relaxed_origin
        assert search and origin
        search.resume()
        search.begin(start, 0)
        is_lost = search.run(_MOST_RELAXED_STATES) == EXHAUSTED and search.env.fuel >= 0 and not search.faulty_rule()
        return Outcome(search.states, assumes=(origin,), by_relaxation=True) if is_lost else None
