"""Solves one deal or position: decides it, improves the line for the goal, and has the interpreter replay it."""

import sys
from dataclasses import replace
from functools import partial

from ...models import Deal, Move, Replay, State
from ...models.catalog import reference_to
from ...models.replay import replay_from
from ..budget import Budget, OutOfBudget
from ..codegen.env import NEVER
from ..search.kernels.children import MOST_CARDS, SCORE
from ..search.tree import Start
from ..solution import Objective, Solution
from .forms import Forms
from .improving import Improver
from .lines import Line, winning
from .portfolio import Outcome, Portfolio
from .scores import cards_missing, check_has_score, fewest_moves, score_of
from .starts import from_state

_EFFORT_FOR_FEWEST_MOVES = 12
# The share of the time that deciding a deal may take when the goal is its score.
_SHARE_BEFORE_SCORE = 0.5


def solve_state(first: State, deal: Deal, goal: Objective, budget: Budget) -> Solution:
    variant = first.variant
    if goal == "score":
        check_has_score(variant)
    blank = replace(unknown(deal, goal, "", first.variant.changed_readings, reference_to(variant.book)), start=first)
    if first.over or first.fault:
        ended = Outcome(0, faulty=first.fault.rules[0] if first.fault else None)
        played = replay_from(first, ())
        decided = _won(blank, played, "It is won as it lies.") if first.winners else _not_won(blank, ended)
        if goal != "score":
            return decided
        score = score_of(first)
        return replace(decided, score=score, bound=score if first.over else None, optimal=first.over)
    forms = Forms(variant, budget, first)
    decided = _decided(blank, first, forms, budget.share(_SHARE_BEFORE_SCORE) if goal == "score" else budget)
    return _with_best_score(decided, first, forms, budget) if goal == "score" and not decided.interrupted else decided


def unknown(deal: Deal, goal: Objective, reason: str, readings: dict[str, str], game: str) -> Solution:
    return Solution("unknown", deal, (), None, None, goal, 0, False, reason, False, None, None, readings, game)


def general_win(first: State, budget: Budget, most_states: int) -> tuple[Move, ...]:
    """A winning line, or none if so many states have no win."""
    outcome, improver = _shortened(from_state(first), Forms(first.variant, budget, first), budget, 0, most_states)
    if (improver or outcome).stopped_by == "Ctrl-C":
        raise KeyboardInterrupt
    return tuple(step.move for step in winning(improver.line, first).steps) if improver and improver.line else ()


def _shortened(
    start: Start, forms: Forms, budget: Budget, effort: int, most_states: int = sys.maxsize
) -> tuple[Outcome, Improver | None]:
    """Decides the deal, and shortens a win; then again, with more `effort`. The searches' memory is free afterwards."""
    portfolio = Portfolio(forms, budget, watched=True)
    outcome = portfolio.decide(start, most_states)
    if not outcome.finder:
        return outcome, None
    improver = Improver(forms, start, budget, Line.found_by(outcome.finder))
    improver.until_stopped(*(partial(improver.shorten, portfolio.best_first, each) for each in (1, effort) if each))
    return replace(outcome, finder=None), improver


def _decided(blank: Solution, first: State, forms: Forms, budget: Budget) -> Solution:
    outcome, improver = _shortened(
        from_state(first), forms, budget, effort=_EFFORT_FOR_FEWEST_MOVES * (blank.goal == "moves")
    )
    if improver is None:
        return _not_won(blank, outcome)
    fewest = blank.goal == "moves"
    if fewest and not improver.stopped_by:
        improver.until_stopped(improver.prove_shortest)
    assert improver.line
    try:
        with budget.with_grace.interpreting():
            played = winning(improver.line, first)
    except OutOfBudget as out:
        return replace(blank, reason=f"A line was found, but its replay was stopped by {out.limit}.")
    won = _won(blank, played, f"Found after {_states(outcome.states)}; it may not be the shortest.")
    won = replace(won, interrupted=improver.stopped_by == "Ctrl-C")
    if not fewest:
        return won
    bound = max(improver.bound, fewest_moves(first))
    stopped = f"The search for a shorter win was stopped by {improver.stopped_by}; none has fewer than {bound} moves."
    is_optimal = bound == played.moves
    return replace(won, bound=bound, optimal=is_optimal, reason="No win has fewer moves." if is_optimal else stopped)


