"""Encodes the expressions of a rules file as terms."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias, assert_never

from ....models import Variant
from ....models.cards import SUITS
from ....models.ir import nodes as n
from ....models.ir.build import conjuncts
from ....models.ir.walk import mentions
from . import binders, sets
from . import terms as t
from .card_functions import Weight, weights_of
from .melds import meld_list
from .sets import IN_SUBSET, CardSet
from .state import StateTerms, is_weighed, lies_in
from .terms import Term

Value: TypeAlias = Term | CardSet
_SUITS = t.number(len(SUITS))
# A quantifier over a range up to this long, such as the players or the ranks, is expanded into a disjunction.
_SHORT_RANGE = 14
_OPERATORS: Mapping[str, Callable[[Term, Term], Term]] = {
    "+": t.add,
    "-": t.subtract,
    "*": t.times,
    "%": t.modulo,
    "==": t.equal,
    "<": t.less,
    "<=": t.at_most,
    "and": t.all_of,
    "or": t.any_of,
}
_SET_OPERATORS = {"union": sets.union, "common": sets.common, "minus": sets.minus}


@dataclass(frozen=True, eq=False)
class TermScope:
    """What an expression is evaluated in: the `store` part way through a step that began at `start`, and variables.

    `live` is the path condition. In a branch that is not taken sizes can be wrong, so hints hold only under it.
    """

    variant: Variant
    start: StateTerms
    store: StateTerms
    values: Mapping[n.Var, Value] = field(default_factory=dict)
    live: Term = t.TRUE
    _known: dict[n.Expr, Value] = field(default_factory=dict, init=False)

    @property
    def span(self) -> int:
        return self.variant.book.deck.span

    def given(self, var: n.Var, value: Value) -> TermScope:
        return replace(self, values={**self.values, var: value})

    def value(self, expr: n.Expr) -> Value:
        if expr not in self._known:
            self._known[expr] = self._encode(expr)
        return self._known[expr]

    def term(self, expr: n.Expr) -> Term:
        value = self.value(expr)
        assert isinstance(value, Term)
        return value

    def cards(self, expr: n.Expr) -> CardSet:
        value = self.value(expr)
        assert isinstance(value, CardSet)
        return value

    def _encode(self, expr: n.Expr) -> Value:
        match expr:
            case n.Const(value):
                return t.truth(value) if isinstance(value, bool) else t.number(value)
            case n.Setting(name):
                return t.number(self.variant.settings[name])
            case n.Var():
                return self.values[expr]
            case n.Read(counter, index):
                return self.store[counter, "value"][self.term(index)]
            case n.Compare("<", n.Const(0), n.Size(n.Filter() | n.SetOp() as cards)):
                return sets.some(self.cards(cards), lambda _: t.TRUE)
            case n.Compare("==", n.Size(n.Filter() | n.SetOp() as cards), n.Const(0)):
                return t.negate(sets.some(self.cards(cards), lambda _: t.TRUE))
            case n.Arithmetic() | n.Compare() | n.Logic():
                return _OPERATORS[expr.op](self.term(expr.left), self.term(expr.right))
            case n.Not(operand):
                return t.negate(self.term(operand))
            case n.Choose(condition, then, otherwise):
                return t.ite(self.term(condition), self.term(then), self.term(otherwise))
            case n.Rank(card):
                return t.add(t.divide(self.term(card), _SUITS), t.ONE)
            case n.Suit(card):
                return t.modulo(self.term(card), _SUITS)
            case n.Lookup(table, index):
                return t.lookup(table.values, self.term(index))
            case n.First(place, last):
                return self._first(place, last=last)
            case n.At(place, depth):
                return self._first(place, depth=self.term(depth))
            case n.Depth(place, card):
                there = self.contents(place).has(self.term(card))
                return t.ite(there, self._cards_before(place, self.term(card)), t.number(-1))
            case n.Contents(place):
                return self.contents(place)
            case n.Deck():
                deck = self.variant.deck
                return CardSet(lambda card: t.among(deck, card), lambda: t.number(len(deck)), self.span)
            case n.Shuffled():
                return t.TRUE  # a proof is about every order
            case n.Single(card):
                return sets.single(self.term(card), self.span)
            case n.SetOp(op, left, right):
                return _SET_OPERATORS[op](self.cards(left), self.cards(right), self.live)
            case n.Size(cards):
                return self.cards(cards).size
            case n.Has(cards, card):
                return self.cards(cards).has(self.term(card))
            case n.Filter():
                return self._filter(expr)
            case n.Exists():
                return self._exists(expr.over, expr.body)
            case n.Total():
                return self._total(expr.over, expr.body)
            case n.Minimum():
                return self._minimum(expr)
            case n.Deadwood(cards, melds, points):
                has, data = self.cards(cards).has, meld_list(melds, points)
                return binders.bind("deadwood", lambda card: [has(card)], binders.any_card(self.span), data)
            case _:
                assert_never(expr)

    def contents(self, place: n.Place) -> CardSet:
        store, zone = self.store, place.zone
        index = None if place.index is None else self.term(place.index)
        size = store[zone, "total"][t.ZERO] if index is None else store[zone, "size"][index]

        def has(card: Term) -> Term:
            return lies_in(store, zone, index, card)

        def measure() -> Term:
            link = t.iff(t.less(t.ZERO, size), binders.some_card(has, self.span))
            return t.hinted(size, t.implies(self.live, link), self.span, "linked")

        if zone.kind == "slot" and index is not None:
            return CardSet(has, lambda: size, self.span, (store[zone, "card"][index],))
        return CardSet(has, measure, self.span)

    def _cards_before(self, place: n.Place, card: Term) -> Term:
        has, order = self.contents(place).has, self.store[None, "depth"]
        return binders.count(lambda other: t.all_of(has(other), t.less(order[other], order[card])), self.span)

    def _first(self, place: n.Place, *, last: bool = False, depth: Term = t.ZERO) -> Term:
        """The first card of a pile, or its last, or the first that has so many before it."""
        assert place.index is not None
        store, zone, index = self.store, place.zone, self.term(place.index)
        if zone.kind == "slot":
            return store[zone, "card"][index]
        # The size of a pile that this step has not touched is right on any path, so the guard's term can be reused.
        is_untouched = all(store[key] is self.start[key] for key in ((zone, "holds"), (None, "depth")))
        live = t.TRUE if is_untouched else self.live
        filled = t.all_of(live, t.at_most(t.ZERO, depth), t.less(depth, store[zone, "size"][index]))

        def parts(card: Term) -> list[Term]:
            is_deep = t.TRUE if depth is t.ZERO else t.equal(self._cards_before(place, card), depth)
            order = t.times(t.number(-1 if last else 1), store[None, "depth"][card])
            return [t.all_of(live, lies_in(store, zone, index, card), is_deep), order, filled]

        return binders.bind("first", parts, binders.any_card(self.span))

    def _minimum(self, expr: n.Minimum) -> Term:
        over, sign = expr.over, t.number(-1 if expr.gives == "last" else 1)

        def is_among(value: Term) -> Term:
            return t.all_of(self.bound(over, value)[1], self.given(over.var, value).term(expr.among))

        def key(value: Term) -> Term:
            return self.given(over.var, value).term(expr.key)

        if isinstance(over, n.EachCard):
            some = sets.some(self.cards(over.cards), is_among)

            def parts(card: Term) -> list[Term]:
                """Ties are broken by the card's number."""
                return [is_among(card), t.add(t.times(t.number(self.span), key(card)), t.times(sign, card)), some]

            best = binders.bind("first", parts, binders.any_card(self.span))
            return t.ite(some, key(best), t.number(-1)) if expr.gives == "key" else best
        found, least, best = t.FALSE, t.number(-1), t.number(-1)
        for value in map(t.number, range(self.term(over.low).low, self.term(over.high).high + 1)[:: sign.low]):
            better = t.all_of(is_among(value), t.implies(found, t.less(key(value), least)))
            found, least, best = (
                t.any_of(found, is_among(value)),
                t.ite(better, key(value), least),
                t.ite(better, value, best),
            )
        return least if expr.gives == "key" else best

    def _filter(self, expr: n.Filter) -> CardSet:
        whole, var = self.cards(expr.over.cards), expr.over.var

        def has(card: Term) -> Term:
            return t.all_of(whole.has(card), self.given(var, card).term(expr.body))

        part = sets.part_of((whole,), has, self.live)
        if part.listed is None and _is_of_one_rank(expr):
            return CardSet(has, lambda: t.hinted(part.size, t.at_most(part.size, _SUITS), self.span), self.span)
        return part

    def bound(self, over: n.Binder, choice: Term) -> tuple[Value, Term]:
        """The value that `choice` stands for, and the condition that it is in the binder's range."""
        match over:
            case n.EachCard():
                return choice, self.cards(over.cards).has(choice)
            case n.EachNumber():
                return choice, t.between(self.term(over.low), choice, self.term(over.high))
            case n.EachSubset():
                chosen = sets.subset(self.cards(over.cards), choice, self.live)
                return chosen, t.between(self.term(over.least), chosen.size, self.term(over.most))
            case _:
                assert_never(over)

    def _exists(self, over: n.Binder, body: n.Expr) -> Term:
        def holds(choice: Term) -> Term:
            value, admitted = self.bound(over, choice)
            return t.all_of(admitted, self.given(over.var, value).term(body))

        match over:
            case n.EachCard():
                return sets.some(self.cards(over.cards), lambda card: self.given(over.var, card).term(body))
            case n.EachNumber():
                low, high = self.term(over.low), self.term(over.high)
                if high.high - low.low < _SHORT_RANGE:
                    return binders.merge_quantifiers(t.any_of(*map(holds, self._numbers(low, high))), self.span)
                variable = t.variable(low.low, high.high)
                return binders.bind("some number", lambda each: [holds(each), low, high], variable)
            case n.EachSubset():
                return binders.bind("some subset", lambda each: [holds(each)], t.variable(0, (1 << self.span) - 1))
            case _:
                assert_never(over)

    def _total(self, over: n.Binder, body: n.Expr) -> Term:
        def parts(choice: Term) -> tuple[Term, Term]:
            value, admitted = self.bound(over, choice)
            scope = self.given(over.var, value)
            if isinstance(body, n.Choose) and scope.term(body.otherwise) is t.ZERO:
                return t.all_of(admitted, scope.term(body.condition)), scope.term(body.then)
            return admitted, scope.term(body)

        if isinstance(over, n.EachCard):
            if self.weights and (weight := weights_of(self.variant).get((over.var, body))):
                return self.weight_of(over.cards, weight)
            return binders.bind("total", parts, binders.any_card(self.span))
        if isinstance(over, n.EachSubset):
            has = self.cards(over.cards).has

            def once_each(which: Term) -> list[Term]:
                """Many numbers stand for one subset of these cards. Only one has no other card."""
                extra = binders.some_card(
                    lambda c: t.all_of(t.equal(IN_SUBSET(which, c), t.ONE), t.negate(has(c))), self.span
                )
                counts, amount = parts(which)
                return [t.all_of(counts, t.negate(extra)), amount]

            return binders.bind("subset total", once_each, t.variable(0, (1 << self.span) - 1))
        values = self._numbers(self.term(over.low), self.term(over.high))
        return t.add(*(t.ite(*parts(value), t.ZERO) for value in values))

    @property
    def weights(self) -> list[Weight]:
        """Those that the store keeps."""
        return [aspect for item, aspect in self.store if item is None and isinstance(aspect, Weight)]

    def weight_of_card(self, card: Term, weight: Weight) -> Term:
        return t.ite(t.at_most(t.ZERO, card), self.given(weight.var, card).term(weight.body), t.ZERO)

    def weight_of(self, cards: n.Expr, weight: Weight) -> Term:
        match cards:
            case n.Deck():
                return self.store[None, weight][t.ZERO]
            case n.Single(card):
                return self.weight_of_card(self.term(card), weight)
            case n.Contents(n.Place(zone, None)) if is_weighed(zone):
                return self.store[zone, (weight, "total")][t.ZERO]
            case n.Contents(n.Place(zone, index)) if is_weighed(zone) and index is not None:
                return self.store[zone, weight][self.term(index)]
            case n.Contents(n.Place(zone, index)) if zone.kind == "slot":
                cells = self.store[zone, "card"].changed(lambda _, card: self.weight_of_card(card, weight))
                return t.add(*cells.terms) if index is None else cells[self.term(index)]
        return self.weight_where(self.cards(cards).has, weight)

    def weight_where(self, has: Callable[[Term], Term], weight: Weight) -> Term:
        def parts(card: Term) -> list[Term]:
            return [has(card), self.given(weight.var, card).term(weight.body)]

        return binders.bind("total", parts, binders.any_card(self.span))

    def _numbers(self, low: Term, high: Term) -> tuple[Term, ...]:
        """Every number that can lie in the range. Players are listed from the one whose turn it is."""
        if low is t.ZERO and high is t.number(self.variant.players - 1):
            return self.store[None, "seats"].terms
        return tuple(map(t.number, range(low.low, high.high + 1)))


def _is_of_one_rank(expr: n.Filter) -> bool:
    """Only the usual deck has `Rank` nodes, so such a set has at most four cards."""
    for part in conjuncts(expr.body):
        if isinstance(part, n.Compare) and part.op == "==":
            for one, other in (part.left, part.right), (part.right, part.left):
                if isinstance(one, n.Rank) and one.card is expr.over.var and not mentions(other, expr.over.var):
                    return True
    return False
