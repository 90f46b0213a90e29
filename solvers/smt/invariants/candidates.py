"""The statements that Houdini is offered: the game's claims, and guesses that may help with goals that are open."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....models import State, Variant
from ....models.interpreter.expressions import Frame, value_of
from ....models.interpreter.state import layout_of
from ....models.ir import nodes as n
from ....models.ir.rules import Rule, read_by
from ...goals import CARDS_CONSERVED, Goal
from ..encoding import terms as t
from ..encoding.steps import SymbolicState, goal_of
from ..encoding.terms import Term
from ..system import is_heavy
from .features import lone_stacks
from .houdini import Statement

CONSERVED = Goal("violates", CARDS_CONSERVED)


def of_claims(variant: Variant) -> dict[Goal, Statement]:
    """That each goal is never shown."""
    claims, statements = variant.specialised.claims, {}
    for goal in dict.fromkeys([CONSERVED, *map(goal_of, claims)]):
        heavy = any(is_heavy((claim.premise, claim.holds)) for claim in claims if goal_of(claim) == goal)
        words = f"`{goal.name}` {'holds' if goal.kind == 'violates' else 'is never met'}"
        statements[goal] = Statement(words, partial(_never_shown, goal), heavy)
    return statements


def _never_shown(goal: Goal, state: SymbolicState) -> Term:
    return t.negate(state.shows(goal))


def about_stacks(variant: Variant, rules: Sequence[Rule], states: Sequence[State]) -> Iterator[Statement]:
    """That stacks differ in a field which those rules read, where they do so in all those states."""
    read = read_by(tuple(rules))
    for table in variant.book.tables:
        for lone in (each for field in table.fields if field in read for each in lone_stacks(table, field)):
            holds = value_of(lone.expr, layout_of(variant.book))
            if all(holds(Frame(state)) for state in states):
                yield Statement(lone.words, partial(_is_true, lone.expr), heavy=True, expr=lone.expr)


def _is_true(expr: n.Expr, state: SymbolicState) -> Term:
    return state.scope.term(expr)


def weakest_preconditions(goal: Goal, rules: Sequence[Rule]) -> Iterator[Statement]:
    """That the next step does not show the goal. `rules` are those that could. A rule with arguments is left out."""
    if goal.kind == "deadlock":
        yield Statement("some rule can fire", lambda state: t.negate(state.offers_none(state.book.rules)), heavy=True)
    for rule in rules if goal.kind in ("gap", "contradiction") else ():
        if not rule.params:
            yield Statement(f"`{rule.name}` would meet no {goal.kind}", partial(_is_safe, rule, goal), heavy=True)


def _is_safe(rule: Rule, goal: Goal, state: SymbolicState) -> Term:
    return t.negate(state.fire(rule).shows(goal))
