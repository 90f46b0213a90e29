"""Solves one deal or position: decides it, improves the line for the goal, and has the interpreter replay it."""

from dataclasses import replace
from functools import partial

from ...models import Deal, InputError, Replay, State
from ...models.catalog import reference_to
from ...models.interpreter.machine import machine_of
from ...models.ir import nodes as n
from ...models.ir.shortfall import shortfall_of
from ...models.replay import replay_from
from ..budget import Budget, OutOfBudget
from ..codegen.env import NEVER
from ..search.kernels.children import MOST_CARDS, SCORE
from ..solution import Objective, Solution
from .forms import Forms
from .improving import Improver
from .lines import Line, winning
from .portfolio import Outcome, Portfolio
from .starts import from_state

_EFFORT_FOR_FEWEST_MOVES = 12
# The share of the time that deciding a deal may take when the goal is its score.
_SHARE_BEFORE_SCORE = 0.5


def solve_state(first: State, deal: Deal, goal: Objective, budget: Budget) -> Solution:
    variant = first.variant
    if goal == "score" and not (variant.book.score or shortfall_of(variant.specialised)):
        raise InputError(f"{variant.book.name} has no score, and its win counts no cards; declare a game.score()")
    blank = replace(unknown(deal, goal, "", first.variant.changed_readings, reference_to(variant.book)), start=first)
    if first.over or first.fault:
        ended = Outcome(0, faulty=first.fault.rules[0] if first.fault else None)
        played = replay_from(first, ())
        decided = _won(blank, played, "It is won as it lies.") if first.winners else _not_won(blank, ended)
        return replace(decided, score=_score(first)) if goal == "score" else decided
    forms = Forms(variant, budget, first)
    decided = _decided(blank, first, forms, budget.share(_SHARE_BEFORE_SCORE) if goal == "score" else budget)
    return _with_best_score(decided, first, forms, budget) if goal == "score" and not decided.interrupted else decided


def unknown(deal: Deal, goal: Objective, reason: str, readings: dict[str, str], game: str) -> Solution:
    return Solution("unknown", deal, (), None, None, goal, 0, False, reason, False, None, None, readings, game)


def _decided(blank: Solution, first: State, forms: Forms, budget: Budget) -> Solution:
    start, portfolio = from_state(first), Portfolio(forms, budget, watched=True)
    outcome = portfolio.decide(start)
    if not outcome.finder:
        return _not_won(blank, outcome)
    improver, fewest = Improver(forms, start, budget, Line.found_by(outcome.finder)), blank.goal == "moves"
    tasks = [partial(improver.shorten, portfolio.best_first)]
    tasks += [partial(improver.shorten, portfolio.best_first, _EFFORT_FOR_FEWEST_MOVES)] * fewest
    improver.until_stopped(*tasks)
    del portfolio, tasks  # A* takes all the memory
    states, outcome = outcome.states, Outcome(outcome.states)
    if fewest and not improver.stopped_by:
        improver.until_stopped(improver.prove_shortest)
    assert improver.line
    try:
        with budget.with_grace.interpreting():
            played = winning(improver.line, first)
    except OutOfBudget as out:
        return replace(blank, reason=f"A line was found, but its replay was stopped by {out.limit}.")
    won = _won(blank, played, f"Found after {_states(states)}; it may not be the shortest.")
    won = replace(won, interrupted=improver.stopped_by == "Ctrl-C")
    if not fewest:
        return won
    bound = max(improver.bound, _fewest_moves(first))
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


def _missing(state: State) -> int:
    shortfall = shortfall_of(state.variant.specialised)
    assert shortfall
    return machine_of(state.variant.book).evaluate(shortfall.missing, state)


def _fewest_moves(first: State) -> int:
    shortfall = shortfall_of(first.variant.specialised)
    return max(_missing(first), 0) if shortfall and shortfall.one_a_move else 0


def _score(state: State) -> int:
    """The declared one, or else the cards that are where a win wants them, or that have left where it does not."""
    variant, shortfall = state.variant, shortfall_of(state.variant.specialised)
    if variant.book.score:
        return state.scores[0]
    assert shortfall
    if shortfall.filled:
        sizes = (n.Size(n.Contents(n.Place(zone, None))) for zone in shortfall.zones)
        return sum(machine_of(variant.book).evaluate(size, state) for size in sizes)
    dealt = sum(count for zone, _, count in variant.shares if zone in shortfall.zones)
    in_stock = len(variant.deck) - sum(count for _, _, count in variant.shares)
    return dealt + in_stock * (variant.book.dealing.stock in shortfall.zones) - _missing(state)


def _with_best_score(decided: Solution, first: State, forms: Forms, budget: Budget) -> Solution:
    counter = first.variant.book.score
    if decided.replay and not counter:
        score = _score(_last(decided.replay))
        return replace(decided, score=score, bound=score, optimal=True, reason="A win has the best score.")
    improver = Improver(forms, from_state(first), budget, None)
    if counter:
        best = counter.minimum - _score(_last(decided.replay)) if decided.replay else NEVER
        aim = SCORE, best, counter.minimum - counter.maximum
    else:
        aim = MOST_CARDS, _missing(first), -1
    improver.until_stopped(partial(improver.raise_score, *aim))
    try:
        with budget.with_grace.interpreting():
            played = improver.line.replayed(first) if improver.line else decided.replay or replay_from(first, ())
    except OutOfBudget as out:
        played, improver.stopped_by = decided.replay or replay_from(first, ()), out.limit
    score, is_optimal = _score(_last(played)), improver.stopped_by is None
    words = "No line scores more." if is_optimal else f"The search for more was stopped by {improver.stopped_by}."
    verdict = "winnable" if played.verdict == "won" else decided.verdict
    reason = f"{decided.reason} {words}" if verdict != "winnable" else words
    scored = replace(_with_line(decided, played), verdict=verdict, score=score, optimal=is_optimal, reason=reason)
    return replace(scored, bound=score if is_optimal else None, interrupted=improver.stopped_by == "Ctrl-C")


def _last(played: Replay) -> State:
    return played.steps[-1].state if played.steps else played.start
