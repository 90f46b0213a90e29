"""How large an expression is, and how large its value can be."""

from math import comb
from typing import NamedTuple, assert_never
from weakref import WeakKeyDictionary

from ..deck import MOST_CARDS
from . import nodes as n
from .walk import children


class Extent(NamedTuple):
    """`size` counts a shared node each time that it is used, as the engines do."""

    depth: int
    size: int


class Interval(NamedTuple):
    low: int
    high: int


_CARD = Interval(n.NO_CARD, MOST_CARDS - 1)
_EXTENTS: WeakKeyDictionary[object, Extent] = WeakKeyDictionary()
_INTERVALS: WeakKeyDictionary[n.Expr, Interval] = WeakKeyDictionary()


def extent(node: object) -> Extent:
    """Of an expression, or a part of one. Asked of each as it is built, so the recursion is shallow."""
    if node not in _EXTENTS:
        parts = [extent(child) for child in children(node) if not isinstance(child, str | int | None)]
        _EXTENTS[node] = Extent(1 + max((part.depth for part in parts), default=0), 1 + sum(p.size for p in parts))
    return _EXTENTS[node]


def ranges_over(var: n.Var, low: n.Expr, high: n.Expr) -> n.Var:
    """Records the bounds of a variable that holds a number or a set. Any other is taken for a card or a player."""
    _INTERVALS[var] = Interval(interval(low).low, max(interval(low).low, interval(high).high))
    return var


def interval(expr: n.Expr) -> Interval:
    """Bounds on a number, or on the size of a set, in every state and set-up, by interval arithmetic."""
    if expr not in _INTERVALS:
        _INTERVALS[expr] = _interval(expr)
    return _INTERVALS[expr]


def _interval(expr: n.Expr) -> Interval:
    match expr:
        case n.Const(value):
            return Interval(value, value)
        case n.Read(counter):
            return Interval(counter.minimum, counter.maximum)
        case n.Arithmetic(op, left, right):
            one, other = interval(left), interval(right)
            if op == "%":
                return Interval(0, other.high - 1)
            ends = [x + y if op == "+" else x - y if op == "-" else x * y for x in one for y in other]
            return Interval(min(ends), max(ends))
        case n.Choose(_, then, otherwise):
            ends = [*interval(then), *interval(otherwise)]
            return Interval(min(ends), max(ends))
        case n.Total(over, body):
            ends = [0, *(_most_values(over) * end for end in interval(body))]
            return Interval(min(ends), max(ends))
        case n.Minimum(over, _, key, gives):
            ends = [-1, *interval(key if gives == "key" else over.var)]
            return Interval(min(ends), max(ends))
        case n.Deadwood(cards, _, points):
            return Interval(0, interval(cards).high * max(points.values))
        case n.Lookup(table):
            return Interval(min(0, *table.values), max(0, *table.values))
        case n.Rank():
            return Interval(0, 13)
        case n.Suit():
            return Interval(0, 3)
        case n.Setting():
            return Interval(0, 52)
        case n.Var() | n.First() | n.At():
            return _CARD
        case n.Depth(place):
            return Interval(-1, place.zone.deck.span - 1)
        case n.Compare() | n.Logic() | n.Not() | n.Has() | n.Exists() | n.Shuffled() | n.Single():
            return Interval(0, 1)
        case n.Contents(place):
            return Interval(0, place.zone.deck.span)
        case n.Deck(whole):
            return Interval(0, whole.span)
        case n.Size(cards):
            return Interval(0, interval(cards).high)
        case n.Filter(over):
            return Interval(0, interval(over.cards).high)
        case n.SetOp(op, left, right):
            return Interval(0, min(interval(left).high + (interval(right).high if op == "union" else 0), MOST_CARDS))
        case _:
            assert_never(expr)


def _most_values(over: n.Binder) -> int:
    if isinstance(over, n.EachNumber):
        return max(interval(over.high).high - interval(over.low).low + 1, 0)
    cards = interval(over.cards).high
    if isinstance(over, n.EachCard):
        return cards
    return sum(comb(cards, size) for size in range(min(interval(over.most).high, cards) + 1))
