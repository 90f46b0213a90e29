"""Solve one deal or position."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from time import monotonic
from typing import get_args

from ...models import Deal, Position, start
from ...models.errors import InputError, unknown_name
from .attempts import Attempt, Task, for_draws, for_moves
from .general_space import general_library
from .lines import checked, tidy
from .reasons import summarise
from .rules import Rules, covered_variant
from .solution import Goal, Solution
from .workspace import NO_BUDGET, library

DEFAULT_SECONDS = 30.0
DEFAULT_MEMORY = 1024
SHORTENING_STEPS = 3_000_000
FIRST_LINE_STEPS = 200_000


def solve(
    deal: Deal | Position,
    *,
    goal: Goal = "draws",
    readings: Mapping[str, str] | None = None,
    seconds: float = DEFAULT_SECONDS,
    memory: int = DEFAULT_MEMORY,
    on_compile: Callable[[], None] | None = None,
) -> Solution:
    """Win a deal or position of Cookie Monster solitaire in the fewest draws or moves, or prove that it can't be won.

    When `seconds` or `memory` (megabytes) run out, or on Ctrl-C, the result holds the best line and bound so far.
    `on_compile` is called before kernels are compiled, which happens once a machine and is not counted in `seconds`.
    Raises `InputError` for an unsound deal or budget, a counted stock, and a reading that the solver does not cover.
    """
    if goal not in get_args(Goal):
        raise unknown_name("goal", goal, get_args(Goal))
    if math.isnan(seconds) or seconds <= 0:
        raise InputError(f"seconds must be more than 0, not {seconds:g}")
    if memory < 1:
        raise InputError(f"memory must be at least 1 MB, not {memory}")
    variant, rules = covered_variant(readings), Rules.of(readings)
    if isinstance(deal, Position):
        state, position = deal.known_state(variant), deal.with_known_stock
    else:
        state, position = start(variant, deal), Position.of(deal)
    task = Task(position, state, rules, memory)

    try:
        tuned = rules.are_tuned(position.monster is not None)
        if tuned:
            library(on_compile)
        if goal == "moves" or not tuned:
            general_library(on_compile)
    except KeyboardInterrupt:
        attempt = Attempt((), 0, True, False, lambda _: "The search was interrupted before it began.")
    else:
        deadline = monotonic() + seconds
        attempt = (
            _fewest_moves(task, deadline) if goal == "moves" else for_draws(task, deadline, NO_BUDGET, SHORTENING_STEPS)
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


def _fewest_moves(task: Task, deadline: float) -> Attempt:
    """The search for draws goes first: it is the quicker to find some line, or to show that there is none."""
    first = for_draws(task, deadline, FIRST_LINE_STEPS, 0)
    if not first.line and first.bound is not None and not first.interrupted:
        first = for_draws(task, (monotonic() + deadline) / 2, NO_BUDGET, 0)
    if first.bound is None:
        return first
    if first.interrupted:
        return replace(first, bound=1, reason=None)
    moves = sum(move.verb != "discard" for move in first.line)
    second = for_moves(task, deadline, moves or None)
    return replace(second, line=second.line or first.line)
