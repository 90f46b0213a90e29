"""A game as a transition system: any deal, and any step from an arbitrary state."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from ...models import Variant
from ...models.ir import nodes as n
from ...models.ir.build import conjuncts
from ...models.ir.rules import Requirement, Rule
from ...models.ir.walk import children, find
from .encoding import binders
from .encoding import terms as t
from .encoding.card_functions import landmarks
from .encoding.grounding import Detail
from .encoding.state import Unknowns, lies_in
from .encoding.steps import SymbolicState, Transition
from .encoding.terms import Term


@dataclass(frozen=True)
class InductionCase:
    """`after` is reached, under `given`, by a `step` from the arbitrary state, or else by the deal."""

    given: Term
    step: Transition | None
    after: SymbolicState
    words: str


class System:
    """`now` is the arbitrary state, and `facts` are true of every real one. Only steps that are `allowed` are taken."""

    def __init__(self, variant: Variant, allowed: Callable[[SymbolicState, Rule], Term]) -> None:
        dealt, anything = Unknowns(variant, dealt=True), Unknowns(variant, dealt=False)
        dealt.add_weights()
        anything.add_weights()
        self.now, self.facts = SymbolicState(variant, anything.store), t.all_of(*anything.facts)
        fired = [self.now.fire(rule, allowed(self.now, rule)) for rule in variant.specialised.rules]
        self.transitions: list[Transition] = [step for step in fired if step.taken is not t.FALSE]
        first = SymbolicState(variant, dealt.store)
        deal = InductionCase(t.all_of(*dealt.facts, _weighs_up(first)), None, first.opened(), "the deal")
        self._exact, self._relaxed = [deal], [deal]
        for number, step in enumerate(self.transitions, 1):
            # A derived rule shares its name with another.
            words, rule = f"`{step.rule.name}`" + f" (step {number})" * step.rule.derived, _relaxed(step.rule)
            self._exact.append(case := self._case(step, words))
            self._relaxed.append(
                case if rule is step.rule else self._case(self.now.fire(rule, allowed(self.now, rule)), words)
            )

    def _case(self, step: Transition, words: str) -> InductionCase:
        return InductionCase(step.completes, step, self.now.then(step.effect.store), words)

    def cases(self, detail: Detail) -> list[InductionCase]:
        """The deal, and then each rule. Heavy requirements seldom matter to sizes, so the least detail omits them."""
        return self._relaxed if detail == Detail.SHALLOW else self._exact

    @cached_property
    def links(self) -> Term:
        """Ties sizes to members: a zone is empty just if it has no card, and counts each landmark that it has."""
        store, variant, facts = self.now.store, self.now.variant, []
        cards = list(map(t.number, landmarks(variant)))
        for zone in (zone for zone in variant.book.zones if zone.kind != "slot"):
            sizes = store[zone, "total" if zone.spread == "card" else "size"]
            for index, size in zip(sizes.indexes, sizes.terms, strict=True):

                def has(card: Term, zone: n.Zone = zone, index: Term = index) -> Term:
                    return lies_in(store, zone, None if zone.spread == "card" else index, card)

                facts.append(t.iff(binders.some_card(has, self.now.scope.span), t.less(t.ZERO, size)))
                facts.append(t.at_most(t.add(*(t.indicator(has(card)) for card in cards)), size))
        return t.all_of(*facts)


def _weighs_up(dealt: SymbolicState) -> Term:
    """That the zones have the deck's whole weight between them. No card is dealt under another."""
    scope, facts = dealt.scope, []
    for weight in scope.weights:
        zones = [n.Contents(n.Place(zone, None)) for zone in dealt.book.zones if zone.spread != "card"]
        total = t.add(*(scope.weight_of(cards, weight) for cards in zones))
        facts.append(t.equal(total, t.number(sum(weight.values))))
    return t.all_of(*facts)


def is_heavy(root: object) -> bool:
    """Whether it ranges over cards within a range over cards."""
    outer = list(filter(_ranges_over_cards, find(root, object)))
    inner = tuple(part for node in outer for part in children(node) if isinstance(part, n.Expr))
    return any(isinstance(node, n.At) for node in outer) or any(map(_ranges_over_cards, find(inner, object)))


def _ranges_over_cards(node: object) -> bool:
    if isinstance(node, n.Exists | n.Total | n.Filter | n.Minimum):
        return not isinstance(node.over, n.EachNumber)
    return isinstance(node, n.At | n.Depth)


def _relaxed(rule: Rule) -> Rule:
    """A `may` without its heavy requirements. It allows more steps, so what holds of them holds of the rule's own."""
    parts = conjuncts(rule.guard)
    light = [Requirement(part) for part in parts if not is_heavy(part)]
    return replace(rule, requirements=tuple(light)) if rule.kind == "may" and len(light) < len(parts) else rule
