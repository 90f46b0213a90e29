"""Compares the terms that proofs are made of with the interpreter, in one state.

The terms are those of the induction, over an unknown state. They are worked out here with the real state's values,
and every hint on the way must be true. Then Z3 must find that the real step fits all that grounding adds.
"""

import math
from functools import lru_cache
from itertools import combinations, islice

from cardproof.models import State
from cardproof.models.cards import mask_of, numbers_in
from cardproof.models.interpreter.expressions import melds_in
from cardproof.models.interpreter.machine import machine_of
from cardproof.models.interpreter.melds import least_deadwood
from cardproof.models.interpreter.state import layout_of
from cardproof.solvers.budget import Budget
from cardproof.solvers.smt.encoding import terms as t
from cardproof.solvers.smt.encoding.grounding import Detail
from cardproof.solvers.smt.encoding.sets import IN_SUBSET
from cardproof.solvers.smt.encoding.state import Unknowns, conserved, lies_in
from cardproof.solvers.smt.encoding.steps import SymbolicState
from cardproof.solvers.smt.samples import Walker
from cardproof.solvers.smt.solver import Solver

ARGUMENTS_A_RULE = 3
# Z3 is asked only about decks of up to so many cards: to pin a state down, a query has to name them all.
SMALL_DECK = 12


def assert_agrees(state: State, *, ask_z3: bool = True) -> None:
    """The same claims hold and the same rules are on offer; for some arguments of each rule, legal and not, the
    same are legal and lead to the same state."""
    if state.fault:
        return
    variant, machine = state.variant, machine_of(state.variant.book)
    stock = layout_of(variant.book).cells[variant.book.dealing.stock][0]
    state = State(variant, state.masks, (*state.orders[:stock], (), *state.orders[stock + 1 :]), state.counters)
    unknowns, now, steps, solver = _encoded(variant)
    symbols = _symbols(unknowns, state)
    before, walker, fired = _Values(variant.deck, symbols), Walker(variant, sum(state.masks)), []
    assert all(map(before, unknowns.facts))
    _assert_same_state(before, now, state)
    for claim, encoded in zip(variant.book.claims, now.book.claims, strict=True):
        for verdict in True, False:
            assert before(now.judged(encoded, verdict)) == (machine.judge(claim, state) is verdict), claim.name
    for rule, (step, after) in zip(variant.book.rules, steps, strict=True):
        in_force = rule in machine.in_force(state)
        assert before(now.offers(step.rule)) == (in_force and machine.is_enabled(rule, state)), rule.name
        tried = [walker.guess(rule, state) for _ in range(ARGUMENTS_A_RULE if in_force else 1)]
        tried += islice(machine.choices(rule, state), 1 if in_force else 0)
        tried.append(tuple(choice.low for choice in step.choices))
        for args in dict.fromkeys(args for args in tried if args is not None):
            pairs = list(zip(step.choices, args, strict=True))
            assert all(choice.low <= arg <= choice.high for choice, arg in pairs), (rule.name, args)
            chosen = {choice.data: lambda arg=arg: arg for choice, arg in pairs if choice.data}
            values = _Values(variant.deck, symbols | chosen)
            legal = in_force and machine.objection(rule, args, state) is None
            assert values(step.taken) == legal, (rule.name, args)
            if legal:
                real = machine.fire(rule, args, state).state
                faults = [fault for fault, reached in step.effect.faults if values(reached)]
                assert faults == ([real.fault] if real.fault else []), (rule.name, args)
                assert not values(step.effect.violation), (rule.name, args)
                if not real.fault:
                    _assert_same_state(values, after, real)
                    fired.append((step, after, values))
    if ask_z3 and fired and len(variant.deck) <= SMALL_DECK:
        _assert_z3_agrees(solver, unknowns, now, *fired[sum(state.masks) % len(fired)])


@lru_cache(maxsize=4)
def _encoded(variant):
    unknowns = Unknowns(variant, dealt=False)
    now = SymbolicState(variant, unknowns.store)
    steps = [(step, now.then(step.effect.store)) for step in map(now.fire, now.book.rules)]
    return unknowns, now, steps, Solver(variant.deck, Budget())


