"""Symbolic execution of a rule's body. Both branches of an `if` are run, and their stores merged."""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

from ....models.ir import nodes as n
from . import sets
from . import terms as t
from .card_functions import Weight
from .expressions import TermScope, Value
from .sets import CardSet
from .state import Key, StateTerms, is_weighed, lies_in, merged
from .terms import Term


class Effect:
    """The result of running a rule's body, from a scope whose path condition is that the rule fires.

    `store` is the state afterwards, unless one of `faults` is reached. The encoding assumes that a moved card was in
    its zone and that counters stay in range; `violation` is the condition under which that fails, and a proof must rule
    it out. `filled` says when each zone gets cards.
    """

    def __init__(self, body: n.Block, scope: TermScope) -> None:
        self._scope = scope
        self._finishes: list[tuple[Term, StateTerms]] = []
        self.faults: list[tuple[n.Fault, Term]] = []
        self.filled: list[tuple[n.Zone, Term]] = []
        self.violation = t.FALSE
        self._run(body, t.TRUE)
        self.store = self._scope.store
        for reached, store in reversed(self._finishes):
            self.store = merged(reached, store, self.store)

    def _run(self, block: n.Block, path: Term) -> None:
        for statement in block:
            scope = self._scope
            if scope.live is t.FALSE:
                return
            match statement:
                case n.Let(var, value):
                    self._scope = scope.given(var, scope.value(value))
                case n.Assign():
                    self._assign(statement, scope)
                case n.AssignEach():
                    self._assign_each(statement, scope)
                case n.Transfer():
                    self._transfer(statement, scope)
                case n.Exchange():
                    self._exchange(statement, scope)
                case n.If():
                    self._branch(statement, scope, path)
                case n.Stop(fault):
                    self.faults.append((fault, scope.live))
                    self._keep_live(t.FALSE)
                case n.Finish():
                    self._finishes.append((path, scope.store))
                    self._keep_live(t.FALSE)
                case _:
                    assert_never(statement)

    def _keep_live(self, condition: Term) -> None:
        self._scope = replace(self._scope, live=t.all_of(self._scope.live, condition))

    def _change(self, key: Key, change: Callable[[Term, Term], Term]) -> None:
        store = self._scope.store
        self._scope = replace(self._scope, store={**store, key: store[key].changed(change)})

    def _assume(self, condition: Term) -> None:
        self.violation = t.any_of(self.violation, t.all_of(self._scope.live, t.negate(condition)))
        self._keep_live(condition)

    def _branch(self, branch: n.If, scope: TermScope, path: Term) -> None:
        condition, ends, stays = scope.term(branch.condition), [], []
        for taken, block in (condition, branch.then), (t.negate(condition), branch.otherwise):
            self._scope = scope
            self._keep_live(taken)
            entered = self._scope.live
            self._run(block, t.all_of(path, taken))
            ends.append(self._scope)
            stays.append(self._scope.live is entered)
        then, otherwise = ends
        if then.live is t.FALSE or otherwise.live is t.FALSE:
            self._scope = otherwise if then.live is t.FALSE else then
            return
        values = {var: _either(condition, then.values[var], otherwise.values[var]) for var in scope.values}
        live = scope.live if all(stays) else t.any_of(then.live, otherwise.live)
        self._scope = replace(scope, store=merged(condition, then.store, otherwise.store), values=values, live=live)

    def _assign(self, assign: n.Assign, scope: TermScope) -> None:
        counter, value = assign.counter, scope.term(assign.value)
        index = None if assign.index is None else scope.term(assign.index)
        most = scope.variant.players - 1 if counter.holds == "player" else counter.maximum
        if counter.holds != "flag":
            self._assume(t.between(t.number(counter.minimum), value, t.number(most)))
        self._change(
            (counter, "value"), lambda at, old: value if index is None else t.ite(t.equal(at, index), value, old)
        )

    def _assign_each(self, assign: n.AssignEach, scope: TermScope) -> None:
        has, value = scope.cards(assign.cards).has, t.number(assign.value)
        self._change((assign.counter, "value"), lambda card, old: t.ite(has(card), value, old))

    def _transfer(self, transfer: n.Transfer, scope: TermScope) -> None:
        assert transfer.target.index is not None
        moved, source, to = scope.cards(transfer.cards), transfer.source, scope.term(transfer.target.index)
        card = scope.term(transfer.cards.card) if isinstance(transfer.cards, n.Single) else None
        there = scope.contents(source)
        if card is None:
            self._assume(t.negate(sets.some(moved, lambda each: t.negate(there.has(each)))))
        else:
            self._assume(there.has(card))
        size = moved.size if card is None else t.ONE
        self.filled.append((transfer.target.zone, scope.live))
        self._take(moved, size, transfer, scope)
        self._put(moved, size, card, transfer.target.zone, to)
        if transfer.target.zone.kind == "pile":
            self._order(moved, transfer)
        for weight in scope.weights:
            self._move_weight(weight, transfer, scope)

    def _move_weight(self, weight: Weight, transfer: n.Transfer, scope: TermScope) -> None:
        assert transfer.target.index is not None
        cards, zone = transfer.cards, transfer.source.zone
        total, moved = scope.weight_of(cards, weight), scope.cards(cards)

        def less_those_moved(copy: Term, old: Term) -> Term:
            here = scope.weight_where(lambda c: t.all_of(moved.has(c), lies_in(scope.store, zone, copy, c)), weight)
            return t.subtract(old, here)

        if transfer.source.index is not None:
            self._add_weight(weight, zone, scope.term(transfer.source.index), t.subtract(t.ZERO, total))
        elif isinstance(cards, n.Single):
            self._add_weight(weight, zone, scope.store[zone, "copy"][scope.term(cards.card)], t.subtract(t.ZERO, total))
        elif is_weighed(zone):
            self._change((zone, weight), (lambda at, old: t.ZERO) if _takes_all(transfer) else less_those_moved)
            self._change((zone, (weight, "total")), lambda _, old: t.subtract(old, total))
        self._add_weight(weight, transfer.target.zone, scope.term(transfer.target.index), total)

    def _add_weight(self, weight: Weight, zone: n.Zone, copy: Term, amount: Term) -> None:
        if is_weighed(zone):
            self._change((zone, weight), lambda at, old: t.ite(t.equal(at, copy), t.add(old, amount), old))
            self._change((zone, (weight, "total")), lambda _, old: t.add(old, amount))

    def _order(self, moved: CardSet, transfer: n.Transfer) -> None:
        """The moved cards get depths beyond all others: their old ones shifted, or mirrored if they are turned."""
        (depths,) = self._scope.store[None, "depth"].terms
        low, high = depths.low, depths.high

        def depth(old: Term) -> Term:
            if isinstance(transfer.cards, n.Single):
                return t.number(high + 1 if transfer.under else low - 1)
            if transfer.turned:
                return t.subtract(t.number(2 * high + 1 if transfer.under else 2 * low - 1), old)
            return t.add(old, t.number(high - low + 1 if transfer.under else low - high - 1))

        self._change((None, "depth"), lambda card, old: t.ite(moved.has(card), depth(old), old))

    def _take(self, moved: CardSet, size: Term, transfer: n.Transfer, scope: TermScope) -> None:
        source, zone, store = transfer.source, transfer.source.zone, scope.store

        def less_those_moved(copy: Term, old: Term) -> Term:
            here = CardSet(lambda card: lies_in(store, zone, copy, card), lambda: old, scope.span)
            return t.subtract(old, sets.common(moved, here, scope.live).size)

        if source.index is None:
            self._change((zone, "size"), (lambda at, old: t.ZERO) if _takes_all(transfer) else less_those_moved)
        else:
            index = scope.term(source.index)
            left = t.subtract(store[zone, "size"][index], size)
            left = t.hinted(left, t.implies(self._scope.live, t.at_most(t.ZERO, left)), scope.span)
            self._change((zone, "size"), lambda at, old: t.ite(t.equal(at, index), left, old))
        if zone.kind == "slot":
            self._change((zone, "card"), lambda at, old: t.ite(moved.has(old), t.NO_CARD, old))
        self._change((zone, "holds"), lambda card, held: t.all_of(held, t.negate(moved.has(card))))
        self._change((zone, "total"), lambda _, old: t.subtract(old, size))

    def _put(self, moved: CardSet, size: Term, card: Term | None, zone: n.Zone, to: Term) -> None:
        store = self._scope.store
        if zone.kind == "slot":
            assert card is not None
            self._change((zone, "holds"), lambda at, held: t.all_of(held, t.negate(lies_in(store, zone, to, at))))
            self._change((zone, "card"), lambda at, old: t.ite(t.equal(at, to), card, old))
            size = t.subtract(t.ONE, store[zone, "size"][to])
        self._change((zone, "holds"), lambda at, held: t.any_of(held, moved.has(at)))
        self._change((zone, "copy"), lambda at, old: t.ite(moved.has(at), to, old))
        self._change((zone, "size"), lambda at, old: t.ite(t.equal(at, to), t.add(old, size), old))
        self._change((zone, "total"), lambda _, old: t.add(old, size))

    def _exchange(self, exchange: n.Exchange, scope: TermScope) -> None:
        one, other, store = scope.term(exchange.first), scope.term(exchange.second), scope.store
        places = exchange.first_place, exchange.second_place
        self._assume(t.all_of(scope.contents(places[0]).has(one), scope.contents(places[1]).has(other)))

        def swapped(card: Term, for_one: Term, for_other: Term, otherwise: Term) -> Term:
            return t.ite(t.equal(card, one), for_one, t.ite(t.equal(card, other), for_other, otherwise))

        def swap(key: Key) -> None:
            self._change(key, lambda at, old: swapped(at, store[key][other], store[key][one], old))

        for zone in dict.fromkeys(place.zone for place in places):
            swap((zone, "holds"))
            swap((zone, "copy"))
            if zone.kind == "slot":
                self._change((zone, "card"), lambda _, old: swapped(old, other, one, old))
        if any(place.zone.kind == "pile" for place in places):
            swap((None, "depth"))
        for weight in scope.weights:
            for place, leaving, coming in (places[0], one, other), (places[1], other, one):
                gain = t.subtract(scope.weight_of_card(coming, weight), scope.weight_of_card(leaving, weight))
                self._add_weight(weight, place.zone, store[place.zone, "copy"][leaving], gain)


def _takes_all(transfer: n.Transfer) -> bool:
    """Whether it empties every copy of its source."""
    whole = transfer.cards.place if isinstance(transfer.cards, n.Contents) else None
    return whole is not None and whole.zone is transfer.source.zone and whole.index is None


def _either(condition: Term, then: Value, otherwise: Value) -> Value:
    if then is otherwise:
        return then
    if isinstance(then, Term) and isinstance(otherwise, Term):
        return t.ite(condition, then, otherwise)
    assert isinstance(then, CardSet) and isinstance(otherwise, CardSet)
    return sets.either(condition, then, otherwise)
