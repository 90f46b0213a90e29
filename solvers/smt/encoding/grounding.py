"""Turns binders into plain facts.

To the solver a binder is an unknown. Each fact added here is true of its real value, so a formula with no model
has no real one either. The reverse holds only at `EXACT`.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum

from . import binders
from . import terms as t
from .terms import Term

# The ways in which a formula uses a term: it may lean on the term being true, or false. A number is used both ways.
_IF_TRUE, _IF_FALSE, _BOTH = 1, 2, 3
_FLIPPED = (0, _IF_FALSE, _IF_TRUE, _BOTH)
# Binders within binders have instances by the thousand. Leaving some out only makes a proof less likely.
_MOST_NESTED_TERMS = 10_000


class Detail(IntEnum):
    """`NAMED` speaks of the cards that a formula names. `LINKED` also ties each size to its set's members.
    `EXACT` goes through the whole deck."""

    NAMED = 0
    LINKED = 1
    EXACT = 2


class Witnesses(dict[tuple[Term, int], Term]):
    """The unknowns that stand for members of binders. They are kept, so that later queries share their terms."""

    def __missing__(self, key: tuple[Term, int]) -> Term:
        binder = key[0]
        if binder.op == "some number":
            self[key] = t.unknown(binder.args[2].low, max(binder.args[2].low, binder.args[3].high))
        else:
            self[key] = t.unknown_subset() if binder.op == "some subset" else t.unknown_card()
        return self[key]


class Grounding:
    """`facts` is a formula and all that is said of its binders; `cards` are the cards that it names.

    `charge` is told how many terms have been added, and may raise.
    """

    def __init__(
        self,
        formulas: Iterable[Term],
        deck: Sequence[int],
        detail: Detail,
        witnesses: Witnesses,
        charge: Callable[[int], None],
    ) -> None:
        self._detail, self._witnesses, self._charge = detail, witnesses, charge
        self._deck = [t.number(card) for card in deck]
        self.facts: list[Term] = []
        self.cards: dict[Term, None] = {}
        self.used: dict[Term, int] = {}
        self._pending = list(formulas)
        self._universals: list[Term] = []
        self._drain()
        # Cards that only the instances name are left out, or there would be no end to them.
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
        used, pending = self.used, [(fact, _IF_TRUE)]
        while pending:
            term, ways = pending.pop()
            before = used.get(term, 0)
            if not (ways := ways & ~before):
                continue
            used[term], op = before | ways, term.op
            if op == "and":
                pending += [(arg, ways) for arg in term.args]
            elif op == "not":
                pending.append((term.args[0], _FLIPPED[ways]))
            elif op == "ite":
                pending += [(term.args[0], _BOTH), (term.args[1], ways), (term.args[2], ways)]
            elif op in ("hinted", "linked"):
                pending.append((term.args[0], _BOTH))
                if self._detail == Detail.LINKED or (op == "hinted" and self._detail == Detail.NAMED):
                    self._pending.append(term.args[1])
            elif op in t.BINDERS:
                self._pending += self._meaning(term, ways)
            else:
                pending += [(arg, _BOTH) for arg in term.args]
                if op == "apply" and term.args:
                    self.cards[term.args[-1]] = None

    def _meaning(self, binder: Term, ways: int) -> list[Term]:
        if binder.op in ("count", "total", "first"):
            return self._exact_number(binder) if self._detail == Detail.EXACT else self._rough_number(binder)
        if self._detail == Detail.EXACT and binder.op != "some subset":
            if binder.op == "some card":
                values = self._deck
            else:
                values = [t.number(value) for value in range(binder.args[2].low, binder.args[3].high + 1)]
            found = t.any_of(*(binders.part_at(binder, 1, value) for value in values))
            both = {_IF_TRUE: t.implies(binder, found), _IF_FALSE: t.implies(found, binder)}
            return [fact for way, fact in both.items() if way & ways]
        facts = []
        if ways & _IF_TRUE:
            facts.append(t.implies(binder, binders.part_at(binder, 1, self._witness(binder))))
        if ways & _IF_FALSE and binder.op == "some card":
            self._universals.append(binder)
        elif ways & _IF_FALSE and binder.op == "some number":
            facts += [t.implies(binders.part_at(binder, 1, end), binder) for end in binder.args[2:]]
        return facts

    def _witness(self, binder: Term, which: int = 0) -> Term:
        witness = self._witnesses[binder, which]
        if binder.op not in ("some number", "some subset"):
            self.cards[witness] = None
        return witness

    def _exact_number(self, binder: Term) -> list[Term]:
        if binder.op == "first":
            return [self._first_is_a_member(binder), *(self._instance(binder, card) for card in self._deck)]
        amounts = [
            t.ite(
                binders.part_at(binder, 1, card),
                binders.part_at(binder, 2, card) if binder.op == "total" else t.ONE,
                t.ZERO,
            )
            for card in self._deck
        ]
        return [t.equal(binder, t.add(*amounts))]

    def _rough_number(self, binder: Term) -> list[Term]:
        in_range = t.between(t.number(binder.low), binder, t.number(binder.high))
        if binder.op == "total":
            count = binders.bind("count", lambda card: [binders.part_at(binder, 1, card)])
            only = binders.part_at(binder, 2, self._witness(count))
            cases = [t.implies(t.equal(count, t.number(k)), t.equal(binder, x)) for k, x in enumerate([t.ZERO, only])]
            return [in_range, *cases]
        self._universals.append(binder)
        if binder.op == "first":
            self.cards[binder] = None
            return [self._first_is_a_member(binder)]
        one, other = self._witness(binder), self._witness(binder, 1)
        return [
            in_range,
            t.implies(t.less(t.ZERO, binder), binders.part_at(binder, 1, one)),
            t.implies(
                t.less(t.ONE, binder), t.all_of(binders.part_at(binder, 1, other), t.negate(t.equal(one, other)))
            ),
        ]

    @staticmethod
    def _first_is_a_member(first: Term) -> Term:
        """The third part of a `first` says that there is one."""
        return t.ite(first.args[3], binders.part_at(first, 1, first), t.equal(first, t.NO_CARD))

    def _instance(self, binder: Term, card: Term) -> Term:
        """What follows from that card being among those that the binder means."""
        if binder.op == "some card":
            follows = binder
        elif binder.op == "count":
            is_witness = t.equal(card, self._witnesses[binder, 0])
            follows = t.all_of(t.less(t.ZERO, binder), t.any_of(is_witness, t.less(t.ONE, binder)))
        else:
            behind = t.less(binders.part_at(binder, 2, binder), binders.part_at(binder, 2, card))
            follows = t.all_of(binder.args[3], t.any_of(t.equal(card, binder), behind))
        return t.implies(binders.part_at(binder, 1, card), follows)
