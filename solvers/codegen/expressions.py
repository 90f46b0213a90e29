"""Native code for each expression. A truth is one bit; a number or a card is a word."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, reduce
from operator import add, or_
from typing import assert_never

from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.walk import find
from ..native.emitter import Cell, Loop, Val
from .card_sets import cards_by_value
from .code import Code
from .deadwood import points_in_melds
from .masks import MOST_VALUES, is_mask, mask_where
from .patterns import copy_holding, top_of
from .stacked import StackedState
from .zones import NativeState

_MOST_UNROLLED = 32
# Short loops take no fuel, unless they are nested deeper than this.
_MOST_FREE_NESTING, _MOST_SHORT = 2, 64


@lru_cache(maxsize=4096)
def _loops(expr: n.Expr) -> bool:
    return any(isinstance(node, n.Exists | n.Total | n.Filter | n.Minimum | n.Deadwood) for node in find(expr, object))


def _is_short(over: n.Binder) -> bool:
    match over:
        case n.EachNumber(_, n.Const(low), n.Const(high)):
            return high - low < _MOST_SHORT
        case n.EachNumber(_, n.Const(0), n.Arithmetic("-", n.Setting("players"), n.Const(1))):
            return True
    return isinstance(over, n.EachCard)


class Scope:
    """Evaluates expressions on one state, with the variables bound so far."""

    def __init__(self, code: Code, state: NativeState) -> None:
        self.env, self.state, self.code = code.env, state, code
        self.sets, self._span = state.sets, state.target.book.deck.span
        self.vars: dict[n.Var, Cell] = {}
        # What has been emitted in the present block of the present expression. None between expressions.
        self._known: dict[n.Expr, Val] | None = None

    def bind(self, var: n.Var, value: Val) -> None:
        self.vars[var] = self.code.local(value)

    def index(self, index: n.Expr | None) -> Val | None:
        return None if index is None else self.value(index)

    def value(self, expr: n.Expr) -> Val:
        """A shared node is emitted once. Otherwise a chain of `least` calls would double the code with each call."""
        if (known := self._known) is None:
            return self._value_apart(expr)
        if expr not in known:
            known[expr] = self._emit(expr)
        return known[expr]

    def _value_apart(self, expr: n.Expr) -> Val:
        """For code in a branch or a loop, whose values are of no use outside it."""
        with self._remembering({}):
            return self._emit(expr)

    @contextmanager
    def _remembering(self, known: dict[n.Expr, Val] | None) -> Iterator[None]:
        outer, self._known = self._known, known
        yield
        self._known = outer

    def _emit(self, expr: n.Expr) -> Val:
        code, of = self.code, self.value
        match expr:
            case n.Const(value):
                return code.truth(value) if isinstance(value, bool) else code.word(value)
            case n.Setting(name):
                return self.env.settings[self.state.target.settings.index(name)].get()
            case n.Var():
                return self.vars[expr].get()
            case n.Read(counter, index):
                return self.state.read(counter, of(index))
            case n.Arithmetic(op):
                left, right = of(expr.left), of(expr.right)
                if op == "%":
                    rest = left % right
                    return (rest < 0).select(rest + right, rest)
                return left + right if op == "+" else left - right if op == "-" else left * right
            case n.Compare(op):
                return of(expr.left).compare(op, of(expr.right))
            case n.Logic(op):
                left = of(expr.left)
                if not _loops(expr.right):
                    return left & of(expr.right) if op == "and" else left | of(expr.right)
                result = code.local(left)
                with code.when(left if op == "and" else ~left):
                    result.set(self._value_apart(expr.right))
                return result.get()
            case n.Not(operand):
                return ~of(operand)
            case n.Choose(condition, then, otherwise):
                return of(condition).select(of(then), of(otherwise))
            case n.Rank(card):
                return (of(card) + 4) >> 2
            case n.Suit(card):
                return of(card) & 3
            case n.Lookup(table, index):
                return self._looked_up(table.values, of(index))
            case n.First(place, last=False):
                return self.state.first(place.zone, self._copy(place))
            case n.First(place):
                copy = self._copy(place)
                return self.state.at(place.zone, copy, self.state.mask(place.zone, copy).get().count - 1)
            case n.At(place, depth):
                return self.state.at(place.zone, self._copy(place), of(depth))
            case n.Depth(place, card):
                return self.state.depth(place.zone, self._copy(place), of(card))
            case n.Contents(place):
                return self.state.contents(place.zone, self.index(place.index))
            case n.Deck():
                return self.sets.stored_in(self.env.deck).get()
            case n.Shuffled():
                return self.state.order_known.get().eq(0)
            case n.Single(card):
                return self.sets.single(of(card))
            case n.SetOp(op):
                left, right = of(expr.left), of(expr.right)
                return left | right if op == "union" else left & right if op == "common" else left & ~right
            case n.Size(cards):
                return of(cards).count
            case n.Has(cards, card):
                return (of(cards) & self.sets.single(of(card))).ne(0)
            case n.Filter(over, body):
                if (top := top_of(expr)) and top[0].zone in self.state.target.stacked:
                    assert isinstance(self.state, StackedState)
                    return self.state.top(top[0].zone, self._copy(top[0]), of(top[1]))
                return self.cards_where(over, body)
            case n.Exists(over, body):
                if isinstance(over, n.EachCard) and is_mask(body, over.var, self._span):
                    return self.cards_where(over, body).ne(0)
                if numbers := self._unrolled(over, body):
                    return reduce(or_, self._for_each(over.var, numbers, body))
                found = code.local(code.truth(False))
                with self.each(over, body) as (_, loops):
                    found.set(True)
                    loops.stop_if(code.truth(True))
                return found.get()
            case n.Total(over, body):
                if (held := copy_holding(expr)) and held[0] in self.state.target.stacked:
                    return self._copy_holding(*held)
                points = cards_by_value(body, over.var, self._span) if isinstance(over, n.EachCard) else None
                if isinstance(over, n.EachCard) and points and len(points) <= MOST_VALUES:
                    return self._points_of(of(over.cards), points)
                if numbers := self._unrolled(over, body):
                    return reduce(add, self._for_each(over.var, numbers, body))
                total = code.local(0)
                with self.each(over, b.TRUE):
                    total.add(of(body))
                return total.get()
            case n.Minimum():
                return self._minimum(expr)
            case n.Deadwood(cards, _, table):
                points = cards_by_value(n.Lookup(table, var := n.Var("card")), var, self._span) or {}
                return self._points_of(of(cards), points) - points_in_melds(expr, of(cards), code, self.state.target)
            case _:
                assert_never(expr)

    def _copy(self, place: n.Place) -> Val:
        assert place.index is not None
        return self.value(place.index)

    def _looked_up(self, values: tuple[int, ...], position: Val) -> Val:
        """A table of truths, such as the suits' colours, is one word, and needs no load."""
        position = ((position >= 0) & (position < len(values))).select(position, len(values))
        if len(values) < 63 and set(values) <= {0, 1}:
            return self.code.word(sum(value << index for index, value in enumerate(values))) >> position & 1
        return self.code.constants([*values, 0], 64)[position].get()

    def _copy_holding(self, pile: n.Zone, card: n.Expr, only_counts: bool) -> Val:
        assert isinstance(self.state, StackedState)
        there = (self.state.contents(pile, None) & self.sets.single(self.value(card))).ne(0)
        return there.select(1 if only_counts else self.state.copy_of(self.value(card).max(0)) + 1, self.code.word(0))

    def _points_of(self, cards: Val, points: dict[int, int]) -> Val:
        return reduce(add, ((cards & self.sets.of(mask)).count * each for each, mask in points.items()))

    def _minimum(self, expr: n.Minimum) -> Val:
        code = self.code
        found, least, best = code.local(code.truth(False)), code.local(-1), code.local(-1)
        with self.each(expr.over, expr.among) as (member, _):
            key = self.value(expr.key)
            better = ~found.get() | (key <= least.get() if expr.gives == "last" else key < least.get())
            least.set(better.select(key, least.get()))
            best.set(better.select(member, best.get()))
            found.set(True)
        return least.get() if expr.gives == "key" else best.get()

    def _unrolled(self, over: n.Binder, body: n.Expr) -> range | None:
        """The numbers of a short loop that is better written out: a branch on each column is often mispredicted.

        Only the search of one deal earns back the longer compile.
        """
        match over:
            case n.EachNumber(_, n.Const(low), n.Const(high)) if high - low < _MOST_UNROLLED:
                return range(low, high + 1) if self.state.target.one_way and not _loops(body) else None
        return None

    def _for_each(self, var: n.Var, numbers: range, body: n.Expr) -> Iterator[Val]:
        for number in numbers:
            self.bind(var, self.code.word(number))
            yield self._value_apart(body)

    def _narrowed(self, over: n.EachCard, condition: n.Expr) -> tuple[Val, n.Expr]:
        """The cards that pass the tests which need no loop, and the tests that are left."""
        cards, left = self.value(over.cards), []
        for part in b.conjuncts(condition):
            if is_mask(part, over.var, self._span):
                cards &= mask_where(part, over.var, self._span, self.state, self.value)
            else:
                left.append(part)
        return cards, b.all_of(*left)

    def cards_where(self, over: n.EachCard, condition: n.Expr) -> Val:
        if is_mask(condition, over.var, self._span):
            return self._narrowed(over, condition)[0]
        found = self.code.local(self.sets.empty)
        with self.each(over, condition) as (card, _):
            found.set(found.get() | self.sets.bit(card))
        return found.get()

    @contextmanager
    def each(self, over: n.Binder, condition: n.Expr) -> Iterator[tuple[Val, Loop]]:
        """A loop over the values of a bound variable that meet a condition."""
        if isinstance(over, n.EachCard):
            cards, condition = self._narrowed(over, condition)
            values = self.code.each_bit(cards)
        elif numbers := self._unrolled(over, condition):
            values, condition = self._each_passing(over.var, numbers, condition), b.TRUE
        elif isinstance(over, n.EachNumber):
            values = self.code.counting(self.value(over.low), self.value(over.high))
        else:
            values = self._subsets(over)
        with self._remembering(None), values as (value, loop):
            if self.code.loops_open > _MOST_FREE_NESTING or not _is_short(over):
                self.code.spend_fuel()
            self.bind(over.var, value)
            with self.code.when(self.value(condition)):
                yield value, loop

    @contextmanager
    def _each_passing(self, var: n.Var, numbers: range, condition: n.Expr) -> Iterator[tuple[Val, Loop]]:
        passing = (passes.sized(64) << bit for bit, passes in enumerate(self._for_each(var, numbers, condition)))
        with self.code.each_bit(reduce(or_, passing)) as (bit, loop):
            yield bit + numbers.start, loop

    @contextmanager
    def _subsets(self, over: n.EachSubset) -> Iterator[tuple[Val, Loop]]:
        code, cards = self.code, self.value(over.cards)
        most = self.value(over.most).min(cards.count)
        size = code.local(self.value(over.least).max(0).min(self._span + 1))
        subset = code.local(self.sets.lowest(cards, size.get()))
        with code.loop() as loop:
            loop.stop_if(size.get() > most)
            now = subset.get()
            # Gosper's step, carried across the cards that are not in the set; after the last, on to the next size.
            carried = ((now | ~cards) + (now & -now)) & cards
            size.add(carried.eq(0).select(1, 0))
            subset.set(carried | self.sets.lowest(cards, size.get() - carried.count))
            yield now, loop
