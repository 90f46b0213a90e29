"""Invariant templates: families of candidate lemmas, such as "when owed = 0: size of row = size of hand"."""

from collections.abc import Iterator, Sequence, Set
from enum import IntEnum
from functools import cache

from ....models import State, Variant
from ....models.cards import numbers_in
from ....models.interpreter.expressions import Frame, value_of
from ....models.interpreter.state import layout_of
from ..encoding import binders
from ..encoding import terms as t
from ..encoding.expressions import TermScope
from ..encoding.steps import SymbolicState
from ..encoding.terms import Term
from ..solver import Model
from .affine import AffineDomain, Constraint, Form, Vector
from .features import Premise, Subject
from .lemmas import ALWAYS, Lemma, in_words, summands


@cache
def probes(span: int) -> tuple[Term, Term]:
    """Skolem constants for the cards at which a lemma fails. One failure is enough, so all lemmas share them."""
    return t.unknown_card(span), t.unknown_card(span)


class Richness(IntEnum):
    """`BOUNDS` adds bounds to the equalities. `WIDE` relates all players' features under each condition."""

    EQUALITIES = 0
    BOUNDS = 1
    WIDE = 2


class Template:
    """The linear facts about one subject in unfinished states, kept as an affine domain for each condition.

    It starts as strong as can be. Each state that it learns from, whether of real play or from Z3, weakens it. It
    leaves out the lemmas that are `known` already.
    """

    def __init__(
        self, variant: Variant, subject: Subject, conditions: Sequence[Premise], richness: Richness, known: Set[Lemma]
    ) -> None:
        self._variant, self.subject, self._known, features = variant, subject, known, subject.features
        everything, bounds, wide = range(len(features)), richness >= Richness.BOUNDS, richness == Richness.WIDE
        primary = [index for index in everything if features[index].primary]
        marks = {0, 1, 2, 3, 4, variant.players - 1, variant.players, variant.size, *(s[2] for s in variant.shares)}
        marks |= {feature.most - 1 for feature in features if feature.is_amount}
        thresholds = sorted(marks | {-1, -2, -variant.size})
        single: list[Form] = [((index, sign),) for index in everything for sign in (1, -1) if bounds]
        double: list[Form] = [
            ((one, sign), (other, other_sign))
            for one in primary
            for other in primary
            if bounds and features[one].is_amount and features[other].most > 1
            if other < one or not features[other].is_amount
            for sign, other_sign in ((1, 1), (1, -1))
        ]
        self._domains = {
            ALWAYS: AffineDomain(everything, everything, single + double, thresholds, everything if wide else ())
        }
        primary_single = [form for form in single if form[0][0] in primary]
        related = everything if wide else primary
        self._domains |= {each: AffineDomain(related, primary, primary_single, thresholds) for each in conditions}
        self._lemmas: list[Lemma] | None = None
        self._terms: dict[tuple[SymbolicState, Term, Lemma], Term] = {}
        self._scopes: dict[tuple[SymbolicState, Term], TermScope] = {}
        self._card, self._probe = binders.any_card(variant.book.deck.span), probes(variant.book.deck.span)[0]

    def learn_from(self, states: Sequence[State]) -> None:
        layout, over = layout_of(self._variant.book), self.subject.over
        features = [value_of(feature.expr, layout) for feature in self.subject.features]
        tests = {condition: value_of(condition.expr, layout) for condition in self._domains}
        members = value_of(over.cards, layout) if over else None
        seen: set[Vector] = set()
        for frame in map(Frame, states):
            for card in numbers_in(members(frame)) if members else [0]:
                if over:
                    frame.values[over.var] = card
                if (point := tuple(feature(frame) for feature in features)) not in seen:
                    seen.add(point)
                    self._add(point, [condition for condition, test in tests.items() if test(frame)])

    def learn_from_model(self, model: Model, state: SymbolicState) -> None:
        if model[self._is_subject(state, self._probe)]:
            scope = self._scope(state, self._probe)
            point = tuple(model[t.unlinked(scope.term(feature.expr))] for feature in self.subject.features)
            self._add(point, [condition for condition in self._domains if model[scope.term(condition.expr)]])

    def _add(self, point: Vector, met: list[Premise]) -> None:
        self._lemmas = None
        for condition in met:
            self._domains[condition].add(point)

    @property
    def lemmas(self) -> list[Lemma]:
        if self._lemmas is None:
            self._lemmas = [lemma for lemma in self._worth_stating() if lemma not in self._known]
        return self._lemmas

    def _worth_stating(self) -> Iterator[Lemma]:
        always: set[Constraint] = set()
        for condition, domain in self._domains.items():
            if domain.is_empty:
                yield Lemma(condition, None)
                continue
            facts = [fact for fact in domain.facts() if fact not in always and not self._is_trivial(fact)]
            yield from (Lemma(condition, fact) for fact in facts)
            if condition is ALWAYS:
                always = set(facts)

    def _is_trivial(self, fact: Constraint) -> bool:
        """Whether it follows from the features' ranges."""
        features = self.subject.features
        return (
            fact.relation == "<="
            and sum(features[k].most if sign > 0 else -features[k].least for k, sign in fact.form) <= fact.constant
        )

    def _scope(self, state: SymbolicState, card: Term) -> TermScope:
        if not (over := self.subject.over):
            return state.scope
        if (state, card) not in self._scopes:
            self._scopes[state, card] = state.scope.given(over.var, card)
        return self._scopes[state, card]

    def _is_subject(self, state: SymbolicState, card: Term) -> Term:
        over = self.subject.over
        return t.all_of(t.negate(state.over), state.scope.cards(over.cards).has(card) if over else t.TRUE)

    def term(self, state: SymbolicState, card: Term, lemma: Lemma) -> Term:
        if (known := self._terms.get((state, card, lemma))) is not None:
            return known
        scope, holds = self._scope(state, card), t.FALSE
        if fact := lemma.fact:
            total = t.add(
                *(t.times(t.number(w), t.unlinked(scope.term(f.expr))) for f, w in summands(self.subject, fact))
            )
            if fact.relation == "parity":
                total = t.modulo(total, t.number(2))
            holds = (t.at_most if fact.relation == "<=" else t.equal)(total, t.number(fact.constant))
            if fact.relation == "0 or":
                holds = t.any_of(t.equal(total, t.ZERO), holds)
        self._terms[state, card, lemma] = t.implies(scope.term(lemma.condition.expr), holds)
        return self._terms[state, card, lemma]

    def term_at_probe(self, state: SymbolicState, lemma: Lemma) -> Term:
        """That the lemma holds of the state, or of one arbitrary card."""
        return t.implies(self._is_subject(state, self._probe), self.term(state, self._probe, lemma))

    def holds(self, state: SymbolicState) -> Term:
        """That the lemmas hold in an unfinished state."""
        facts = t.all_of(*(self.term(state, self._card, lemma) for lemma in self.lemmas))
        if not self.subject.over:
            return facts
        failing = t.all_of(self._is_subject(state, self._card), t.negate(facts))
        return t.negate(binders.bind("some card", lambda _: [failing], self._card))

    def fails(self, state: SymbolicState, before: SymbolicState | None) -> Term:
        """That some lemma fails in this state. Those that the step from `before` leaves unchanged are skipped."""
        over, probe = self.subject.over, self._probe
        facts = [self.term(state, probe, lemma) for lemma in self.lemmas]
        if before and (not over or self._is_subject(before, probe) is self._is_subject(state, probe)):
            old = {self.term(before, probe, lemma) for lemma in self.lemmas}
            facts = [fact for fact in facts if fact not in old]
        return t.all_of(self._is_subject(state, probe), t.negate(t.all_of(*facts)))

    def in_words(self) -> list[str]:
        return [in_words(self.subject, lemma) for lemma in self.lemmas]
