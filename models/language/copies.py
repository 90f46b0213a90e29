"""Zones and counters that exist several times: once for each player, or in numbered or interchangeable copies."""

from __future__ import annotations

import copy
from typing import Self

from ..ir import build as b
from ..ir import nodes as n
from ..ir.ranges import ranges_over
from ..ir.rules import Param
from .groups import Bound, Group, Numbers
from .players import Player, player
from .tracing import mistake
from .values import Condition, Number, Value, compared, expected, number


class Copy(Value):
    """One of the interchangeable copies of a zone. It can only be compared, and be put in that zone's [...]."""

    def __init__(self, node: n.Expr, present: n.Expr, of: Scalarset) -> None:
        super().__init__(node, present)
        self._of = of

    def __eq__(self, other: Copy) -> Condition:  # type: ignore[override]
        if not isinstance(other, Copy) or other._of is not self._of:
            raise expected(f"another of the {self._of._name}'s .copies, which have no numbers", other)
        return compared("==", self, other)


class Scalarset(Group[Copy]):
    """All the interchangeable copies of a zone. Since no rule can single one out, a search may sort them."""

    def __init__(self, name: str, count: int) -> None:
        self._name, self._last = name, n.Const(count)

    def _member(self, node: n.Expr, present: n.Expr) -> Copy:
        return Copy(node, present, self)

    def _bind(self, name: str) -> Bound[Copy]:
        over = n.EachNumber(ranges_over(n.Var(name), b.ONE, self._last), b.ONE, self._last)
        return Bound(Param(over, "number"), self._member(over.var, b.TRUE))


class Copies:
    """Something that may exist once for each player, or several times. Unindexed, it is the current player's."""

    def __init__(self, name: str, spread: n.Spread, turn: n.CounterSpec | None, interchangeable: bool = False) -> None:
        self._name, self._spread, self._turn = name, spread, turn
        self._chosen: Value | None = None
        self._scalarset = Scalarset(name, spread) if interchangeable and isinstance(spread, int) else None

    def __getitem__(self, which: Value | int) -> Self:
        """A player's copy, or the copy with that number, from 1, or one of `.copies`."""
        if self._chosen is not None:
            raise mistake(f"this is already one {self._name}, so it takes no second [...]{_NO_POSITIONS}")
        chosen = copy.copy(self)
        chosen._chosen = self._index_of(which)
        return chosen

    @property
    def copies(self) -> Numbers | Scalarset:
        """What can go in [...], to choose from or ask about."""
        if self._turn or not isinstance(self._spread, int) or self._spread == 1 or self._chosen is not None:
            raise mistake("only something declared with copies= has .copies; for the players, use game.everyone")
        return self._scalarset or Numbers(1, self._spread)

    def _index_of(self, which: Value | int) -> Value:
        if self._turn:
            who = player(which)
            return who if who._moment else Player(*who._read())  # the same copy even after the turn has passed
        if not isinstance(self._spread, int) or self._spread == 1:
            raise mistake(f"there is only one {self._name}, so it takes no [...]{_NO_POSITIONS}")
        if self._scalarset:
            if not isinstance(which, Copy) or which._of is not self._scalarset:
                raise expected(f"one of {self._name}.copies, since they are interchangeable", which)
            node, present = which._read()
            return Number(b.choose(present, b.arithmetic("-", node, b.ONE), b.ZERO), present)
        plain = Number(*number(which)._read())
        there = ((plain >= 1) & (plain <= self._spread))._read()[0]
        if isinstance(plain._read()[0], n.Const) and b.is_const(there, False) and b.is_const(plain._read()[1], True):
            raise mistake(f"{self._name} is numbered from 1 to {self._spread}")
        return Number(b.choose(there, (plain - 1)._read()[0], b.ZERO), there)

    def _index(self) -> Value:
        if self._spread == 1:
            return Number(b.ZERO, b.TRUE if self._chosen is None else self._chosen._read()[1])
        if self._chosen is not None:
            return self._chosen
        if self._turn:
            return Number(n.Read(self._turn, b.ZERO))
        raise mistake(f"say which {self._name}: {self._name}[...]")


_NO_POSITIONS = "; a card of a pile is .first, .last or .at(depth)"
