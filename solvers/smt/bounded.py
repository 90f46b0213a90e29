"""The shortest play, from any deal, that shows a goal."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from ...models import Variant
from ...models.tree import build as b
from ...models.tree import nodes as n
from ..budget import Budget
from ..goals import Goal
from ..plays import Play
from .grounding import Detail
from .proving import MoveLimit, Prover
from .solver import GaveUp, Solver
from .steps import is_forced
from .unrolling import Unrolling

_KINDS = ("violates", "meets", "fires", "gap", "contradiction")
# Room for so many forced steps after each move is tried first, and then for more.
_FEW_FORCED, _MANY_FORCED = 2, 5
_FILLINGS = 20
_WORK = 30_000_000


@dataclass(frozen=True)
class Bounded:
    """No play of `cleared` moves or fewer shows the goal. So `play` is a shortest if it has just one move more."""

    play: Play | None
    cleared: int


def search(variant: Variant, goal: Goal, budget: Budget, *, most_moves: int, seed: int = 0) -> Bounded:
    """Looks for a play of up to `most_moves` moves that shows a goal. The interpreter has replayed the one it gives."""
    variant.check_dealable()
    if goal.kind not in _KINDS:
        return Bounded(None, -1)
    return _Search(variant, goal, budget, seed).run(most_moves)


class _Search:
    def __init__(self, variant: Variant, goal: Goal, budget: Budget, seed: int) -> None:
        self._variant, self._goal, self._budget, self._seed = variant, goal, budget, seed
        self._solver, self._random = Solver(variant.deck, budget, seed, numbered=True), Random(seed)
        self._play: Play | None = None
        self._cleared = -1
        # Those that may leave out a play for its forced steps: they can find a play, but clear nothing.
        self._incomplete: set[Unrolling] = set()

    def _depths(self, most_moves: int) -> range:
        return range(self._cleared + 1, len(self._play.moves) if self._play else most_moves + 1)

    def run(self, most_moves: int) -> Bounded:
        with suppress(GaveUp):
            # Short plays are the cheapest to unroll, and a proof often makes longer ones needless.
            few = Unrolling(self._variant, self._goal, _FEW_FORCED)
            self._unroll(few, min(most_moves, 2))
            self._clear_by_induction(most_moves)
            self._unroll(few, most_moves)
            self._unroll(Unrolling(self._variant, self._goal, _MANY_FORCED), most_moves)
        return Bounded(self._play, self._cleared)

    def _unroll(self, unrolling: Unrolling, most_moves: int) -> None:
        while (depths := self._depths(most_moves)) and unrolling.moves < depths.stop:
            self._budget.tell(f"searching plays of {unrolling.moves} moves")
            if unrolling not in self._incomplete and not self._solver.refutes(
                [*unrolling.facts(Detail.NAMED), unrolling.cut_short], Detail.NAMED
            ):
                self._incomplete.add(unrolling)
            is_clear = unrolling.moves in depths and self._rules_out(unrolling)
            if is_clear and unrolling.moves == depths.start and unrolling not in self._incomplete:
                self._cleared = unrolling.moves
            unrolling.add_move()

    def _rules_out(self, unrolling: Unrolling) -> bool:
        """Whether none of its plays shows the goal. Keeps a play that does."""
        for detail in Detail:
            try:
                model = self._solver.solve([*unrolling.facts(detail), unrolling.shown], detail, _WORK)
            except GaveUp:
                self._solver.check_time()
                return False
            if model is None:
                return True
            for _ in range(_FILLINGS):
                if play := unrolling.play(model, self._random):
                    if not self._play or len(play.moves) < len(self._play.moves):
                        self._play = play
                    if len(play.moves) <= unrolling.moves:
                        return False
        return False

    def _clear_by_induction(self, most_moves: int) -> None:
        """This covers forced steps however many they are. The most moves are tried first, as they settle the rest."""
        depths = self._depths(most_moves)
        while depths:
            moves = depths[-1] if depths[-1] == self._depths(most_moves)[-1] else depths[len(depths) // 2]
            counting, limit = _counting_moves(self._variant, moves)
            if Prover(counting, self._budget.share(0.4), self._seed, limit).prove([self._goal]):
                self._cleared, depths = moves, range(moves + 1, depths.stop)
            else:
                depths = range(depths.start, moves)


def _counting_moves(variant: Variant, most: int) -> tuple[Variant, MoveLimit]:
    """The game with a counter of moves. It leaves out draws after a shuffle, which only lets more plays in."""
    book, counter = variant.book, n.Counter("moves made so far", most + 1)
    count = n.Assign(counter, b.ZERO, n.Arithmetic("+", n.Read(counter, b.ZERO), b.ONE))
    rules = tuple(rule if is_forced(rule) else replace(rule, body=(count, *rule.body)) for rule in book.rules)
    counting = replace(book, counters=(*book.counters, counter), rules=rules)
    return replace(variant, book=counting), MoveLimit(counter, most)
