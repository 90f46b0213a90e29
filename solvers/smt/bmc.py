"""Bounded model checking: asks Z3 for a play of 0 moves that shows a goal, then of 1 move, and so on, from any deal."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from ...models import Variant
from ...models.ir import build as b
from ...models.ir import nodes as n
from ..budget import Budget, OutOfBudget
from ..goals import Goal
from ..shrink import confirmed
from ..trace import Trace
from .encoding.grounding import Detail
from .encoding.steps import is_forced
from .encoding.terms import Term
from .prover import MoveLimit, Prover
from .solver import Solver
from .unrolling import Unrolling

# The number of forced steps to unroll after each move: a few at first, and more if some play needs them.
_FEW_FORCED, _MORE_FORCED = 2, (5, 16)
# Up to this depth, induction with a move counter is also used to rule plays out.
_MOST_COUNTED_MOVES = 5
# A model leaves most cards open. This many random ways to fill them in are replayed.
_COMPLETIONS = 20
_WORK = 30_000_000


@dataclass(frozen=True)
class Bounded:
    """No play of `cleared` moves or fewer shows the goal, so `trace` is a shortest one if it has one move more."""

    trace: Trace | None
    cleared: int

    @property
    def is_shortest(self) -> bool:
        return self.trace is not None and len(self.trace.moves) == self.cleared + 1


def can_search_for(goal: Goal) -> bool:
    return goal.kind in ("violates", "meets", "fires", "gap", "contradiction", "deadlock")


def search(variant: Variant, goal: Goal, budget: Budget, *, most_moves: int, seed: int = 0) -> Bounded:
    """Looks for a play of up to `most_moves` moves that shows a goal. The interpreter has replayed the one it gives."""
    variant.check_dealable()
    if not can_search_for(goal):
        return Bounded(None, -1)
    bounded = _Search(variant, goal, budget, seed).run(most_moves)
    if (trace := bounded.trace) and not bounded.is_shortest:
        with suppress(OutOfBudget):
            return replace(bounded, trace=confirmed(lambda: trace, goal, budget))
    return bounded


class _Search:
    def __init__(self, variant: Variant, goal: Goal, budget: Budget, seed: int) -> None:
        self._variant, self._goal, self._budget, self._seed = variant, goal, budget, seed
        self._solver, self._random = Solver(variant.deck, budget, seed, numbered=True), Random(seed)
        self._trace: Trace | None = None
        self._cleared = -1
        # Unrollings with too few forced steps for some play. They can still find a play, but cannot rule a depth out.
        self._incomplete: set[Unrolling] = set()

    def _depths(self, most_moves: int) -> range:
        return range(self._cleared + 1, len(self._trace.moves) if self._trace else most_moves + 1)

    def run(self, most_moves: int) -> Bounded:
        with suppress(OutOfBudget):
            # Short plays are the cheapest to unroll, and a proof often makes longer ones needless.
            few = Unrolling(self._variant, self._goal, _FEW_FORCED)
            self._unroll(few, min(most_moves, 2))
            if most_moves <= _MOST_COUNTED_MOVES:
                self._clear_by_induction(most_moves)
            unrolling = few
            for forced in _MORE_FORCED:
                self._unroll(unrolling, most_moves, until_incomplete=True)
                if unrolling not in self._incomplete:
                    break
                unrolling = Unrolling(self._variant, self._goal, forced)
            self._unroll(unrolling, most_moves)
        return Bounded(self._trace, self._cleared)

    def _unroll(self, unrolling: Unrolling, most_moves: int, *, until_incomplete: bool = False) -> None:
        """Searches one move deeper at a time. `until_incomplete` stops it where more forced steps should be tried."""
        while (depths := self._depths(most_moves)) and unrolling.moves < depths.stop:
            if until_incomplete and unrolling in self._incomplete and unrolling.moves > _MOST_COUNTED_MOVES:
                return
            self._budget.tell(f"searching plays of {unrolling.moves} moves")
            self._budget.check()
            facts = unrolling.facts(Detail.NAMED)
            if unrolling.moves > _MOST_COUNTED_MOVES and self._solver.refutes(facts, Detail.NAMED):
                # No play is this long, so no longer one shows the goal either.
                if unrolling not in self._incomplete and unrolling.moves == depths.start:
                    self._cleared = depths[-1]
                return
            is_complete = unrolling not in self._incomplete
            if is_complete and not self._solver.refutes([*facts, unrolling.cut_short], Detail.NAMED):
                self._incomplete.add(unrolling)
            is_clear = unrolling.moves in depths and self._rules_out(unrolling)
            if is_clear and unrolling.moves == depths.start and unrolling not in self._incomplete:
                self._cleared = unrolling.moves
            unrolling.add_move()

    def _rules_out(self, unrolling: Unrolling) -> bool:
        """Whether no play of this unrolling shows the goal. If one does, it is kept."""
        is_clear = True
        for shown in unrolling.ways_to_show():
            is_clear &= self._never(unrolling, shown)
            if self._trace and len(self._trace.moves) <= unrolling.moves:
                return False
        return is_clear

    def _never(self, unrolling: Unrolling, shown: Term) -> bool:
        """Abstraction refinement: if the interpreter cannot replay a model, the query is asked again in more detail."""
        for detail in Detail.NAMED, Detail.LINKED, Detail.EXACT:
            try:
                model = self._solver.solve([*unrolling.facts(detail), shown], detail, _WORK)
                if model is None:
                    return True
                with self._budget.interpreting():
                    for trace in filter(None, (unrolling.trace(model, self._random) for _ in range(_COMPLETIONS))):
                        if not self._trace or len(trace.moves) < len(self._trace.moves):
                            self._trace = trace
                        if len(trace.moves) <= unrolling.moves:
                            return False
            except OutOfBudget:
                self._budget.check()
                return False
        return False

    def _clear_by_induction(self, most_moves: int) -> None:
        """Proves that no short play shows the goal, however many forced steps it has.

        It bisects on the depth, but tries the greatest first, since that settles all the others.
        """
        depths = self._depths(most_moves) if self._goal.is_momentary else range(0)
        while depths:
            moves = depths[-1] if depths[-1] == self._depths(most_moves)[-1] else depths[len(depths) // 2]
            counting, limit = _counting_moves(self._variant, moves)
            if Prover(counting, self._budget.part(0.4), self._seed, limit).prove([self._goal]):
                self._cleared, depths = moves, range(moves + 1, depths.stop)
            else:
                depths = range(depths.start, moves)


def _counting_moves(variant: Variant, most: int) -> tuple[Variant, MoveLimit]:
    """The game with a move counter added. Draws after a shuffle go uncounted, which is safe: it admits more plays."""
    book, counter = variant.book, n.CounterSpec("moves made so far", most + 1)
    count = n.Assign(counter, b.ZERO, n.Arithmetic("+", n.Read(counter, b.ZERO), b.ONE))
    rules = tuple(rule if is_forced(rule) else replace(rule, body=(count, *rule.body)) for rule in book.rules)
    counting = replace(book, counters=(*book.counters, counter), rules=rules)
    return replace(variant, book=counting), MoveLimit(counter, most)