def _symbols(unknowns, state):
    """What each unknown of a state really is, as a function."""
    book, store = state.variant.book, unknowns.store
    layout, turn, symbols = layout_of(book), state.counters[0], {}
    homes = {
        card: (code, copy)
        for code, zone in enumerate(book.zones)
        for copy, cell in enumerate(layout.cells[zone])
        for card in numbers_in(state.masks[cell])
    }
    depths = {card: depth for order in state.orders for depth, card in enumerate(order)}

    def give(cells, values):
        for index, term in zip(cells.indexes, cells.terms, strict=True):
            if term.op == "apply" and term.args:
                symbols[term.data] = lambda card: values[card] if 0 <= card < len(values) else 0
            elif term.op == "apply":
                copy = (turn + index.args[1].low) % state.variant.players if index.op == "seat" else index.low
                symbols[term.data] = lambda value=values[copy]: value

    for code, zone in enumerate(book.zones):
        masks = [state.masks[cell] for cell in layout.cells[zone]]
        give(store[zone, "size"], [mask.bit_count() for mask in masks])
        give(
            store[zone, "copy"], [homes[c][1] if homes.get(c, (None,))[0] == code else 0 for c in range(book.deck.span)]
        )
        if zone.kind == "slot":
            give(store[zone, "card"], [mask.bit_length() - 1 for mask in masks])
        if zone.spread == "card":
            give(store[zone, "total"], [sum(mask.bit_count() for mask in masks)])
    for counter in book.counters:
        give(store[counter, "value"], [state.counters[cell] for cell in layout.cells[counter]])
    if (first := store[book.turn, "value"].terms[0]).op == "seat":
        symbols[first.args[0].data] = lambda: turn
    symbols[unknowns.zone_of] = lambda card: homes.get(card, (-1,))[0]
    symbols[unknowns.depth_of] = lambda card: depths.get(card, 0)
    return symbols


def _assert_same_state(values, symbolic, state):
    variant, store = state.variant, symbolic.store
    book, layout = variant.book, layout_of(variant.book)
    assert values(conserved(store, variant)) == state.conserves_cards
    for zone in book.zones:
        masks, orders = {}, {}
        held = [card for card in variant.deck if values.at(store[zone, "holds"], card)]
        for card in sorted(held, key=lambda card: values.at(store[None, "depth"], card) if zone.kind == "pile" else 0):
            orders.setdefault(values.at(store[zone, "copy"], card), []).append(card)
        for copy in range(book.copies(zone.spread, variant.players)):
            cell, cards = layout.cells[zone][copy], orders.pop(copy, [])
            masks[copy] = mask_of(cards)
            assert masks[copy] == state.masks[cell], zone.name
            assert values.at(store[zone, "size"], copy) == len(cards), zone.name
            if zone.kind == "pile":
                assert tuple(cards) == state.orders[cell], zone.name
            if zone.kind == "slot":
                assert values.at(store[zone, "card"], copy) == masks[copy].bit_length() - 1, zone.name
        assert not orders, zone.name
        assert values.at(store[zone, "total"], 0) == len(held), zone.name
    for counter in book.counters:
        for copy in range(book.copies(counter.spread, variant.players)):
            assert values.at(store[counter, "value"], copy) == state.counters[layout.cells[counter][copy]], counter.name


