"""Weakens guesses until every deal meets them and every step keeps them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ....models import Variant
from ....models.ir.rules import Rule
from ..encoding import binders
from ..encoding import terms as t
from ..encoding.grounding import Detail
from ..encoding.state import Unknowns
from ..encoding.steps import SymbolicState, Transition
from ..encoding.terms import Term
from ..solver import Solver
from .templates import PROBES, Template

# Something that is kept or dropped as a whole, such as a claim. It speaks of finished states too.
Statement: TypeAlias = Callable[[SymbolicState], Term]


@dataclass(frozen=True)
class Obligation:
    """A way to reach the state `after`: by a step from `before`, or by the deal."""

    given: Term
    before: SymbolicState | None
    after: SymbolicState


class System:
    """Any deal, and any step from any state. Only steps that meet `allowed` are taken."""

    def __init__(self, variant: Variant, allowed: Callable[[SymbolicState, Rule], Term]) -> None:
        dealt, anything = Unknowns(variant, dealt=True), Unknowns(variant, dealt=False)
        self.now, self.facts = SymbolicState(variant, anything.world), t.all_of(*anything.facts)
        fired = [self.now.fire(rule, allowed(self.now, rule)) for rule in variant.specialised.rules]
        self.transitions: list[Transition] = [step for step in fired if step.taken is not t.FALSE]
        self.cases = [Obligation(t.all_of(*dealt.facts), None, SymbolicState(variant, dealt.world))]
        for step in self.transitions:
            self.cases.append(Obligation(step.completes, self.now, self.now.then(step.effect.world)))


class Invariant:
    """After `settle`, all that is left of `studies` and `statements` holds in every state that play can reach."""

    def __init__(self, system: System, templates: Sequence[Template], statements: Mapping[str, Statement]) -> None:
        self._system, self.templates, self.statements = system, templates, dict(statements)
        self._terms: dict[tuple[str, SymbolicState], Term] = {}

    def _stated(self, moment: SymbolicState) -> dict[str, Term]:
        for name, statement in self.statements.items():
            if (name, moment) not in self._terms:
                self._terms[name, moment] = statement(moment)
        return {name: self._terms[name, moment] for name in self.statements}

    def holds(self) -> Term:
        """That the system's state is unfinished and meets the invariant."""
        now = self._system.now
        lemmas = [template.holds(now) for template in self.templates]
        return t.all_of(self._system.facts, t.negate(now.over), *lemmas, *self._stated(now).values())

    def settle(self, solver: Solver, detail: Detail, is_wanted: Callable[[], bool]) -> bool:
        """False if it stopped early: what is left is no longer wanted, or can't be weakened. Raises `OutOfBudget`."""
        cases, kept_in_a_row, position = self._system.cases, 0, 0
        while kept_in_a_row < len(cases):
            if not is_wanted():
                return False
            guesses = self._guesses()
            if not self._weaken(cases[position], solver, detail):
                kept_in_a_row, position = kept_in_a_row + 1, (position + 1) % len(cases)
            elif self._guesses() == guesses:
                return False
            else:
                kept_in_a_row = 0
        return True

    def _weaken(self, case: Obligation, solver: Solver, detail: Detail) -> bool:
        before = self._stated(case.before) if case.before else {}
        changed = {name: term for name, term in self._stated(case.after).items() if term is not before.get(name)}
        fails = [template.fails(case.after, case.before) for template in self.templates]
        denials = {name: binders.said_of(t.negate(term), PROBES) for name, term in changed.items()}
        broken = t.any_of(*fails, *denials.values())
        model = solver.solve([case.given, self.holds() if case.before else t.TRUE, broken], detail)
        if model is None:
            return False
        for template, failure in zip(self.templates, fails, strict=True):
            if model[failure]:
                template.learn_from_model(model, case.after)
        for name, term in denials.items():
            if model[term]:
                del self.statements[name]
        return True

    def _guesses(self) -> object:
        return list(self.statements), [template.lemmas for template in self.templates]
