"""Removes binders from a formula, by Skolemisation and quantifier instantiation, so that Z3 sees no quantifiers.

To Z3, "some card is red" is just a Boolean unknown, and facts added here give it its meaning. If it is true, a new
constant names a red card (a Skolem constant). If it is false, no card that the formula names is red (instantiation).
Every such fact is true of real states, so a formula with no model is really impossible. But a model may describe no
real state, unless the detail is `EXACT`.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum

from . import binders
from . import terms as t
from .terms import Term

# Polarity: whether a formula relies on a term being true, being false, or both. A number always has both.
_POSITIVE, _NEGATIVE, _BOTH = 1, 2, 3
_FLIPPED = (0, _NEGATIVE, _POSITIVE, _BOTH)
# Nested binders can have thousands of instances. Leaving some out is sound: it only makes a proof less likely.
_MOST_NESTED_TERMS = 10_000


class Detail(IntEnum):
    """How much Z3 is told, cheapest first.

    `NAMED` instantiates binders at the cards that the formula names. `LINKED` also ties each size to its set's members.
    `EXACT` expands binders over the whole deck.
    """

    NAMED = 0
    LINKED = 1
    EXACT = 2


class SkolemConstants(dict[tuple[Term, int], Term]):
    """The unknowns that name members of each binder, made on first use and kept so that queries share their terms."""

    def __missing__(self, key: tuple[Term, int]) -> Term:
        binder = key[0]
        if binder.op == "some number":
            self[key] = t.unknown(binder.args[2].low, max(binder.args[2].low, binder.args[3].high))
        else:
            self[key] = t.unknown_subset() if binder.op == "some subset" else t.unknown_card()
        return self[key]


class Grounding:
    """A formula with the axioms of its binders: `facts` has them all, and `cards` the cards that they name.

    `charge` is told how many terms have been added, and raises when the budget is spent.
    """

    def __init__(
        self,
        formula: Term,
        deck: Sequence[int],
        detail: Detail,
        skolems: SkolemConstants,
        charge: Callable[[int], None],
    ) -> None:
        self._detail, self._skolems, self._charge = detail, skolems, charge
        self._deck = [t.number(card) for card in deck]
        self.facts: list[Term] = []
        self.cards: dict[Term, None] = {}
        self.used: dict[Term, int] = {}
        self._pending = [formula]
        self._universals: list[Term] = []
        self._drain()
        # Instantiate only at the cards named so far. Instances name new cards, and following those would never end.
        named, outermost = list(self.cards), len(self._universals)
        for index, binder in enumerate(self._universals):
            if index == outermost:
                most_terms = len(self.used) + _MOST_NESTED_TERMS
            if index >= outermost and len(self.used) > most_terms:
                break
            self._pending += [self._instance(binder, card) for card in named]
            self._drain()

    def _drain(self) -> None:
        while self._pending:
            fact, before = self._pending.pop(), len(self.used)
            if fact is not t.TRUE:
                self.facts.append(fact)
                self._walk(fact)
            self._charge(1 + len(self.used) - before)

    def _walk(self, fact: Term) -> None:
        used, pending = self.used, [(fact, _POSITIVE)]
        while pending:
            term, polarity = pending.pop()
            before = used.get(term, 0)
            if not (polarity := polarity & ~before):
                continue
            used[term], op = before | polarity, term.op
            if op == "and":
                pending += [(arg, polarity) for arg in term.args]
            elif op == "not":
                pending.append((term.args[0], _FLIPPED[polarity]))
            elif op == "ite":
                pending += [(term.args[0], _BOTH), (term.args[1], polarity), (term.args[2], polarity)]
            elif op in ("hinted", "linked"):
                pending.append((term.args[0], _BOTH))
                if self._detail == Detail.LINKED or (op == "hinted" and self._detail == Detail.NAMED):
                    self._pending.append(term.args[1])
            elif op in t.BINDERS:
                self._pending += self._axioms(term, polarity)
            else:
                pending += [(arg, _BOTH) for arg in term.args]
                if op == "apply" and term.args:
                    self.cards[term.args[-1]] = None

    def _axioms(self, binder: Term, polarity: int) -> list[Term]:
        if binder.op in ("count", "total", "first"):
            return self._exact_number(binder) if self._detail == Detail.EXACT else self._rough_number(binder)
        if self._detail == Detail.EXACT and binder.op != "some subset":
            if binder.op == "some card":
                values = self._deck
            else:
                values = [t.number(value) for value in range(binder.args[2].low, binder.args[3].high + 1)]
            found = t.any_of(*(binders.part_at(binder, 1, value) for value in values))
            both = {_POSITIVE: t.implies(binder, found), _NEGATIVE: t.implies(found, binder)}
            return [fact for sign, fact in both.items() if sign & polarity]
        facts = []
        if polarity & _POSITIVE:
            facts.append(t.implies(binder, binders.part_at(binder, 1, self._skolem(binder))))
        if polarity & _NEGATIVE and binder.op == "some card":
            self._universals.append(binder)
        elif polarity & _NEGATIVE and binder.op == "some number":
            facts += [t.implies(binders.part_at(binder, 1, end), binder) for end in binder.args[2:]]
        return facts

    def _skolem(self, binder: Term, which: int = 0) -> Term:
        skolem = self._skolems[binder, which]
        if binder.op not in ("some number", "some subset"):
            self.cards[skolem] = None
        return skolem

    def _exact_number(self, binder: Term) -> list[Term]:
        if binder.op == "first":
            return [self._first_is_a_member(binder), *(self._instance(binder, card) for card in self._deck)]
        amounts = []
        for card in self._deck:
            amount = binders.part_at(binder, 2, card) if binder.op == "total" else t.ONE
            amounts.append(t.ite(binders.part_at(binder, 1, card), amount, t.ZERO))
        return [t.equal(binder, t.add(*amounts))]

    def _rough_number(self, binder: Term) -> list[Term]:
        """Axioms that tell only whether a count is 0, 1 or more, by naming up to two members."""
        in_range = t.between(t.number(binder.low), binder, t.number(binder.high))
        if binder.op == "total":
            count = binders.bind("count", lambda card: [binders.part_at(binder, 1, card)])
            only = binders.part_at(binder, 2, self._skolem(count))
            cases = [t.implies(t.equal(count, t.number(k)), t.equal(binder, x)) for k, x in enumerate([t.ZERO, only])]
            return [in_range, *cases]
        self._universals.append(binder)
        if binder.op == "first":
            self.cards[binder] = None
            return [self._first_is_a_member(binder)]
        one, other = self._skolem(binder), self._skolem(binder, 1)
        has_one = binders.part_at(binder, 1, one)
        has_another = t.all_of(binders.part_at(binder, 1, other), t.negate(t.equal(one, other)))
        return [in_range, t.implies(t.less(t.ZERO, binder), has_one), t.implies(t.less(t.ONE, binder), has_another)]

    @staticmethod
    def _first_is_a_member(first: Term) -> Term:
        """Part 3 of a `first` is the condition that its pile is not empty."""
        return t.ite(first.args[3], binders.part_at(first, 1, first), t.equal(first, t.NO_CARD))

    def _instance(self, binder: Term, card: Term) -> Term:
        """The binder's axiom at one card. For a count: if this card qualifies, the count is at least 1."""
        if binder.op == "some card":
            follows = binder
        elif binder.op == "count":
            is_skolem = t.equal(card, self._skolems[binder, 0])
            follows = t.all_of(t.less(t.ZERO, binder), t.any_of(is_skolem, t.less(t.ONE, binder)))
        else:
            behind = t.less(binders.part_at(binder, 2, binder), binders.part_at(binder, 2, card))
            follows = t.all_of(binder.args[3], t.any_of(t.equal(card, binder), behind))
        return t.implies(binders.part_at(binder, 1, card), follows)
