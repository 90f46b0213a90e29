"""Removes binders from a formula, by Skolemisation and quantifier instantiation, so that Z3 sees no quantifiers.

To Z3, "some card is red" is just a Boolean unknown, and facts added here give it its meaning. If it is true, a new
constant names a red card (a Skolem constant). If it is false, no card that the formula names is red (instantiation).
Every such fact is true of real states, so a formula with no model is really impossible. But a model may describe no
real state, unless the detail is `EXACT`.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import combinations, islice

from ....models.cards import mask_of
from . import binders
from . import terms as t
from .melds import MeldList
from .sets import IN_SUBSET
from .terms import Term

# Polarity: whether a formula relies on a term being true, being false, or both. A number always has both.
_POSITIVE, _NEGATIVE, _BOTH = 1, 2, 3
_FLIPPED = (0, _NEGATIVE, _POSITIVE, _BOTH)
# Nested binders can have thousands of instances. Leaving some out is sound: it only makes a proof less likely.
_MOST_NESTED_TERMS = 10_000
_MOST_SHALLOW_DEPTH = 2
# The subsets of a deck of up to so many cards can all be listed.
_MOST_CARDS_FOR_SUBSETS = 6


class Detail(IntEnum):
    """How much Z3 is told, cheapest first.

    `NAMED` instantiates binders at the cards that the formula names, and `SHALLOW` leaves out the deeply nested ones.
    `LINKED` also ties each size to its set's members. `EXACT` expands binders over the whole deck.
    """

    SHALLOW = -1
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
            last = binder.args[0].high
            self[key] = t.unknown(0, last) if binder.op == "some subset" else t.unknown_card(last + 1)
        return self[key]


class Grounding:
    """The axioms of the binders of some formulas: `facts` has them all, and `cards` the cards that they name.

    `charge` is told how many terms have been added, and raises when the budget is spent.
    """

    def __init__(
        self, deck: Sequence[int], detail: Detail, skolems: SkolemConstants, charge: Callable[[int], None]
    ) -> None:
        self._detail, self._skolems, self._charge = detail, skolems, charge
        self._deck = [t.number(card) for card in deck]
        self.facts: list[Term] = []
        self.cards: dict[Term, None] = {}
        self.used: dict[Term, int] = {}
        self._pending: list[Term] = []
        self._has_listed_subsets = False
        self._named: list[Term] = []
        self._universals: list[Term] = []
        self._outermost: set[Term] = set()
        # At how many of the named cards each binder has been instantiated.
        self._instantiated: dict[Term, int] = {}

    def leave_opaque(self, terms: Iterable[Term]) -> None:
        """The binders in these terms get no axioms, unless they occur elsewhere too."""
        self.used |= dict.fromkeys(terms, _BOTH)

    def add(self, formula: Term) -> None:
        """Adds the axioms that a formula needs, but not the formula itself."""
        cards, universals, terms = len(self.cards), len(self._universals), len(self.used)
        self._walk(formula)
        self._charge(len(self.used) - terms)
        self._drain()
        for binder in islice(self._universals, universals, None) if self._detail == Detail.LINKED else ():
            self._name_witnesses(binder)
        # Instantiate only at the cards named so far. Instances name new cards, and following those would never end.
        self._named += list(self.cards)[cards:]
        self._outermost.update(self._universals[universals:])
        for binder in [binder for binder in self._universals if binder in self._outermost]:
            self._instantiate(binder)
        most_terms = len(self.used) + _MOST_NESTED_TERMS
        for binder in self._universals:
            if len(self.used) > most_terms:
                break
            self._instantiate(binder)

    def _name_witnesses(self, binder: Term) -> None:
        """Grounds the parts that all instances share, so that their Skolem constants count as named cards.

        In "no card may be played, since each is a heart and some card is not", that last card is the one to try.
        """
        seen: set[Term] = set()
        for term in t.postorder(binder.args[1], seen, lambda term: term.args if term.free and term.depth else ()):
            seen.add(term)
            if term.depth and not term.free:
                self._walk(term, _BOTH)
        self._drain()

    def _instantiate(self, binder: Term) -> None:
        done, self._instantiated[binder] = self._instantiated.get(binder, 0), len(self._named)
        self._pending += [self._instance(binder, card) for card in self._named[done:]]
        self._drain()

    def _drain(self) -> None:
        while self._pending:
            fact, before = self._pending.pop(), len(self.used)
            if fact is not t.TRUE:
                self.facts.append(fact)
                self._walk(fact)
            self._charge(1 + len(self.used) - before)

    def _walk(self, root: Term, root_polarity: int = _POSITIVE) -> None:
        used, pending = self.used, [(root, root_polarity)]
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
                if self._detail == Detail.LINKED or (op == "hinted" and self._detail <= Detail.NAMED):
                    self._pending.append(term.args[1])
            elif op in t.BINDERS:
                axioms = self._axioms(term, polarity)
                self._pending += axioms
            else:
                pending += [(arg, _BOTH) for arg in term.args]
                if op == "apply" and term.args:
                    self.cards[term.args[-1]] = None

    def _axioms(self, binder: Term, polarity: int) -> list[Term]:
        if self._detail == Detail.SHALLOW and binder.depth > _MOST_SHALLOW_DEPTH:
            return []
        if binder.op in ("count", "total", "first"):
            return self._exact_number(binder) if self._detail == Detail.EXACT else self._rough_number(binder)
        if binder.op in ("subset total", "deadwood"):
            return [t.between(t.number(binder.low), binder, t.number(binder.high)), *self._worked_out(binder)]
        if self._detail == Detail.EXACT and (binder.op != "some subset" or self._lists_subsets):
            if binder.op != "some number":
                values = self._deck if binder.op == "some card" else self._subsets()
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

    @property
    def _lists_subsets(self) -> bool:
        return self._detail == Detail.EXACT and len(self._deck) <= _MOST_CARDS_FOR_SUBSETS

    def _subsets(self) -> list[Term]:
        """The number of each subset of the deck, which is its bit mask. Z3 is told so."""
        cards = [card.low for card in self._deck]
        numbers = [t.number(mask_of(some)) for size in range(len(cards) + 1) for some in combinations(cards, size)]
        if not self._has_listed_subsets:
            self._has_listed_subsets = True
            self._pending += [
                t.equal(IN_SUBSET(k, card), t.number(k.low >> card.low & 1)) for k in numbers for card in self._deck
            ]
        return numbers

    def _worked_out(self, binder: Term) -> list[Term]:
        """A total over subsets, or the least deadwood, is worked out only for a very small deck."""
        value = None
        if isinstance(binder.data, MeldList) and self._detail == Detail.EXACT:
            value = binder.data.worked_out(
                lambda card: binders.part_at(binder, 1, card), [card.low for card in self._deck]
            )
        elif binder.op == "subset total" and self._lists_subsets:
            value = t.add(
                *(t.ite(binders.part_at(binder, 1, k), binders.part_at(binder, 2, k), t.ZERO) for k in self._subsets())
            )
        return [] if value is None else [t.equal(binder, value)]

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
            count = binders.count(lambda card: binders.part_at(binder, 1, card), binder.args[0].high + 1)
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
