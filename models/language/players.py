"""Symbolic players, and groups of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NoReturn

from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import Param
from ..ir.walk import rewrite
from .groups import Bound, Group
from .source import check_loop
from .tracing import calling_frame, current, mistake, now, quantifying
from .values import Condition, Number, Value, compared, expected, truth

PLAYERS = n.Setting("players")
MOST_PLAYERS = 8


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

    def __add__(self, other: object) -> NoReturn:
        raise mistake("a player is not a number. Use .next, .previous or .next_where(test)")

    __sub__ = __mod__ = __add__


def player(value: object) -> Player:
    if not isinstance(value, Player):
        raise expected("a player, such as game.turn or game.player(1)", value)
    return value


def seats(name: str) -> n.EachNumber:
    return n.EachNumber(n.Var(name), b.ZERO, b.arithmetic("-", PLAYERS, b.ONE))


def is_turn(node: object) -> bool:
    """No counter of a rules file can have that name too."""
    return isinstance(node, n.Read) and node.counter.name == "turn" and node.counter.holds == "player"


def on_turn_of(seat: n.Expr, expr: n.Expr) -> n.Expr:
    """What an expression would be if it were that player's turn. `seat` is a variable or a constant."""
    return rewrite(expr, lambda node: seat if is_turn(node) else node)


class _Passing(Value):
    """The players who passed a test at one moment. Its node is about the variable of `_over`."""

    def __init__(self, test: Callable[[Player], Condition], most_players: int) -> None:
        self._over, self._most_players = seats("each"), most_players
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

    def __call__(self, member: Player) -> Condition:  # type: ignore[override]
        seat = member._read()[0]
        return Condition(rewrite(self._read()[0], lambda node: seat if node is self._over.var else node))


class Players(Group[Player]):
    """The players at the table."""

    def __init__(self, counts: tuple[int, ...], *tests: Callable[[Player], Condition]) -> None:
        self._counts, self._most_players, self._tests = counts, max(counts), tests

    def __iter__(self) -> Iterator[Player]:
        """In the order of the seats. Where play decides who they are, each round is as if in a `when` block."""
        everyone = [Player(n.Const(seat)) for seat in range(self._most_players)]
        if len(set(self._counts)) == 1 and not self._tests:
            return iter(everyone)
        frame = calling_frame()
        if not now() or not check_loop(frame.f_code, frame.f_lineno):
            raise mistake(
                "who these players are is only known during play, so only a `for` statement with effects can go "
                "through them. To ask about them, use .any, .all, .count, .total or .highest"
            )
        return self._rounds(everyone)

    def _rounds(self, everyone: list[Player]) -> Iterator[Player]:
        trace = current()
        if trace.refuses_effects:
            raise mistake(
                "a loop over these players is for effects. To ask about them, use .any, .all, .count or .total"
            )
        members = [self.has(each) for each in everyone]
        for each, is_member in zip(everyone, members, strict=True):
            with trace.branch(truth(is_member)):
                yield Player(*each._read())
        trace.end_branches()

    def __getitem__(self, index: NoReturn) -> NoReturn:
        raise mistake("the player in a seat is game.player(1), and the current one is game.turn")

    def has(self, member: Player) -> Condition:
        return self.any(lambda each: each == member)

    @property
    def size(self) -> Number:
        return self.count(lambda _: Condition(b.TRUE)) if self._tests else Number(PLAYERS)

    def where(self, test: Callable[[Player], Condition]) -> Players:
        """Inside a rule, those who pass the test now."""
        tests = (*self._tests, test)
        if now():
            tests = tuple(each if isinstance(each, _Passing) else _Passing(each, self._most_players) for each in tests)
        return Players(self._counts, *tests)

    def _member(self, node: n.Expr, present: n.Expr) -> Player:
        return Player(node, present)

    def _bind(self, name: str) -> Bound[Player]:
        over = seats(name)
        with quantifying(over.var):
            belongs = b.all_of(*(truth(test(Player(over.var))) for test in self._tests))
        return Bound(Param(over, "player"), Player(over.var), belongs)
