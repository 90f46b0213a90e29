"""Symbolic conditions and numbers.

A value can be missing, like the rank of an empty row's first card. Any comparison with it is false, and acting on it
is a gap. A value is that of the moment at which the rule names it, as in plain Python.
"""

from __future__ import annotations

from typing import ClassVar, Literal, NoReturn, TypeGuard

from ..ir import build as b
from ..ir import nodes as n
from .limits import check_limits
from .tracing import Moment, in_function, innermost_lambda, mistake, now

LARGEST_CONSTANT = 1_000_000


class Value:
    _sort: ClassVar[n.Sort] = "number"

    # A zone, a counter and a value made outside any rule have no moment: they are worked out wherever they are used.
    _moment: Moment | None = None
    _steady = False  # no effect can change it: it is an argument, or kept in a local

    def __init_subclass__(cls) -> None:
        cls.__hash__ = Value.__hash__  # type: ignore[method-assign]  # a class that defines == would lose it

    def __init__(self, node: n.Expr, present: n.Expr = b.TRUE) -> None:
        check_limits(node)
        check_limits(present)
        self._node, self._present, self._moment, self._lambda = node, present, now(), innermost_lambda()

    def _read(self) -> tuple[n.Expr, n.Expr]:
        """The tree of the value, and of whether it is present."""
        if self._lambda:
            self._lambda.check_outlives(self._node, self._present)
        if self._moment and self._moment.is_over:
            self._moment.check_outlives(self._node, self._present)
        elif self._moment and self._moment.is_past:
            self._keep()
        return self._node, self._present

    def _keep(self) -> None:
        assert self._moment
        if not self._steady and not isinstance(self._node, n.Const):
            self._node = self._moment.keep(self._node, self._sort)
        if not self._steady and not isinstance(self._present, n.Const):
            self._present = self._moment.keep(self._present, "truth")
        self._steady = True

    def __setattr__(self, name: str, value: object) -> None:
        check_assignable(name)
        super().__setattr__(name, value)

    def __bool__(self) -> NoReturn:
        raise mistake(
            "this value is only known during play, so Python's if, and, or, not and a < b < c cannot use it. "
            "Write require(...) or `with when(...):` for if, and &, |, ~ with brackets for and, or, not. "
            "For `in`, min and max there are .one_of(...), least(a, b) and greatest(a, b)"
        )

    def __index__(self) -> NoReturn:
        raise mistake(
            "this value is only known during play. To repeat something, write a must rule with a counter; "
            "to index a list, use lookup(key, {...})"
        )

    def __hash__(self) -> NoReturn:
        raise mistake("a dict or set cannot look up what is only known during play. Use lookup(key, {...}) or .one_of")

    def __call__(self, *arguments: NoReturn) -> NoReturn:
        raise mistake(f"this is {_a(self)}, and takes no (...): write hand.size, not hand.size()")

    def __setitem__(self, index: NoReturn, value: NoReturn) -> NoReturn:
        raise mistake("assigning to [...] changes nothing in play; use a counter's .set(...) or .add(...)")

    def __iter__(self) -> NoReturn:
        raise mistake(
            "a rule cannot loop over this. Use .any, .all, .count, .total, .where or .highest, or a must that repeats"
        )

    def __len__(self) -> NoReturn:
        raise mistake("len(...) cannot count what is only known during play. Use .size")

    def __contains__(self, item: object) -> NoReturn:
        raise mistake("`in` cannot test what is only known during play. Use .has(card)")

    def __eq__(self, other: object) -> Condition:  # type: ignore[override]
        raise mistake(f"{_a(self)} cannot be compared with ==")

    def __ne__(self, other: object) -> Condition:  # type: ignore[override]
        return ~(self == other) & Condition(b.all_of(*(v._read()[1] for v in (self, other) if isinstance(v, Value))))


def check_assignable(attribute: str) -> None:
    if not attribute.startswith("_") and in_function():
        raise mistake(f"assigning to .{attribute} changes nothing in play; use a counter's .set(...), or .move_to(...)")


def _a(value: object) -> str:
    return f"a {type(value).__name__.lower()}" if isinstance(value, Value) else repr(value)


def expected(what: str, found: object) -> Exception:
    return mistake(f"expected {what}, but got {_a(found)}")


class Condition(Value):
    """True or false during play. Combine with `&`, `|` and `~`."""

    _sort = "truth"

    def __and__(self, other: Condition | bool) -> Condition:
        return Condition(b.all_of(truth(self), truth(other)))

    def __or__(self, other: Condition | bool) -> Condition:
        return Condition(b.any_of(truth(self), truth(other)))

    __rand__, __ror__ = __and__, __or__

    def __invert__(self) -> Condition:
        return Condition(b.negate(truth(self)))

    def __add__(self, other: object) -> NoReturn:
        raise mistake("a condition is not a number; write either(condition, 1, 0), or count with .count(test)")

    __radd__ = __mul__ = __rmul__ = __add__


