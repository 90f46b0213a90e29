"""The value of each expression. A node is read once, into a function of the frame."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import TypeAlias, assert_never, cast

from ..cards import mask_of, numbers_in
from ..ir import nodes as n
from ..ir.build import OPERATORS
from ..ir.ranges import extent
from ..ir.walk import free_variables
from .fuel import FUEL
from .melds import least_deadwood, melds_among
from .state import CellLayout, State

# An expression of so many operations takes fuel as a loop does, so that a budget can stop it.
_LARGE, _FUEL_WHEN_LARGE = 5000, 30


class Frame:
    """A state that a step may change, and the step's variables. A set of cards is a bit mask."""

    __slots__ = ("counters", "known", "masks", "orders", "values", "variant")

    def __init__(self, state: State) -> None:
        self.variant = state.variant
        self.masks, self.orders, self.counters = list(state.masks), list(state.orders), list(state.counters)
        self.values: dict[n.Var, int] = {}
        # The last result of each loop, with the values of its variables. Each effect clears it.
        self.known: dict[n.Expr, tuple[list[int | None], int]] = {}

    def freeze(self, fault: n.Fault | None) -> State:
        return State(self.variant, tuple(self.masks), tuple(self.orders), tuple(self.counters), fault)


Value: TypeAlias = Callable[[Frame], int]


def cell_of(cells: range, index: n.Expr, layout: CellLayout) -> Value:
    if isinstance(index, n.Const):
        cell = cells[index.value]
        return lambda frame: cell
    copy = value_of(index, layout)
    return lambda frame: cells[copy(frame)]


def cells_of(cells: range, index: n.Expr | None, layout: CellLayout) -> Callable[[Frame], Iterable[int]]:
    if index is None:
        return lambda frame: cells
    cell = cell_of(cells, index, layout)
    return lambda frame: (cell(frame),)


@lru_cache(maxsize=4096)  # a node that is shared is read only once
def value_of(expr: n.Expr, layout: CellLayout) -> Value:
    value = _meaning(expr, layout)
    if isinstance(expr, n.Total | n.Minimum):
        value = _remembered(expr, value)

    def with_fuel(frame: Frame) -> int:
        FUEL.get().spend(_FUEL_WHEN_LARGE)
        return value(frame)

    return with_fuel if extent(expr).size > _LARGE else value


def _remembered(loop: n.Expr, value: Value) -> Value:
    """A loop within another, such as one that finds a card's column, often has the same result in each iteration."""
    variables = list(free_variables(loop))

    def remembered(frame: Frame) -> int:
        given, known = list(map(frame.values.get, variables)), frame.known.get(loop)
        if known is None or known[0] != given:
            known = frame.known[loop] = given, value(frame)
        return known[1]

    return remembered


def _meaning(expr: n.Expr, layout: CellLayout) -> Value:
    def of(child: n.Expr) -> Value:
        return value_of(child, layout)

    def face_of(child: n.Expr, mask_of: Callable[[int], int] = _single) -> Value:
        value, on_read = of(child), layout and layout.on_read
        if not on_read:
            return value

        def watched(frame: Frame) -> int:
            on_read(mask_of(read := value(frame)))
            return read

        return watched

    match expr:
        case n.Const(value):
            return lambda frame: value
        case n.Setting(name):
            return lambda frame: frame.variant.settings[name]
        case n.Var():
            return lambda frame: frame.values[expr]
        case n.Read(counter, index):
            cell = cell_of(layout.cells[counter], index, layout)
            return lambda frame: frame.counters[cell(frame)]
        case n.Arithmetic() | n.Compare():
            apply, left, right = OPERATORS[expr.op], of(expr.left), of(expr.right)
            return lambda frame: apply(left(frame), right(frame))
        case n.Logic():
            left, right = of(expr.left), of(expr.right)
            if expr.op == "and":
                return lambda frame: left(frame) and right(frame)
            return lambda frame: left(frame) or right(frame)
        case n.Not():
            operand = of(expr.operand)
            return lambda frame: not operand(frame)
        case n.Choose():
            condition, then, otherwise = of(expr.condition), of(expr.then), of(expr.otherwise)
            return lambda frame: then(frame) if condition(frame) else otherwise(frame)
        case n.Rank():
            card = face_of(expr.card)
            return lambda frame: card(frame) // 4 + 1
        case n.Suit():
            card = face_of(expr.card)
            return lambda frame: card(frame) % 4
        case n.Lookup(table):
            values = dict(enumerate(table.values))
            position = (face_of if layout and table.could_be_of(layout.deck) else of)(expr.index)
            return lambda frame: values.get(position(frame), 0)
        case n.First(place, last):
            assert place.index is not None
            cell = cell_of(layout.cells[place.zone], place.index, layout)
            if place.zone.kind == "slot":
                return lambda frame: frame.masks[cell(frame)].bit_length() - 1
            return lambda frame: (frame.orders[cell(frame)] or (n.NO_CARD,))[-1 if last else 0]
        case n.At(place):
            order, depth = _order(place, layout), of(expr.depth)
            return lambda frame: _card_at(depth(frame), order(frame))
        case n.Depth(place):
            order, card = _order(place, layout), of(expr.card)
            return lambda frame: _position(card(frame), order(frame))
        case n.Contents(place):
            cells = layout.cells[place.zone]
            if place.index is None:
                return lambda frame: reduce(or_, frame.masks[cells.start : cells.stop])
            cell = cell_of(cells, place.index, layout)
            return lambda frame: frame.masks[cell(frame)]
        case n.Deck():
            return lambda frame: frame.variant.deck_mask
        case n.Shuffled(stock):
            only = layout.cells[stock][0]
            return lambda frame: not frame.orders[only]
        case n.Single():
            card = of(expr.card)
            return lambda frame: _single(card(frame))
        case n.SetOp():
            left, right = of(expr.left), of(expr.right)
            if expr.op == "union":
                return lambda frame: left(frame) | right(frame)
            if expr.op == "common":
                return lambda frame: left(frame) & right(frame)
            return lambda frame: left(frame) & ~right(frame)
        case n.Size():
            cards = of(expr.cards)
            return lambda frame: cards(frame).bit_count()
        case n.Has():
            cards, card = of(expr.cards), of(expr.card)
            return lambda frame: cards(frame) & _single(card(frame)) != 0
        case n.Filter():
            each, body = binding(expr.over, layout), of(expr.body)
            return lambda frame: mask_of(card for card in each(frame) if body(frame))
        case n.Exists():
            each, body = binding(expr.over, layout), of(expr.body)
            return lambda frame: any(body(frame) for _ in each(frame))
        case n.Total():
            each, body = binding(expr.over, layout), of(expr.body)
            return lambda frame: sum(body(frame) for _ in each(frame))
        case n.Minimum():
            return _minimum(expr, layout)
        case n.Deadwood(_, melds, points):
            cards, listed = face_of(expr.cards, int), melds_in(melds)
            return lambda frame: least_deadwood(held := cards(frame), list(listed(held)), points.values)
        case _:
            assert_never(expr)