def _assert_z3_agrees(solver, unknowns, now, step, after, values):
    deck, book = now.variant.deck, now.book
    cards = [t.number(card) for card in deck]

    def as_it_is(term):
        return t.equal(term, t.number(values(term)))

    def pinned(store):
        for (_, aspect), cells in store.items():
            if aspect not in ("holds", "copy", "depth"):
                indexes = cards if cells.indexes[0].op == "variable" else cells.indexes
                yield from (as_it_is(cells[index]) for index in indexes)
        for zone in book.zones:
            for card in cards:
                held = lies_in(store, zone, None, card)
                yield t.all_of(held, as_it_is(store[zone, "copy"][card])) if values(held) else t.negate(held)

    given = [*unknowns.facts, *pinned(now.store), *(as_it_is(unknowns.depth_of(card)) for card in cards)]
    for choice, arg in zip(step.choices, step.args, strict=True):
        is_subset = not isinstance(arg, t.Term)
        given += [as_it_is(IN_SUBSET(t.number(values(choice)), card)) for card in cards if is_subset]
        given.append(as_it_is(choice))
    outcome = t.all_of(step.completes, *pinned(after.store))
    for detail in Detail.NAMED, Detail.LINKED:
        assert solver.solve([*given, outcome], detail), (step.rule.name, detail)
    assert solver.solve([*given, *unknowns.exact_facts, outcome], Detail.EXACT), step.rule.name
    assert not solver.solve([*given, step.taken, t.negate(outcome)], Detail.EXACT), step.rule.name


class _Values:
    """Works terms out. A subset's number is its bit mask."""

    def __init__(self, deck, symbols):
        self._deck, self._symbols, self._known = deck, symbols, {}
        self._asked = set()

    def at(self, cells, index):
        if cells.indexes[0].op == "variable":
            return self(cells.terms[0], {cells.indexes[0]: index})
        return self(cells[t.number(index)])

    def __call__(self, term, bound=None):
        key = (term, *(bound[free] for free in term.free)) if term.free else term
        if key not in self._known:
            self._known[key] = int(self._work_out(term, bound or {}))
        return self._known[key]

    def _work_out(self, term, bound):
        op, args = term.op, term.args
        if op in t.BINDERS:
            return self._binder(term, bound)
        if op == "and":
            return all(self(arg, bound) for arg in args)
        if op == "ite":
            return self(args[1 if self(args[0], bound) else 2], bound)
        values = [self(arg, bound) for arg in args]
        if op in ("hinted", "linked"):
            assert values[1], "a hint is false"
        if term.data is IN_SUBSET:
            self._asked.add(values[1])
            return values[0] >> values[1] & 1
        return {
            "number": lambda: term.low,
            "truth": lambda: term.low,
            "variable": lambda: bound[term],
            "apply": lambda: self._symbols[term.data](*values),
            "not": lambda: not values[0],
            "==": lambda: values[0] == values[1],
            "<=": lambda: values[0] <= values[1],
            "+": lambda: sum(values),
            "*": lambda: math.prod(values),
            "%": lambda: values[0] % (values[1] or 1),
            "//": lambda: values[0] // values[1],
            "seat": lambda: sum(values) % (term.high + 1),
            "hinted": lambda: values[0],
            "linked": lambda: values[0],
        }[op]()

    def _binder(self, term, bound):
        def part(index, value):
            return self(term.args[index], bound | {term.args[0]: value})

        if term.op == "some number":
            return any(part(1, value) for value in range(self(term.args[2], bound), self(term.args[3], bound) + 1))
        if term.op == "subset total":
            subsets = (mask_of(some) for size in range(len(self._deck) + 1) for some in combinations(self._deck, size))
            return sum(part(2, subset) for subset in subsets if part(1, subset))
        if term.op == "deadwood":
            cards = mask_of(card for card in self._deck if part(1, card))
            return least_deadwood(cards, list(melds_in(term.data.melds)(cards)), term.data.points)
        if term.op == "some subset":
            # Only the cards that the body asks about can matter.
            asking = _Values(self._deck, self._symbols)
            asking(term.args[1], bound | {term.args[0]: mask_of(self._deck)})
            cards = self._deck if len(self._deck) < 8 else sorted(asking._asked)
            return any(part(1, mask_of(some)) for size in range(len(cards) + 1) for some in combinations(cards, size))
        members = (card for card in self._deck if part(1, card))
        if term.op == "some card":
            return next(members, None) is not None
        if term.op == "first":
            first = min(members, key=lambda card: part(2, card), default=-1)
            assert part(3, first) == (first >= 0)
            return first
        return sum(part(2, card) if term.op == "total" else 1 for card in members)
