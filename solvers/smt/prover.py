"""Proves by induction that no play shows a goal.

A claim is seldom inductive alone, so it is strengthened with lemmas that Houdini finds among affine equalities and
bounds. Cheap lemmas are tried first, and richer ones only for the goals that are left.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...models import Variant
from ...models.interpreter.expressions import Frame, value_of
from ...models.interpreter.state import layout_of
from ...models.ir import nodes as n
from ...models.ir.build import ZERO
from ...models.ir.rules import Rule
from ..budget import Budget, OutOfBudget
from ..goals import CARDS_CONSERVED, Goal
from .deadlock import never_deadlocks
from .encoding import terms as t
from .encoding.grounding import Detail
from .encoding.steps import SymbolicState, goal_of, is_forced
from .encoding.terms import Term
from .invariants import features
from .invariants.houdini import Invariant, Statement, System
from .invariants.templates import Template
from .samples import sample
from .solver import Solver


@dataclass(frozen=True)
class Proof:
    """`lemmas` were proved along with the goal, which may not need them all. They hold until the game ends."""

    lemmas: tuple[str, ...]


@dataclass(frozen=True)
class MoveLimit:
    """Narrows a proof to plays in which a counter of moves never passes `most`."""

    counter: n.CounterSpec
    most: int


@dataclass(frozen=True)
class _Stage:
    rich: bool
    detail: Detail


_STAGES = (_Stage(False, Detail.NAMED), _Stage(True, Detail.NAMED), _Stage(True, Detail.LINKED))


def prove(variant: Variant, goals: Sequence[Goal], budget: Budget, *, seed: int = 0) -> dict[Goal, Proof]:
    """A proof for each goal that was shown unreachable from every deal. The other goals may or may not be reachable."""
    return Prover(variant, budget, seed).prove(goals)


class Prover:
    def __init__(self, variant: Variant, budget: Budget, seed: int, limit: MoveLimit | None = None) -> None:
        variant.check_dealable()
        self._variant, self._budget, self._limit = variant, budget, limit
        self._solver, self._system = Solver(variant.deck, budget, seed), System(variant, self._allowed)
        self._samples = sample(
            variant, budget, seed, lambda firing: not limit or firing.state.counter(limit.counter.name) <= limit.most
        )
        self._claims = list(dict.fromkeys([Goal("violates", CARDS_CONSERVED), *map(goal_of, variant.book.claims)]))

    def _allowed(self, state: SymbolicState, rule: Rule) -> Term:
        if not self._limit or is_forced(rule):
            return t.TRUE
        return t.less(state.scope.term(n.Read(self._limit.counter, ZERO)), t.number(self._limit.most))

    def _is_known(self, goal: Goal) -> bool:
        """Whether the game has the rule or claim. A misspelt name is never reached, and must not count as proved."""
        book = self._variant.book
        if goal.kind in ("fires", "gap", "contradiction"):
            return any(rule.name == goal.name for rule in book.rules) or (goal.kind != "fires" and not goal.name)
        return goal.kind == "deadlock" or goal in self._claims

    def prove(self, goals: Sequence[Goal]) -> dict[Goal, Proof]:
        proofs: dict[Goal, Proof] = {}
        candidates = [goal for goal in dict.fromkeys(goals) if self._is_known(goal) and goal not in self._samples.shown]
        candidates.sort(key=lambda goal: (goal not in self._claims, goal.kind == "deadlock"))
        for stage in _STAGES:
            left = [goal for goal in candidates if goal not in proofs]
            # The last stage is slow, and seldom helps with anything but a claim that should always hold.
            is_worthwhile = stage.detail == Detail.NAMED or any(goal.kind == "violates" for goal in left)
            if left and is_worthwhile:
                self._budget.tell(f"proving, {len(left)} to go")
                with suppress(OutOfBudget), self._budget.interpreting():
                    self._budget.check()
                    for goal, proof in self._attempt(left, stage):
                        proofs[goal] = proof
        return proofs

    def _attempt(self, goals: list[Goal], stage: _Stage) -> Iterator[tuple[Goal, Proof]]:
        system, solver = self._system, self._solver
        invariant = Invariant(system, self._templates(stage), self._statements(goals, stage))

        def is_alive(goal: Goal) -> bool:
            return goal not in self._claims or _words(goal) in invariant.statements

        if not invariant.make_inductive(solver, stage.detail, lambda: any(map(is_alive, goals))):
            return
        holds = invariant.holds()

        def never(cases: Iterable[Term]) -> bool:
            details = (Detail.NAMED, Detail.LINKED) if stage.rich else (Detail.NAMED,)
            return all(any(solver.refutes([holds, case], detail) for detail in details) for case in cases)

        if not never(step.effect.violation for step in system.transitions):
            return
        lemmas = (*invariant.statements, *(words for template in invariant.templates for words in template.in_words()))
        for goal in filter(is_alive, goals):
            if goal.kind == "deadlock":
                proved = never_deadlocks(system, holds, solver, stage.detail, thorough=stage.rich)
            else:
                proved = goal in self._claims or never(step.shows(goal) for step in system.transitions)
            if proved:
                yield goal, Proof(tuple(words for words in lemmas if words != _words(goal)))

    def _templates(self, stage: _Stage) -> list[Template]:
        variant = self._variant
        conditions = list(features.conditions(variant)) if stage.rich else []
        templates = [Template(variant, features.whole_state(variant), conditions, bounds=stage.rich)]
        for table in variant.book.tables:
            templates += [Template(variant, subject, [], bounds=True) for subject in features.stacks(table)]
        for template in templates:
            template.learn_from(self._samples.states)
        return templates

    def _statements(self, goals: list[Goal], stage: _Stage) -> dict[str, Statement]:
        def never_shown(goal: Goal) -> Statement:
            return lambda state: t.negate(state.shows(goal))

        def true(expr: n.Expr) -> Statement:
            return lambda state: state.scope.term(expr)

        useful = [goal for goal in self._claims if goal.kind == "violates" or goal in goals]
        statements = {_words(goal): never_shown(goal) for goal in useful if goal not in self._samples.shown}
        for table in self._variant.book.tables if stage.rich else ():
            for lone in features.lone_stacks(table):
                holds = value_of(lone.expr, layout_of(self._variant.book))
                if all(holds(Frame(state)) for state in self._samples.states):
                    statements[lone.words] = true(lone.expr)
        return statements


def _words(goal: Goal) -> str:
    return f"`{goal.name}` {'holds' if goal.kind == 'violates' else 'is never met'}"
