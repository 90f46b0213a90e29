"""Shrinks a counterexample, as in delta debugging: it leaves out runs of moves until none can go."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace

from ..models import IllegalMove, InternalError, Move, State, Step
from ..models.interpreter.steps import legal_steps
from .budget import Budget, OutOfBudget
from .goals import MOST_CLOSED_STATES, Goal
from .liveness import refuted_after
from .trace import ReplayedTrace, Trace

# A move often can only go together with its draws, or with the rest of its round.
_LONGEST_CUT = 12
# Where the work is limited, one test of a larger trap would take all of it.
MOST_STATES_TO_SHRINK = 150

# Cuts a trace where it first shows the goal, or gives None. The number says how many moves are known not to show it.
Test = Callable[[ReplayedTrace, int], ReplayedTrace | None]


def showing(goal: Goal, most_states: int) -> Test:
    """For a deadlock or a trap, a closed set counts only if it has at most `most_states`."""
    stuck: dict[Hashable, bool] = {}
    expanded: dict[Hashable, list[Step]] = {}

    def steps_from(state: State) -> Iterator[Step]:
        """Shorter plays mostly end among the same states. It must stay lazy: a state can have millions of moves."""
        if state.key in expanded:
            yield from expanded[state.key]
            return
        steps = []
        for step in legal_steps(state):
            steps.append(step)
            yield step
        expanded[state.key] = steps

    def first_shown(run: ReplayedTrace, unchanged: int) -> ReplayedTrace | None:
        cuts = map(run.cut, range(unchanged, len(run.steps) + 1))
        return next((cut for cut in cuts if goal.shown_by(cut, most_states)), None)

    def shown_at_the_end(run: ReplayedTrace, unchanged: int) -> ReplayedTrace | None:
        """Comparing two orders is a search, too slow to make at every step. The last choice and its draws will do."""
        chosen = (number for number, step in enumerate(run.steps) if not step.firings[0].rule.draws)
        return first_shown(run, max(unchanged, max(chosen, default=0)))

    def ends_stuck(run: ReplayedTrace, unchanged: int) -> ReplayedTrace | None:
        if run.final.over or run.final.fault:
            return None
        if run.final.key not in stuck:
            stuck[run.final.key] = goal.closed_set(run.final, most_states, steps_from) is not None
        return run if stuck[run.final.key] else None

    def first_refuted(run: ReplayedTrace, unchanged: int) -> ReplayedTrace | None:
        (claim,) = (each for each in run.dealt.variant.book.eventualities if each.name == goal.name)
        moves = refuted_after(run, claim, most_states)
        return None if moves is None else run.cut(moves)

    if goal.kind == "rule-order":
        return shown_at_the_end
    if goal.kind == "unmet":
        return first_refuted
    return first_shown if goal.is_momentary else ends_stuck


def confirmed(
    suspect: Callable[[], Trace], goal: Goal, budget: Budget, most_states: int = MOST_CLOSED_STATES
) -> Trace | None:
    """An engine's play, shrunk; None for a false alarm. Raises `OutOfBudget`."""
    with budget.with_grace.interpreting():
        trace = suspect()
        if not goal.is_momentary:
            if not (closed := goal.closed_set(trace.run().final, most_states)):
                return None
            if budget.shrinking_work and len(closed.states) > MOST_STATES_TO_SHRINK:
                return trace.with_order()
            most_states = closed.leeway
        if goal.kind == "unmet" and not showing(goal, most_states)(trace.run(), 0):
            return None
        if goal.kind == "rule-order" and not _is_soon_shown(trace.run(), showing(goal, most_states), budget):
            return None
    return shrink(trace, showing(goal, most_states), budget)


def _is_soon_shown(run: ReplayedTrace, test: Test, budget: Budget) -> bool:
    """A long chain of musts can make a false alarm cost more than all the rest of an audit."""
    try:
        with budget.shrinking():
            return test(run, 0) is not None
    except OutOfBudget:
        return False


def shrink(trace: Trace, test: Test, budget: Budget) -> Trace:
    """A play from a real deal that passes the test. If it is `shrunk`, it fails it with any one step left out."""
    shrunk = True
    for longest in (_LONGEST_CUT, 1) if not trace.order_known else (_LONGEST_CUT,):
        try:
            with budget.with_grace.interpreting():
                run = test(trace.run(), 0)
        except IllegalMove as error:
            raise InternalError(f"an engine made a move that the interpreter refuses: {error}") from error
        if run is None:
            raise InternalError(f"an engine's play of {trace.variant.book.name} does not show what it should")
        trace = replace(trace, moves=run.moves)
        try:
            with budget.shrinking():
                for shorter in _ever_shorter(run, test, longest):
                    trace = replace(trace, moves=shorter.moves)
        except OutOfBudget:
            shrunk = False
        trace = trace.with_order()
    return replace(trace, shrunk=shrunk)


def _ever_shorter(run: ReplayedTrace, test: Test, longest: int) -> Iterator[ReplayedTrace]:
    while True:
        before = len(run.steps)
        for start in reversed(range(before)):
            for length in range(min(longest, len(run.steps) - start), 0, -1):
                rest = run.moves[start + length :]
                if (shorter := _continued(run.cut(start), rest)) and (shown := test(shorter, start)):
                    yield (run := shown)
                    break
        if len(run.steps) == before:
            return


def _continued(run: ReplayedTrace, moves: tuple[Move, ...]) -> ReplayedTrace | None:
    try:
        return run.then(moves)
    except IllegalMove:
        return None