def truth(condition: object) -> n.Expr:
    if isinstance(condition, bool):
        return n.Const(condition)
    if not isinstance(condition, Condition):
        raise expected("a condition such as `hand.size > 0` (put each side of & and | in brackets)", condition)
    return condition._read()[0]


def compared(op: Literal["==", "<", "<="], left: Value, right: Value) -> Condition:
    (one, one_present), (other, other_present) = left._read(), right._read()
    return Condition(b.all_of(one_present, other_present, b.compare(op, one, other)))


class Number(Value):
    """A whole number during play."""

    def _arithmetic(self, op: Literal["+", "-", "*", "%"], other: Number | int) -> Number:
        (left, left_present), (right, right_present) = self._read(), number(other)._read()
        return Number(b.arithmetic(op, left, right), b.all_of(left_present, right_present))

    def __add__(self, other: Number | int) -> Number:
        return self._arithmetic("+", other)

    def __sub__(self, other: Number | int) -> Number:
        return self._arithmetic("-", other)

    def __rsub__(self, other: int) -> Number:
        return number(other) - self

    def __mul__(self, other: Number | int) -> Number:
        return self._arithmetic("*", other)

    __radd__, __rmul__ = __add__, __mul__

    def __mod__(self, divisor: int) -> Number:
        if not isinstance(divisor, int) or divisor < 1:
            raise expected("a plain positive number after %", divisor)
        return self._arithmetic("%", divisor)

    def __floordiv__(self, other: object) -> NoReturn:
        raise mistake("there is no division during play: multiply the other side instead, or keep a counter")

    __truediv__ = __rtruediv__ = __rfloordiv__ = __floordiv__

    def __pow__(self, other: object) -> NoReturn:
        raise mistake("there are no powers during play: multiply, or use lookup(number, {...})")

    __rpow__ = __pow__

    def __neg__(self) -> Number:
        return 0 - self

    def __abs__(self) -> Number:
        return either_number(compared("<", self, number(0)), -self, self)

    def _comparable(self, other: object, *, ordered: bool = False) -> Number:
        """`other`, as a number on this one's scale."""
        return number(other)

    def __eq__(self, other: Number | int | str) -> Condition:  # type: ignore[override]
        return compared("==", self, self._comparable(other))

    def __lt__(self, other: Number | int | str) -> Condition:
        return compared("<", self, self._comparable(other, ordered=True))

    def __le__(self, other: Number | int | str) -> Condition:
        return compared("<=", self, self._comparable(other, ordered=True))

    def __gt__(self, other: Number | int | str) -> Condition:
        return compared("<", self._comparable(other, ordered=True), self)

    def __ge__(self, other: Number | int | str) -> Condition:
        return compared("<=", self._comparable(other, ordered=True), self)

    def one_of(self, *values: Number | int | str) -> Condition:
        return Condition(b.any_of(*(truth(self == value) for value in values)))

    def _needs_brackets(self, other: object) -> NoReturn:
        raise mistake("& and | bind tighter than comparisons, so bracket each side: (a == 1) & (b > 2)")

    __and__ = __or__ = __rand__ = __ror__ = _needs_brackets


class NamedConstant(int):
    """A rank or a suit that has a word of its own, such as `ACE`."""

    attribute: str
    name: str


def is_whole(value: object) -> TypeGuard[int]:
    return type(value) in (int, NamedConstant)


def number(value: object) -> Number:
    if isinstance(value, Number):
        return value
    if not is_whole(value) or abs(value) > LARGEST_CONSTANT:
        raise expected("a whole number, of at most a million", value)
    return Number(n.Const(int(value)))


def chosen(condition: Condition | bool, then: Value, otherwise: Value) -> tuple[n.Expr, n.Expr]:
    """The tree of one of two values that are numbers in it, and of whether that one is present."""
    test, (one, one_present), (other, other_present) = truth(condition), then._read(), otherwise._read()
    present = b.all_of(b.any_of(b.negate(test), one_present), b.any_of(test, other_present))
    return b.choose(test, one, other), present


def either_number(condition: Condition | bool, then: object, otherwise: object) -> Number:
    return Number(*chosen(condition, number(then), number(otherwise)))


def least(one: Number | int, other: Number | int) -> Number:
    """The smaller of two numbers; missing if either is."""
    one, other = number(one), number(other)
    return Number(chosen(compared("<", one, other), one, other)[0], b.all_of(one._read()[1], other._read()[1]))


def greatest(one: Number | int, other: Number | int) -> Number:
    """The larger of two numbers; missing if either is."""
    return -least(-number(one), -number(other))
