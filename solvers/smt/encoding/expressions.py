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
from .sets import CardSet
from .state import StateTerms, in_deck, lies_in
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
            case n.First(place):
                return self._first(place)
            case n.Contents(place):
                return self.contents(place)
            case n.Deck():
                deck = self.variant.deck
                return CardSet(lambda card: in_deck(deck, card), lambda: t.number(len(deck)))
            case n.Shuffled():
                return t.TRUE  # a proof is about every order
            case n.Single(card):
                return sets.single(self.term(card))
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
            case _:
                assert_never(expr)

    def contents(self, place: n.Place) -> CardSet:
        store, zone = self.store, place.zone
        index = None if place.index is None else self.term(place.index)
        size = store[zone, "total"][t.ZERO] if index is None else store[zone, "size"][index]

        def has(card: Term) -> Term:
            return lies_in(store, zone, index, card)

        def measure() -> Term:
            return t.hinted(size, t.implies(self.live, t.iff(t.less(t.ZERO, size), binders.some_card(has))), "linked")

        if zone.kind == "slot" and index is not None:
            return CardSet(has, lambda: size, (store[zone, "card"][index],))
        return CardSet(has, measure)

    def _first(self, place: n.Place) -> Term:
        assert place.index is not None
        store, zone, index = self.store, place.zone, self.term(place.index)
        if zone.kind == "slot":
            return store[zone, "card"][index]
        # The size of a pile that this step has not touched is right on any path, so the guard's term can be reused.
        is_untouched = all(store[key] is self.start[key] for key in ((zone, "holds"), (None, "depth")))
        live = t.TRUE if is_untouched else self.live
        filled = t.all_of(live, t.less(t.ZERO, store[zone, "size"][index]))
        return binders.bind(
            "first",
            lambda card: [t.all_of(live, lies_in(store, zone, index, card)), store[None, "depth"][card], filled],
        )

    def _filter(self, expr: n.Filter) -> CardSet:
        whole, var = self.cards(expr.over.cards), expr.over.var

        def has(card: Term) -> Term:
            return t.all_of(whole.has(card), self.given(var, card).term(expr.body))

        part = sets.part_of((whole,), has, self.live)
        if part.listed is None and _is_of_one_rank(expr):
            return CardSet(has, lambda: t.hinted(part.size, t.at_most(part.size, _SUITS)))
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
                    return binders.merge_quantifiers(t.any_of(*map(holds, self._numbers(low, high))))
                variable = t.variable(low.low, high.high)
                return binders.bind("some number", lambda each: [holds(each), low, high], variable)
            case n.EachSubset():
                return binders.bind("some subset", lambda each: [holds(each)])
            case _:
                assert_never(over)

    def _total(self, over: n.EachCard | n.EachNumber, body: n.Expr) -> Term:
        def parts(choice: Term) -> tuple[Term, Term]:
            admitted, scope = self.bound(over, choice)[1], self.given(over.var, choice)
            if isinstance(body, n.Choose) and scope.term(body.otherwise) is t.ZERO:
                return t.all_of(admitted, scope.term(body.condition)), scope.term(body.then)
            return admitted, scope.term(body)

        if isinstance(over, n.EachCard):
            return binders.bind("total", parts)
        values = self._numbers(self.term(over.low), self.term(over.high))
        return t.add(*(t.ite(*parts(value), t.ZERO) for value in values))

    def _numbers(self, low: Term, high: Term) -> tuple[Term, ...]:
        """Every number that can lie in the range. Players are listed from the one whose turn it is."""
        if low is t.ZERO and high is t.number(self.variant.players - 1):
            return self.store[None, "seats"].terms
        return tuple(map(t.number, range(low.low, high.high + 1)))


def _is_of_one_rank(expr: n.Filter) -> bool:
    for part in conjuncts(expr.body):
        if isinstance(part, n.Compare) and part.op == "==":
            for one, other in (part.left, part.right), (part.right, part.left):
                if isinstance(one, n.Rank) and one.card is expr.over.var and not mentions(other, expr.over.var):
                    return True
    return False
