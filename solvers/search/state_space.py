"""The state space of one deal or of all deals, and the traces that lead to what was found in it."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from ...models import Deal, InternalError, State, Step, Variant
from ...models.interpreter.machine import machine_of
from ...models.interpreter.steps import legal_steps
from ..budget import Budget, Limit, OutOfBudget
from ..codegen.compiled_game import CompiledGame
from ..codegen.dealing import trace_from_undealt, undealt, with_dealing
from ..codegen.env import ENDED, FOR_EVER, USES_LUCK, WON
from ..codegen.targets import SMALL_DECK, exact_target, small_target
from ..goals import Goal
from ..trace import ReplayedTrace, Trace
from . import scc
from .bfs import BreadthFirst, SearchEnd, StateId
from .kernels.bfs import INDEX_BITS
from .kernels.expansion import NOT_WAITING, successors
from .path import steps_along
from .scc import Graph

# A cycle up to suits comes back to the very same cards within this many laps, the lcm of 1 to 4.
_MOST_LAPS, _ORDERS_OF_SUITS = 12, 24


class StateSpace:
    """With no deal, it covers every deal, and chance draws from the stock. Unless `judging`, no claim is judged.

    For `one_of_many` small decks, it uses slower code that they all share instead of compiling its own.
    """

    def __init__(
        self, variant: Variant, deal: Deal | None, budget: Budget, *, judging: bool = True, one_of_many: bool = False
    ) -> None:
        self.variant, self._deal = variant.fitted_to(deal) if deal else variant, deal
        self.variant.check_dealable()
        with budget.with_grace.interpreting():
            self._opening = Trace(variant, deal).run() if deal else None
        self._first = first = self._opening.final if self._opening else undealt(variant)
        if one_of_many and deal is None and len(variant.deck) <= SMALL_DECK:
            target = small_target(first.variant.book, variant.players)
        else:
            target = exact_target(first, judging=judging, symmetric=deal is None and variant.specialised.ignores_suits)
        self.up_to_suits = target.symmetric
        self._game = CompiledGame(target, budget, successors, judging=judging)
        self._goals = self._game.events.goals()
        self._stock = first.stock if first.order_known else ()
        self.search = BreadthFirst(self._game, first.variant, self._game.encode(first), self._stock, budget)
        self._ended_at_once = first.over or first.fault is not None
        self._graph_stopped_by: Limit | None = None

    def run(self, *, most_states: float = math.inf, until: Callable[[], bool] = lambda: False) -> SearchEnd:
        """A `must` that fires for ever is raised as the mistake that it is."""
        if self._ended_at_once:
            self.search.stop = "complete"
        stop = self.search.run(most_states=most_states, until=lambda: bool(self.search.seen(FOR_EVER)) or until())
        if looping := self.search.seen(FOR_EVER):
            list(legal_steps(self._walk(self.search.path_to(_state_at(looping.where)))[1]))
            raise InternalError("native code met a must that fires for ever, and the interpreter did not")
        return stop

    @property
    def states(self) -> int:
        return 0 if self._ended_at_once else self.search.states

    @property
    def stopped_by(self) -> Limit | None:
        """The limit that the search met, or the listing of its edges."""
        stop = self.search.stop
        return stop if stop in ("work", "memory", "seconds") else self._graph_stopped_by

    @property
    def can_end(self) -> bool:
        return self._first.over or bool(self.search.seen(ENDED))

    @property
    def winnable(self) -> bool:
        return bool(self._first.winners or self.search.seen(WON))

    def reached(self, goal: Goal) -> bool:
        """For a goal that one step shows."""
        at_once = self._opening is not None and goal.shown_by(self._opening)
        return at_once or (goal in self._goals and bool(self.search.seen(self._goals[goal])))

    def triggered(self, claim: int) -> bool:
        """Whether the premise of the claim with that index ever held."""
        book, states = self.variant.book, self._opening.last_states if self._opening else ()
        at_once = any(machine_of(book).judge(book.claims[claim], state) is not None for state in states)
        return at_once or bool(self.search.seen(self._game.events.triggered(claim)))

    def trace_to(self, goal: Goal) -> Trace:
        """A trace with the fewest moves that shows a goal that was `reached`."""
        if self._opening and goal.shown_by(self._opening):
            return self._trace([])
        return self._trace_past(self._goals[goal], goal.shown_by)

    def winning_trace(self) -> Trace:
        return self._trace([]) if self._first.winners else self._trace_past(WON, lambda run: bool(run.final.winners))

    def _trace_past(self, event: int, shows: Callable[[ReplayedTrace], bool]) -> Trace:
        seen = self.search.seen(event)
        path = self.search.path_to(_state_at(seen.where))
        steps, state = self._walk(path)
        if seen.steps < len(path):
            return self._trace(steps)
        for step in legal_steps(state):
            if shows(ReplayedTrace(state, (), (step,))):
                return self._trace([*steps, step])
        raise InternalError("native code noted something that no move of the interpreter does")

    @cached_property
    def graph(self) -> Graph | None:
        """After a complete search; None if the budget does not cover its edges."""
        try:
            sides = [sum(1 << each for each in self.variant.side_of(seat)) for seat in range(self.variant.players)]
            return None if self._ended_at_once else Graph(self.search, sides)
        except (MemoryError, OutOfBudget) as out:
            self._graph_stopped_by = out.limit if isinstance(out, OutOfBudget) else "memory"
            return None

    @property
    def analysed(self) -> bool:
        return self._ended_at_once or self.graph is not None

    def count(self, kind: scc.FlagTest) -> int:
        return self.graph.count(kind) if self.graph else 0

    def can_force_a_win(self) -> list[bool | None]:
        """By seat, for a player who sees every card, once it is `analysed`.

        A state in which a player's choice comes with a draw is solved both as theirs and as not. None if that matters.
        """
        seats = range(self.variant.players)
        if not self.graph:
            return [self.variant.is_win_for(seat + 1, self._first.winners) for seat in seats]
        at_most = self.graph.can_force(powerless=0)
        is_settled = not at_most or self._game.target.stock_only_shrinks
        at_least = at_most if is_settled else self.graph.can_force(powerless=USES_LUCK)
        return [None if (at_most ^ at_least) >> seat & 1 else bool(at_least >> seat & 1) for seat in seats]

    def trace_into(self, kind: scc.FlagTest) -> Trace | None:
        start = self.graph.nearest(kind) if self.graph else None
        return self._trace(self._walk(self.search.path_to(start))[0]) if start else None

    def trace_round(self, *, by_choice: bool) -> Trace | None:
        """A trace that ends where it has been before. If `by_choice`, the cycle needs no luck and has a way out."""
        goal = Goal("endless" if by_choice else "cycle")
        return self._lasso(goal, scc.ON_OPEN_CYCLE if by_choice else scc.ON_ANY_CYCLE, USES_LUCK * by_choice)

    def trace_while_waiting(self, goal: Goal) -> Trace | None:
        """In a game with a monitor: a trace that ends in a cycle on which its claim is never met."""
        (claim,) = (each for each in self.variant.book.eventualities if each.name == goal.name)
        return self._lasso(goal, scc.ON_CLOSED_CYCLE if claim.fair else scc.ON_ANY_CYCLE, NOT_WAITING)

    def _lasso(self, goal: Goal, kind: scc.FlagTest, ignored: int) -> Trace | None:
        """Its cycle is through a state of that kind, and through none with an `ignored` flag."""
        if not self.graph:
            return None
        if ignored:
            self.graph.classify(ignored)
        start = self.graph.nearest(kind)
        lap = self.graph.cycle_from(start) if start else []
        if ignored:
            self.graph.classify(ignored=0)
        if not start:
            return None
        steps, state = self._walk(self.search.path_to(start))
        for _ in range(2 * _MOST_LAPS):
            steps += self._follow(state, lap)
            state, trace = steps[-1].state, self._trace(steps).with_order()
            if goal.shown_by(trace.run(), self.search.states * _ORDERS_OF_SUITS):
                return trace
        raise InternalError("native code found a cycle that the interpreter does not close")

    def _walk(self, path: list[StateId]) -> tuple[list[Step], State]:
        steps = list(self._follow(self._first, path[1:]))
        return steps, steps[-1].state if steps else self._first

    def _follow(self, state: State, stored: Iterable[StateId]) -> Iterator[Step]:
        """The interpreter's moves through those stored states."""
        return steps_along(map(self.search.key, stored), state, self._game, self._stock, self.search.budget)

    def _trace(self, steps: list[Step]) -> Trace:
        if self._deal:
            return replace(Trace(self.variant, self._deal), moves=tuple(step.move for step in steps))
        rules = with_dealing(self.variant.book).rules
        return trace_from_undealt(self.variant, [(rules.index(s.firings[0].rule), s.firings[0].args) for s in steps])


def _state_at(cursor: int) -> StateId:
    shard, index = divmod(cursor, 1 << INDEX_BITS)
    return shard, index
