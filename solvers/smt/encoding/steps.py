"""The transition relation: which rules are in force in a symbolic state, and the state after one of them fires."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ....models import Variant
from ....models.ir import nodes as n
from ....models.ir.rules import Claim, Rule
from ...goals import CARDS_CONSERVED, Goal
from . import terms as t
from .expressions import TermScope, Value
from .state import StateTerms, conserved, is_weighed, merged
from .statements import Effect
from .terms import Term


@dataclass(frozen=True)
class Transition:
    """One rule firing with unknown `args`. `taken` is the condition that it does, and `effect` is valid only then.

    `choices` has the unknown number behind each argument. For a subset, that number only identifies the set.
    """

    rule: Rule
    choices: tuple[Term, ...]
    args: tuple[Value, ...]
    taken: Term
    effect: Effect

    @cached_property
    def completes(self) -> Term:
        """Whether it is taken, and meets no fault."""
        return t.all_of(self.taken, *(t.negate(reached) for _, reached in self.effect.faults))

    def shows(self, goal: Goal) -> Term:
        """Whether the step itself shows a goal, apart from the state that it leads to."""
        if goal.kind == "fires":
            return self.taken if self.rule.name == goal.name and not self.rule.derived else t.FALSE
        faults = self.effect.faults
        return t.any_of(*(at for f, at in faults if f.kind == goal.kind and goal.name in ("", f.rules[0].name)))


class SymbolicState:
    """A state, not at a fault, whose contents are terms. Each question about it is answered with a formula."""

    def __init__(self, variant: Variant, store: StateTerms) -> None:
        self.variant, self.store, self.book = variant, store, variant.specialised
        self.scope = TermScope(variant, store, store)
        self.over = t.equal(store[self.book.over, "value"][t.ZERO], t.ONE)
        # Only one rule fires in a step, so all rules share the unknowns for their card arguments. Fewer is faster.
        self._cards: dict[int, Term] = defaultdict(lambda: t.unknown_card(self.book.deck.span))

    def then(self, store: StateTerms) -> SymbolicState:
        return SymbolicState(self.variant, store)

    def opened(self) -> SymbolicState:
        """From the cards as laid out: once those that are dealt face down have been turned."""
        return self.then(Effect(self.book.dealing.opening, self.scope).store)

    def enabled(self, rule: Rule) -> Term:
        return self.scope.term(rule.enabled)

    def _reaches(self, position: int) -> Term:
        """Whether the game is not over, and no must before that position in the file is enabled."""
        return t.all_of(t.negate(self.over), *(t.negate(self.enabled(rule)) for rule in self.book.musts[:position]))

    @cached_property
    def at_rest(self) -> Term:
        return self._reaches(len(self.book.musts))

    def in_force(self, rule: Rule) -> Term:
        """Whether no must takes priority over the rule. It also has to be `enabled` to fire."""
        musts = self.book.musts
        if rule.kind == "must":
            return self._reaches(musts.index(rule))
        beside = [t.all_of(self.in_force(must), self.enabled(must)) for must in musts if rule.name in must.allowing]
        return t.any_of(self.at_rest, *beside)

    def offers(self, rule: Rule) -> Term:
        return t.all_of(self.in_force(rule), self.enabled(rule))

    def offers_none(self, rules: Sequence[Rule]) -> Term:
        """Whether the game is not over, and none of these rules can fire."""
        return t.negate(t.any_of(self.over, *map(self.offers, rules)))

    def fire(self, rule: Rule, when: Term = t.TRUE) -> Transition:
        scope, conditions, choices = self.scope, [when, self.in_force(rule)], []
        for index, param in enumerate(rule.params):
            choices.append(self._choice(param.over, index, scope))
            value, admitted = scope.bound(param.over, choices[-1])
            conditions.append(admitted)
            if isinstance(param.over, n.EachCard):
                conditions += _counted_in(_whole_of(param.over.cards), choices[-1], scope)
            scope = scope.given(param.over.var, value)
        taken = t.all_of(*conditions, scope.term(rule.guard))
        effect = Effect(rule.body, replace(scope, live=taken))
        args = tuple(scope.values[param.over.var] for param in rule.params)
        return Transition(rule, tuple(choices), args, taken, effect)

    def fire_any(self, rules: Sequence[Rule], *, surely: bool = False) -> tuple[list[Transition], SymbolicState]:
        """One step by at most one of the rules. If none fires, or it meets a fault, the state stays as it is.

        With `surely`, the caller asserts that one completes, which allows a simpler next state.
        """
        choice, store = t.unknown(0, len(rules)), self.store
        fired = [self.fire(rule, t.equal(choice, t.number(index))) for index, rule in enumerate(rules)]
        fired = [step for step in fired if step.taken is not t.FALSE]
        if surely and len(fired) == 1:
            return fired, self.then(fired[0].effect.store)
        for step in fired:
            changed = {key: cells for key, cells in step.effect.store.items() if cells != self.store[key]}
            store = {**store, **merged(step.completes, changed, store)}
        return fired, self.then(store)

    def _choice(self, over: n.Binder, index: int, scope: TermScope) -> Term:
        if isinstance(over, n.EachNumber):
            low, high = scope.term(over.low).low, scope.term(over.high).high
            return t.unknown(low, max(low, high))
        return self._cards[index] if isinstance(over, n.EachCard) else t.unknown_subset(scope.span)

    def judged(self, claim: Claim, verdict: bool) -> Term:
        """Whether the claim's requirements hold in this state, and its condition comes out as `verdict`."""
        holds = self.scope.term(claim.holds)
        triggered = t.all_of(self.at_rest if claim.at_rest else t.TRUE, self.scope.term(claim.premise))
        return t.all_of(triggered, holds if verdict else t.negate(holds))

    def shows(self, goal: Goal) -> Term:
        """Whether the state itself shows a goal."""
        if goal == Goal("violates", CARDS_CONSERVED):
            return t.negate(conserved(self.store, self.variant))
        claims = [claim for claim in self.book.claims if goal_of(claim) == goal]
        return t.any_of(*(self.judged(claim, goal.kind == "meets") for claim in claims))


def _counted_in(cards: n.Expr, card: Term, scope: TermScope) -> Iterator[Term]:
    """What a set's size and weights are known to be, since it has that card."""
    yield t.less(t.ZERO, scope.cards(cards).size)
    for weight in scope.weights if isinstance(cards, n.Contents) and is_weighed(cards.place.zone) else ():
        others = t.subtract(scope.weight_of(cards, weight), scope.weight_of_card(card, weight))
        yield t.between(t.number(weight.least), others, t.number(weight.most))


def _whole_of(cards: n.Expr) -> n.Expr:
    """The set under any filters: for "the red cards of the hand", the hand, whose size is known without counting."""
    return _whole_of(cards.over.cards) if isinstance(cards, n.Filter) else cards


def goal_of(claim: Claim) -> Goal:
    return Goal("violates" if claim.kind == "always" else "meets", claim.name)


def is_forced(rule: Rule) -> bool:
    """Whether a rule fires with no move made, while the stock's order is known."""
    return rule.kind == "must" and (not rule.params or rule.only_draws)
