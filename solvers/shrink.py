"""Cuts a play down until no step can go."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace

from ..models import IllegalMove, InternalError, Move, State, Step
from ..models.interpreter.steps import legal_steps
from .budget import Budget, OutOfBudget
from .goals import MOST_CLOSED_STATES, Goal
from .trace import Play, Run

# A move often can only go together with its draws, or with the rest of its round.
_LONGEST_CUT = 12

# Gives the part of a run that shows something, if any part does. No run shorter than the given length shows it.
Test = Callable[[Run, int], Run | None]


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

    def first_shown(run: Run, unchanged: int) -> Run | None:
        cuts = map(run.cut, range(unchanged, len(run.steps) + 1))
        return next(filter(goal.shown_by, cuts), None)

    def ends_stuck(run: Run, unchanged: int) -> Run | None:
        if run.final.over or run.final.fault:
            return None
        if run.final.key not in stuck:
            stuck[run.final.key] = goal.closed_set(run.final, most_states, steps_from) is not None
        return run if stuck[run.final.key] else None

    return first_shown if goal.is_momentary else ends_stuck


def confirmed(
    suspect: Callable[[], Play], goal: Goal, budget: Budget, most_states: int = MOST_CLOSED_STATES
) -> Play | None:
    """An engine's play, shrunk; None for a suspected deadlock or trap that is not one. Raises `OutOfBudget`."""
    with budget.with_grace.interpreting():
        play = suspect()
        if not goal.is_momentary:
            if not (closed := goal.closed_set(play.run().final, most_states)):
                return None
            most_states = closed.leeway
    return shrink(play, showing(goal, most_states), budget)


def shrink(play: Play, test: Test, budget: Budget) -> Play:
    """A play from a real deal that passes the test. If it is `shrunk`, it fails it with any one step left out."""
    shrunk = True
    for longest in (_LONGEST_CUT, 1) if not play.order_known else (_LONGEST_CUT,):
        try:
            with budget.with_grace.interpreting():
                run = test(play.run(), 0)
        except IllegalMove as error:
            raise InternalError(f"an engine made a move that the interpreter refuses: {error}") from error
        if run is None:
            raise InternalError(f"an engine's play of {play.variant.book.name} does not show what it should")
        play = replace(play, moves=run.moves)
        try:
            with budget.interpreting():
                for shorter in _ever_shorter(run, test, longest):
                    play = replace(play, moves=shorter.moves)
        except OutOfBudget:
            shrunk = False
        play = play.with_order()
    return replace(play, shrunk=shrunk)


def _ever_shorter(run: Run, test: Test, longest: int) -> Iterator[Run]:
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


def _continued(run: Run, moves: tuple[Move, ...]) -> Run | None:
    try:
        return run.then(moves)
    except IllegalMove:
        return None
