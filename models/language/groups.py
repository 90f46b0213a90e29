"""Things that a rule can choose from or ask about as a whole, and the groups of numbers and players."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..ir import build as b
from ..ir import nodes as n
from ..ir.ranges import ranges_over
from ..ir.rules import Param
from ..ir.walk import rewrite
from .tracing import innermost_lambda, now, quantifying
from .values import Condition, Number, Value, compared, expected, number, truth

M = TypeVar("M", bound=Value, covariant=True)

PLAYERS = n.Setting("players")
MOST_PLAYERS = 8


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


class Player(Value):
    """One of the players."""

    def _after(self, seats: n.Expr) -> Player:
        node, present = self._read()
        return Player(b.arithmetic("%", b.arithmetic("+", node, seats), PLAYERS), present)

    @property
    def next(self) -> Player:
        return self._after(b.ONE)

    @property
    def previous(self) -> Player:
        return self._after(n.Const(-1))

    def next_where(self, test: Callable[[Player], Condition]) -> Player:
        """The first player after this one who passes the test, this one being tried last; missing if none does."""
        found: n.Expr = b.ZERO
        present: n.Expr = b.FALSE
        for seats in map(n.Const, range(MOST_PLAYERS, 0, -1)):
            with quantifying():
                passes = b.all_of(b.compare("<=", seats, PLAYERS), truth(test(self._after(seats))))
            found, present = b.choose(passes, self._after(seats)._read()[0], found), b.any_of(passes, present)
        return Player(found, b.all_of(self._read()[1], present))

    def __eq__(self, other: Player) -> Condition:  # type: ignore[override]
        return compared("==", self, player(other))


def player(value: object) -> Player:
    if not isinstance(value, Player):
        raise expected("a player, such as game.turn or game.player(1)", value)
    return value


def _seats(name: str) -> n.EachNumber:
    return n.EachNumber(n.Var(name), b.ZERO, b.arithmetic("-", PLAYERS, b.ONE))


class _Passing(Value):
    """The players who passed a test at one moment. Its node is about the variable of `_over`."""

    def __init__(self, test: Callable[[Player], Condition], most_players: int) -> None:
        self._over, self._most_players = _seats("each"), most_players
        with quantifying(self._over.var):
            passes = truth(test(Player(self._over.var)))
        super().__init__(passes)

    def _keep(self) -> None:
        """A local for each seat."""
        assert self._moment
        if not self._steady:
            kept = []
            for seat in range(self._most_players):
                there = b.compare("==", self._over.var, n.Const(seat))
                passed = self._moment.keep(b.exists(self._over, b.all_of(there, self._node)), "truth")
                kept.append(b.all_of(there, passed))
            self._node, self._steady = b.any_of(*kept), True

    def __call__(self, member: Player) -> Condition:
        seat = member._read()[0]
        return Condition(rewrite(self._read()[0], lambda node: seat if node is self._over.var else node))


class Players(Group[Player]):
    """The players at the table."""

    def __init__(self, most_players: int, *tests: Callable[[Player], Condition]) -> None:
        self._most_players, self._tests = most_players, tests

    @property
    def size(self) -> Number:
        return self.count(lambda _: Condition(b.TRUE)) if self._tests else Number(PLAYERS)

    def where(self, test: Callable[[Player], Condition]) -> Players:
        """Inside a rule, those who pass the test now."""
        tests = (*self._tests, test)
        if now():
            tests = tuple(each if isinstance(each, _Passing) else _Passing(each, self._most_players) for each in tests)
        return Players(self._most_players, *tests)

    def _member(self, node: n.Expr, present: n.Expr) -> Player:
        return Player(node, present)

    def _bind(self, name: str) -> Bound[Player]:
        over = _seats(name)
        with quantifying(over.var):
            belongs = b.all_of(*(truth(test(Player(over.var))) for test in self._tests))
        return Bound(Param(over, "player"), Player(over.var), belongs)
