"""The places where cards lie. A zone's name always stands for what is in it now."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from typing import Self

from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import Param
from .cards import Card, Cards, Destination, Home
from .groups import Bound, Choice, Player, player
from .tracing import mistake
from .values import Condition, Number, Value, number


class Copies:
    """Something that may exist once for each player, or several times. Unindexed, it is the current player's."""

    def __init__(self, name: str, spread: n.Spread, turn: n.CounterSpec | None) -> None:
        self._name, self._spread, self._turn = name, spread, turn
        self._chosen: Value | None = None

    def __getitem__(self, which: Value | int) -> Self:
        """A player's copy, or the copy with that number, from 1."""
        if self._chosen is not None:
            raise mistake(f"this is already one {self._name}, so it takes no second [...]")
        chosen = copy.copy(self)
        chosen._chosen = self._index_of(which)
        return chosen

    def _index_of(self, which: Value | int) -> Value:
        if self._turn:
            who = player(which)
            return who if who._moment else Player(*who._read())  # the same copy even after the turn has passed
        if not isinstance(self._spread, int) or self._spread == 1:
            raise mistake(f"there is only one {self._name}, so it takes no [...]")
        there = ((number(which) >= 1) & (number(which) <= self._spread))._read()[0]
        if b.is_const(there, False):
            raise mistake(f"{self._name} is numbered from 1 to {self._spread}")
        return Number(b.choose(there, (number(which) - 1)._read()[0], b.ZERO), there)

    def _index(self) -> Value:
        if self._spread == 1:
            return Number(b.ZERO, b.TRUE if self._chosen is None else self._chosen._read()[1])
        if self._chosen is not None:
            return self._chosen
        if self._turn:
            return Number(n.Read(self._turn, b.ZERO))
        raise mistake(f"say which {self._name}: {self._name}[...]")


class _Zone(Copies):
    _is_zone = True

    def __init__(self, zone: n.Zone, turn: n.CounterSpec | None) -> None:
        Copies.__init__(self, zone.name, zone.spread, turn)
        self._zone = zone

    @property
    def _home(self) -> Home:
        return Home(self._zone, self._index())

    def _first(self) -> tuple[n.Expr, n.Expr]:
        place, present = self._home.place()
        return n.First(place), b.all_of(present, b.compare("<", b.ZERO, n.Size(n.Contents(place))))


class Heap(_Zone, Cards):
    """Cards in no order: a hand, or a discard pile."""

    def _read(self) -> tuple[n.Expr, n.Expr]:
        place, present = self._home.place()
        return n.Contents(place), present


class Pile(Heap):
    """Cards in order."""

    @property
    def first(self) -> Card:
        return Card(*self._first(), self._home)


class Slot(_Zone, Card):
    """A place for one card. It stands for that card, which is missing while the slot is empty."""

    def _read(self) -> tuple[n.Expr, n.Expr]:
        return self._first()

    @property
    def empty(self) -> Condition:
        return ~self.exists


class Stock(_Zone):
    """The undealt cards. They are face down, so a rule can count them, draw the top one or take them all."""

    @property
    def _cards(self) -> Cards:
        return Cards(n.Contents(self._home.place()[0]), home=self._home)

    @property
    def size(self) -> Number:
        return self._cards.size

    @property
    def empty(self) -> Condition:
        return self._cards.empty

    def move_to(self, zone: Destination) -> None:
        self._cards.move_to(zone)

    @property
    def top(self) -> Draw:
        """As a rule's argument: the card that is drawn."""
        return Draw(self)


@dataclass(frozen=True)
class Draw(Choice[Card]):
    stock: Stock

    def _bind(self, name: str) -> Bound[Card]:
        bound = self.stock._cards._bind(name)
        return Bound(Param(bound.param.over, "drawn"), bound.member)

    def __getattr__(self, name: str) -> None:
        if name.startswith("_"):
            raise AttributeError(name)
        raise mistake("stock.top is unseen until drawn. Make it a rule's argument: @game.must(card=stock.top)")