def _states(count: int) -> str:
    return f"{count:,} state{'s' * (count != 1)}"


def _with_line(solution: Solution, played: Replay) -> Solution:
    line = tuple(step.move for step in played.steps)
    return replace(solution, line=line, draws=played.draws, moves=played.moves, replay=played)


def _won(blank: Solution, played: Replay, reason: str) -> Solution:
    """Any line will do for the goal `draws`, so the only bound on them is 0."""
    is_optimal = {"draws": played.draws == 0, "moves": played.moves == 0}.get(blank.goal, False)
    return replace(_with_line(blank, played), verdict="winnable", optimal=is_optimal, reason=reason)


def _not_won(blank: Solution, outcome: Outcome) -> Solution:
    states = _states(outcome.states)
    if outcome.stopped_by:
        reason = f"The search was stopped by {outcome.stopped_by} after {states}."
        if outcome.stopped_by != "Ctrl-C":
            reason += f" More {outcome.stopped_by}, or a `distance` or pruning in the rules, may settle it."
        return replace(blank, reason=reason, interrupted=outcome.stopped_by == "Ctrl-C")
    if faulty := outcome.faulty:
        reason = f"None of {states} is a win, but some play stops at a gap or contradiction in `{faulty.name}` "
        return replace(blank, reason=f"{reason}({faulty.file}:{faulty.line}); `cardproof check` shows it.")
    assumes = tuple(origin.name for origin in outcome.assumes)
    searched = "Even the relaxed game has no win" if outcome.by_relaxation else "All that can follow the deal"
    reason = f"{searched} in its {states}." if outcome.by_relaxation else f"{searched}, {states}, was searched."
    reason += f" That assumes the declared pruning: {', '.join(assumes)}." * bool(assumes)
    return replace(blank, verdict="unwinnable", bound=None, reason=reason, assumes=assumes)


def _with_best_score(decided: Solution, first: State, forms: Forms, budget: Budget) -> Solution:
    counter = first.variant.book.score
    if decided.replay and not counter:
        score = score_of(_last(decided.replay))
        return replace(decided, score=score, bound=score, optimal=True, reason="A win has the best score.")
    improver = Improver(forms, from_state(first), budget, None)
    if counter:
        best = counter.minimum - score_of(_last(decided.replay)) if decided.replay else NEVER
        aim = SCORE, best, counter.minimum - counter.maximum
    else:
        aim = MOST_CARDS, cards_missing(first), -1
    improver.until_stopped(partial(improver.raise_score, *aim))
    try:
        with budget.with_grace.interpreting():
            played = improver.line.replayed(first) if improver.line else decided.replay or replay_from(first, ())
    except OutOfBudget as out:
        played, improver.stopped_by = decided.replay or replay_from(first, ()), out.limit
    score, is_optimal = score_of(_last(played)), improver.stopped_by is None
    words = "No line scores more." if is_optimal else f"The search for more was stopped by {improver.stopped_by}."
    verdict = "winnable" if played.verdict == "won" else decided.verdict
    reason = f"{decided.reason} {words}" if verdict != "winnable" else words
    scored = replace(_with_line(decided, played), verdict=verdict, score=score, optimal=is_optimal, reason=reason)
    return replace(scored, bound=score if is_optimal else None, interrupted=improver.stopped_by == "Ctrl-C")


def _last(played: Replay) -> State:
    return played.steps[-1].state if played.steps else played.start
