"""A game as a transition system: any deal, and any step from an arbitrary state."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ...models import Variant
from ...models.ir import nodes as n
from ...models.ir.rules import Rule
from .encoding import binders
from .encoding import terms as t
from .encoding.card_functions import landmarks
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
        self.cases = [InductionCase(t.all_of(*dealt.facts, _weighs_up(first)), None, first.opened(), "the deal")]
        for step in self.transitions:
            self.cases.append(InductionCase(step.completes, step, self.now.then(step.effect.store), self.name_of(step)))

    def name_of(self, step: Transition) -> str:
        """A derived rule shares its name with another, so it gets its number too."""
        return f"`{step.rule.name}`" + f" (step {self.transitions.index(step) + 1})" * step.rule.derived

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