def _minimum(expr: n.Minimum, layout: CellLayout) -> Value:
    each, among, key = binding(expr.over, layout), value_of(expr.among, layout), value_of(expr.key, layout)

    def value(frame: Frame) -> int:
        keys = {member: key(frame) for member in each(frame) if among(frame)}
        least = min(keys.values(), default=-1)
        members = [member for member in keys if keys[member] == least] or [-1]
        return least if expr.gives == "key" else members[0 if expr.gives == "first" else -1]

    return value


def _order(place: n.Place, layout: CellLayout) -> Callable[[Frame], tuple[int, ...]]:
    assert place.index is not None
    cell = cell_of(layout.cells[place.zone], place.index, layout)
    return lambda frame: frame.orders[cell(frame)]


def _card_at(depth: int, order: tuple[int, ...]) -> int:
    return order[depth] if 0 <= depth < len(order) else n.NO_CARD


def _position(card: int, order: tuple[int, ...]) -> int:
    return order.index(card) if card in order else -1


def function_of(var: n.Var, expr: n.Expr) -> Callable[[int], int]:
    """For an expression that reads nothing but one variable, such as a card's points. It needs no state."""
    value = value_of(expr, cast(CellLayout, None))

    def at(argument: int) -> int:
        frame = object.__new__(Frame)
        frame.values, frame.known = {var: argument}, {}
        return value(frame)

    return at


@lru_cache(maxsize=64)
def melds_in(melds: n.Melds) -> Callable[[int], Iterator[int]]:
    """A function that lists the melds among some cards."""
    passes = cache(function_of(melds.var, melds.test))
    return lambda cards: melds_among(cards, passes, melds.least, melds.most)


def _single(card: int) -> int:
    return 0 if card < 0 else 1 << card


def binding(over: n.Binder, layout: CellLayout) -> Callable[[Frame], Iterator[int]]:
    """Yields each value of a bound variable, having set it in the frame."""
    values = _values(over, layout)

    def bind(frame: Frame) -> Iterator[int]:
        spend = FUEL.get().spend
        for value in values(frame):
            spend(1)
            frame.values[over.var] = value
            yield value

    return bind


def _values(over: n.Binder, layout: CellLayout) -> Callable[[Frame], Iterable[int]]:
    if isinstance(over, n.EachNumber):
        low, high = value_of(over.low, layout), value_of(over.high, layout)
        return lambda frame: range(low(frame), high(frame) + 1)
    cards = value_of(over.cards, layout)
    if isinstance(over, n.EachCard):
        return lambda frame: numbers_in(cards(frame))
    least, most = value_of(over.least, layout), value_of(over.most, layout)

    def subsets(frame: Frame) -> Iterator[int]:
        members = list(numbers_in(cards(frame)))
        for size in range(max(least(frame), 0), min(most(frame), len(members)) + 1):
            yield from map(mask_of, combinations(members, size))

    return subsets


def admits(over: n.Binder, layout: CellLayout) -> Callable[[Frame, int], bool]:
    """Whether a value is one of a bound variable's, without listing subsets or filtering other cards."""
    if isinstance(over, n.EachCard) and isinstance(kept := over.cards, n.Filter):
        among, passes = admits(kept.over, layout), value_of(kept.body, layout)

        def is_kept(frame: Frame, card: int) -> bool:
            if not among(frame, card):
                return False
            frame.values[kept.over.var] = card
            return bool(passes(frame))

        return is_kept
    if not isinstance(over, n.EachSubset):
        values = _values(over, layout)
        return lambda frame, value: value in values(frame)
    cards, least, most = (value_of(part, layout) for part in (over.cards, over.least, over.most))
    return lambda frame, value: not value & ~cards(frame) and least(frame) <= value.bit_count() <= most(frame)
