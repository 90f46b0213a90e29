"""Things that a rule can choose from or ask about as a whole, and the group of numbers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, Literal, NoReturn, TypeVar

from ..ir import build as b
from ..ir import nodes as n
from ..ir.ranges import interval, ranges_over
from ..ir.rules import Param
from .tracing import innermost_lambda, mistake, quantifying
from .values import Condition, Number, Value, expected, number, truth

M = TypeVar("M", bound=Value, covariant=True)


@dataclass(frozen=True)
class Bound(Generic[M]):
    """A variable that stands for any member, with what else it takes to be one."""

    param: Param
    member: M
    belongs: n.Expr = b.TRUE

    def each(self) -> M:
        """The member as the argument of the lambda that is running."""
        self.member._lambda = innermost_lambda()
        return self.member


class Choice(ABC, Generic[M]):
    """What one argument of a rule is chosen from."""

    @abstractmethod
    def _bind(self, name: str) -> Bound[M]: ...


class Group(Choice[M]):
    """Cards, stacks, players or numbers."""

    @abstractmethod
    def _member(self, node: n.Expr, present: n.Expr) -> M: ...

    def _present_now(self) -> n.Expr:
        return b.TRUE

    def __iter__(self) -> Iterator[object]:
        raise mistake("a rule cannot loop over this. Use .any, .all, .count or .total, or Python's range(...)")

    def __contains__(self, item: object) -> NoReturn:
        raise mistake("`in` cannot test what is only known during play. Use .has(...) or .any(test)")

    def _each(self, test: Callable[[M], Condition]) -> tuple[n.EachCard | n.EachNumber, n.Expr]:
        bound = self._bind("each")
        with quantifying(bound.param.over.var):
            assert not isinstance(bound.param.over, n.EachSubset)
            return bound.param.over, b.all_of(bound.belongs, truth(test(bound.each())))

    def any(self, test: Callable[[M], Condition]) -> Condition:
        return Condition(b.exists(*self._each(test)))

    def all(self, test: Callable[[M], Condition]) -> Condition:
        return ~self.any(lambda member: Condition(b.negate(truth(test(member))))) & Condition(self._present_now())

    def count(self, test: Callable[[M], Condition]) -> Number:
        over, body = self._each(test)
        if isinstance(over, n.EachCard):
            return Number(n.Size(n.Filter(over, body)), self._present_now())
        return Number(n.Total(over, b.choose(body, b.ONE, b.ZERO)), self._present_now())

    def total(self, amount: Callable[[M], Number | int]) -> Number:
        bound = self._bind("each")
        with quantifying(bound.param.over.var):
            node, present = number(amount(bound.each()))._read()
        over = bound.param.over
        assert not isinstance(over, n.EachSubset)
        one_missing = b.exists(over, b.all_of(bound.belongs, b.negate(present)))
        all_present = b.all_of(self._present_now(), b.negate(one_missing))
        return Number(n.Total(over, b.choose(bound.belongs, node, b.ZERO)), all_present)

    def the(self, test: Callable[[M], Condition]) -> M:
        """The one member that passes the test. It is missing if none does, or in a tie."""
        over, body = self._each(test)
        unique = truth(self.count(test) == 1)
        return self._member(b.choose(unique, n.Total(over, b.choose(body, over.var, b.ZERO)), b.ZERO), unique)

    def lowest(self, key: Callable[[M], Number | int]) -> M:
        """The member with the least key. It is missing in a tie. Members whose keys are missing are passed over."""
        return self._best(key, 1)

    def highest(self, key: Callable[[M], Number | int]) -> M:
        return self._best(key, -1)

    def least(self, amount: Callable[[M], Number | int]) -> Number:
        """The least amount that any member has; missing if none has one."""
        return self._extreme(amount, 1)

    def greatest(self, amount: Callable[[M], Number | int]) -> Number:
        return self._extreme(amount, -1)

    def _keyed(self, key: Callable[[M], Number | int], sign: int) -> tuple[n.EachCard | n.EachNumber, n.Expr, n.Expr]:
        bound = self._bind("each")
        with quantifying(bound.param.over.var):
            amount = number(key(bound.each()))
            node, present = (amount if sign > 0 else -amount)._read()
        assert not isinstance(bound.param.over, n.EachSubset)
        return bound.param.over, b.all_of(bound.belongs, present), node

    def _best(self, key: Callable[[M], Number | int], sign: int) -> M:
        over, among, node = self._keyed(key, sign)
        first, last = n.Minimum(over, among, node, "first"), n.Minimum(over, among, node, "last")
        may_be_negative = isinstance(over, n.EachNumber) and interval(over.low).low < 0
        some = b.exists(over, among) if may_be_negative else b.compare("<=", b.ZERO, first)
        unique = b.all_of(self._present_now(), some, b.compare("==", first, last))
        return self._member(b.choose(some, first, b.ZERO), unique)

    def _extreme(self, amount: Callable[[M], Number | int], sign: int) -> Number:
        over, among, node = self._keyed(amount, sign)
        least = Number(n.Minimum(over, among, node, "key"), b.all_of(self._present_now(), b.exists(over, among)))
        return least if sign > 0 else -least


class Numbers(Group[Number]):
    """The whole numbers from `low` to `high`, both included."""

    def __init__(self, low: Number | int, high: Number | int) -> None:
        self._low, self._high = Number(*number(low)._read()), Number(*number(high)._read())

    def _present_now(self) -> n.Expr:
        return b.all_of(self._low._read()[1], self._high._read()[1])

    def _member(self, node: n.Expr, present: n.Expr) -> Number:
        return Number(node, present)

    def _bind(self, name: str) -> Bound[Number]:
        low, high = self._low._read()[0], self._high._read()[0]
        over = n.EachNumber(ranges_over(n.Var(name), low, high), low, high)
        return Bound(Param(over, "number"), Number(over.var), self._present_now())


@dataclass(frozen=True)
class _Seen(Choice[M]):
    choice: Choice[M]
    sight: Literal["secret", "shown"]

    def _bind(self, name: str) -> Bound[M]:
        if not isinstance(self.choice, Choice):
            raise expected(f"something to choose {name} from, such as a hand or hand.choose(2)", self.choice)
        bound = self.choice._bind(name)
        return replace(bound, param=replace(bound.param, sight=self.sight))


def secret(choice: Choice[M]) -> Choice[M]:
    """As a rule's argument: only the player who chooses it sees what it is."""
    return _Seen(choice, "secret")


def shown(choice: Choice[M]) -> Choice[M]:
    """As a rule's argument: everyone sees what it is, even a card that goes from one hidden place to another."""
    return _Seen(choice, "shown")
