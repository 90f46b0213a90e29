"""Looks for a better line than a known one: a shorter win, the shortest, or the best score."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..budget import Budget, OutOfBudget
from ..codegen.env import NEVER
from ..search.best_first import BestFirst, Weights
from ..search.dfs import DepthFirst
from ..search.kernels.children import FOUND
from ..search.kernels.tree import EXHAUSTED, PAUSED
from ..search.tree import Start, TreeSearch
from .forms import Forms
from .lines import Line
from .portfolio import weights_for

_BY_MOVES = Weights(0, 1)
# Weighted A*, with the moves counting for more and more. The features were tuned for short lines of FreeCell.
_FOR_SHORT_LINES = tuple(Weights(1, moves, 1, (24, 13, 13, 4, 11, 3, 18)) for moves in (12, 16, 19, 22, 25, 28, 32))
_FOR_SHORT_LINES_IF_DECLARED = tuple(Weights(2, moves) for moves in (3, 4, 6, 8, 10, 12))
_MOST_TRIES_IN_VAIN = 2
_QUOTA, _MOST_REACH = 12_000, 8
_GREEDY_TRIES_FOR_SCORE = 4
_STATES_BETWEEN_REPORTS = 500_000


class Improver:
    """`line` is the best so far, whatever limit or Ctrl-C ends the search. Then `stopped_by` says which."""

    def __init__(self, forms: Forms, start: Start, budget: Budget, line: Line | None) -> None:
        self._forms, self._start, self._budget = forms, start, budget
        self.line, self.bound = line, 0
        self.stopped_by: str | None = None

    def _run(self, search: BestFirst | DepthFirst, quota: int, budget: Budget | None = None) -> int:
        """Keeps the search's line, if it has one: that is better than the last."""
        budget, result = budget or self._budget, PAUSED
        try:
            while result == PAUSED and search.states < quota:
                budget.check()
                most = min(quota, search.states + _STATES_BETWEEN_REPORTS)
                result = budget.watch(partial(search.run, most), search.stop)
                result = PAUSED if search.env.fuel < 0 else result
                budget.tell(f"looking for a better line: {search.states:,} states")
        finally:
            self._keep_line_of(search)
        return result

    def _keep_line_of(self, search: TreeSearch[Any]) -> None:
        if search.has_line:
            self.line = Line.found_by(search)

    def until_stopped(self, *tasks: Callable[[], object]) -> None:
        try:
            for task in tasks:
                task()
        except OutOfBudget as out:
            self.stopped_by = out.limit
        except KeyboardInterrupt:
            self.stopped_by = "Ctrl-C"

    def shorten(self, search: BestFirst, effort: int = 1) -> None:
        """Cuts the line's loops, searches afresh for a shorter one, and then near the best."""
        search.resume()
        self._near_line(search, 1, effort * _QUOTA, self._budget.with_grace)
        declared = self._forms.book.distance.declared
        afresh = _FOR_SHORT_LINES_IF_DECLARED if declared else _FOR_SHORT_LINES
        quota = effort * (_QUOTA if declared else 2 * _QUOTA)
        self._while_it_helps([partial(self._afresh, search, weights, quota) for weights in afresh], effort)
        near = [
            partial(self._near_line, search, reach, effort * _QUOTA, self._budget) for reach in range(2, _MOST_REACH)
        ]
        self._while_it_helps(near, effort)

    def _while_it_helps(self, tries: Sequence[Callable[[], bool]], effort: int) -> None:
        """A try returns false if later ones are of no use."""
        in_vain = 0
        for attempt in tries:
            known = self.line
            goes_on = attempt()
            in_vain = in_vain + 1 if self.line is known else 0
            if not goes_on or in_vain == _MOST_TRIES_IN_VAIN * effort:
                return

    def _afresh(self, search: BestFirst, weights: Weights, quota: int) -> bool:
        assert self.line
        search.begin(self._start, self._forms.with_shortcuts, weights, in_stages=quota, best=self.line.value, enough=0)
        self._run(search, quota)
        return True

    def _near_line(self, search: BestFirst, reach: int, quota: int, budget: Budget) -> bool:
        """Plan neighbourhood graph search: the shortest way through the states within reach. Says whether it ended."""
        while True:
            known = self.line
            assert known
            search.begin(self._start, self._forms.sound, _BY_MOVES, best=known.value, enough=0)
            search.keep_near(known.hashes, reach)
            ended = self._run(search, 2 * quota + 2 * len(known.hashes), budget) in (EXHAUSTED, FOUND)
            if self.line is known or not ended:
                return ended

    def prove_shortest(self) -> None:
        """A*, on the legal game."""
        assert self.line
        budget, variant = self._budget, self._forms.variant
        search = BestFirst(self._forms.exact, variant, budget.memory << 20, budget, exact=True)
        search.begin(self._start, 0, _BY_MOVES, best=self.line.value, enough=0)
        try:
            ended = self._run(search, NEVER) in (EXHAUSTED, FOUND)
        finally:
            self.bound = min(search.env.bound, self.line.value)
        self.bound, self.stopped_by = (self.line.value, None) if ended else (self.bound, "memory")

    def raise_score(self, goal: int, best: int, enough: int) -> None:
        """Greedy searches, and then a complete one of the legal game. Pruning keeps only wins, so that has none."""
        budget, variant, memory = self._budget, self._forms.variant, self._budget.memory << 20
        greedy = BestFirst(self._forms.pruned, variant, memory // 4, budget)
        for number in range(_GREEDY_TRIES_FOR_SCORE):
            weights = weights_for(self._forms, number)
            best = self.line.value if self.line else best
            greedy.begin(self._start, self._forms.sound, weights, seed=number, goal=goal, best=best, enough=enough)
            if self._run(greedy, 8 * _QUOTA) == FOUND:
                return
        complete = DepthFirst(self._forms.exact, variant, memory * 3 // 4, budget)
        complete.begin(self._start, 0, goal, self.line.value if self.line else best, enough)
        if self._run(complete, NEVER) not in (EXHAUSTED, FOUND):
            self.stopped_by = "memory"
