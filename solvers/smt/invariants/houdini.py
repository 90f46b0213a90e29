"""The Houdini algorithm, which finds an inductive invariant among candidate lemmas.

Assume all candidates, and ask Z3 for a deal or a step after which one is false. Drop that one, or weaken it to admit
the new state, and ask again. When Z3 finds none, those that remain hold in every reachable state.
"""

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
from .templates import Template, probes

# A candidate that is kept or dropped whole, such as a claim. Unlike a template, it must hold in finished states too.
Statement: TypeAlias = Callable[[SymbolicState], Term]


@dataclass(frozen=True)
class Obligation:
    """One case of the induction: `after` is reached, under `given`, by a step from `before` or else by the deal."""

    given: Term
    before: SymbolicState | None
    after: SymbolicState


class System:
    """The game as a transition system: any deal, and any step from the arbitrary state `now` that meets `allowed`."""

    def __init__(self, variant: Variant, allowed: Callable[[SymbolicState, Rule], Term]) -> None:
        dealt, anything = Unknowns(variant, dealt=True), Unknowns(variant, dealt=False)
        self.now, self.facts = SymbolicState(variant, anything.store), t.all_of(*anything.facts)
        fired = [self.now.fire(rule, allowed(self.now, rule)) for rule in variant.specialised.rules]
        self.transitions: list[Transition] = [step for step in fired if step.taken is not t.FALSE]
        self.obligations = [Obligation(t.all_of(*dealt.facts), None, SymbolicState(variant, dealt.store).opened())]
        for step in self.transitions:
            self.obligations.append(Obligation(step.completes, self.now, self.now.then(step.effect.store)))


class Invariant:
    """Candidate lemmas. Once `make_inductive` succeeds, the `templates` and `statements` that remain are proved."""

    def __init__(self, system: System, templates: Sequence[Template], statements: Mapping[str, Statement]) -> None:
        self._system, self.templates, self.statements = system, templates, dict(statements)
        self._terms: dict[tuple[str, SymbolicState], Term] = {}

    def _stated(self, state: SymbolicState) -> dict[str, Term]:
        for name, statement in self.statements.items():
            if (name, state) not in self._terms:
                self._terms[name, state] = statement(state)
        return {name: self._terms[name, state] for name in self.statements}

    def holds(self) -> Term:
        """That the system's state is unfinished and meets the invariant."""
        now = self._system.now
        lemmas = [template.holds(now) for template in self.templates]
        return t.all_of(self._system.facts, t.negate(now.over), *lemmas, *self._stated(now).values())

    def make_inductive(self, solver: Solver, detail: Detail, is_wanted: Callable[[], bool]) -> bool:
        """Runs Houdini. False if it gave up, unwanted or unable to weaken anything. May raise `OutOfBudget`."""
        obligations, kept_in_a_row, position = self._system.obligations, 0, 0
        while kept_in_a_row < len(obligations):
            if not is_wanted():
                return False
            candidates = self._candidates()
            if not self._weaken(obligations[position], solver, detail):
                kept_in_a_row, position = kept_in_a_row + 1, (position + 1) % len(obligations)
            elif self._candidates() == candidates:
                return False
            else:
                kept_in_a_row = 0
        return True

    def _weaken(self, obligation: Obligation, solver: Solver, detail: Detail) -> bool:
        """Whether Z3 found a counterexample to the obligation. If so, the candidates now admit it."""
        before = self._stated(obligation.before) if obligation.before else {}
        changed = {name: term for name, term in self._stated(obligation.after).items() if term is not before.get(name)}
        fails = [template.fails(obligation.after, obligation.before) for template in self.templates]
        denials = {
            name: binders.skolemised(t.negate(term), probes(obligation.after.book.deck.span))
            for name, term in changed.items()
        }
        broken = t.any_of(*fails, *denials.values())
        model = solver.solve([obligation.given, self.holds() if obligation.before else t.TRUE, broken], detail)
        if model is None:
            return False
        for template, failure in zip(self.templates, fails, strict=True):
            if model[failure]:
                template.learn_from_model(model, obligation.after)
        for name, term in denials.items():
            if model[term]:
                del self.statements[name]
        return True

    def _candidates(self) -> object:
        return list(self.statements), [template.lemmas for template in self.templates]
