"""Solves one deal or position."""

from collections.abc import Mapping
from dataclasses import replace

from ...models import Deal, Position, State, start
from ..budget import Budget
from ..solution import Objective, Solution
from .attempts import Attempt, Task, for_draws, for_moves
from .fewest_draws.workspace import DRAWS_KERNELS
from .fewest_moves.workspace import MOVES_KERNELS
from .kernels.search import NO_BUDGET
from .lines import Line, checked, tidy
from .reasons import summarise
from .rules import Rules, covered_variant

SHORTENING_STEPS = 3_000_000
FIRST_LINE_STEPS = 200_000


def solve_cookie_monster(
    deal: Deal | Position,
    goal: Objective,
    readings: Mapping[str, str] | None,
    budget: Budget,
) -> Solution:
    """Raises `InputError` for an unsound deal, a counted stock, and a reading that the solver does not cover."""
    variant, rules = covered_variant(readings), Rules.of(readings)
    if isinstance(deal, Position):
        state, position = deal.known_state(variant), deal.with_known_stock
    else:
        state, position = start(variant, deal), Position.of(deal)
    task = Task(position, state, rules)

    try:
        tuned = rules.are_tuned(position.monster is not None)
        if tuned:
            budget.loading(DRAWS_KERNELS.load)
        if goal == "moves" or not tuned:
            budget.loading(MOVES_KERNELS.load)
    except KeyboardInterrupt:
        attempt = Attempt((), 0, True, False, lambda _: "The search was interrupted before it began.")
    else:
        attempt = (
            _fewest_moves(task, budget) if goal == "moves" else for_draws(task, budget, NO_BUDGET, SHORTENING_STEPS)
        )

    try:
        line = tidy(state, attempt.line)
    except KeyboardInterrupt:
        line, attempt = attempt.line, replace(attempt, interrupted=True)
    played = checked(deal, line, variant.readings, goal, attempt.bound) if line else None
    score = None if played is None else played.moves if goal == "moves" else played.draws
    ending = "was interrupted" if attempt.interrupted else f"ran out of {'memory' if attempt.out_of_memory else 'time'}"
    return Solution(
        verdict="winnable" if played else "unwinnable" if attempt.bound is None else "unknown",
        deal=position.cards_by_zone if isinstance(deal, Position) else deal,
        line=line,
        draws=played.draws if played else None,
        moves=played.moves if played else None,
        goal=goal,
        bound=attempt.bound,
        optimal=played is not None and score == attempt.bound,
        reason=attempt.reason(score) if attempt.reason else summarise(goal, score, attempt.bound, ending),
        interrupted=attempt.interrupted,
        replay=played,
        position=None if position.monster is None else position,
        readings=variant.changed_readings,
    )


def tuned_win(deal: Deal, first: State, budget: Budget) -> Line:
    """A winning line, or none if a short search finds none or the tuned search does not cover the readings."""
    readings = first.variant.readings
    if readings["new-monster"] != "hand" or not (rules := Rules.of(readings)).are_tuned():
        return ()
    budget.loading(DRAWS_KERNELS.load)
    attempt = for_draws(Task(Position.of(deal), first, rules), budget, FIRST_LINE_STEPS, 0)
    if attempt.interrupted:
        raise KeyboardInterrupt
    if line := tidy(first, attempt.line):
        checked(deal, line, readings, "draws", attempt.bound)
    return line


def _fewest_moves(task: Task, budget: Budget) -> Attempt:
    """The search for draws goes first: it is the quicker to find some line, or to show that there is none."""
    first = for_draws(task, budget, FIRST_LINE_STEPS, 0)
    if not first.line and first.bound is not None and not first.interrupted:
        first = for_draws(task, budget.share(0.5), NO_BUDGET, 0)
    if first.bound is None:
        return first
    if first.interrupted:
        return replace(first, bound=1, reason=None)
    moves = sum(move.verb != "discard" for move in first.line)
    second = for_moves(task, budget, moves or None)
    return replace(second, line=second.line or first.line)
