"""The places where cards lie. A zone's name always stands for what is in it now."""

from __future__ import annotations

from dataclasses import dataclass

from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import Param
from .cards import Card, Cards, card
from .copies import Copies
from .drawing import deal_later
from .groups import Bound, Choice
from .homes import Destination, Home, destination
from .owed import IS_DEALING
from .tracing import mistake
from .values import Condition, Number, number


class _Zone(Copies):
    _is_zone = True

    def __init__(self, zone: n.Zone, turn: n.CounterSpec | None) -> None:
        Copies.__init__(self, zone.name, zone.spread, turn, zone.interchangeable)
        self._zone, self._deck = zone, zone.deck

    @property
    def _home(self) -> Home:
        return Home(self._zone, self._index())

    def _end(self, *, last: bool = False) -> tuple[n.Expr, n.Expr]:
        place, present = self._home.place()
        return n.First(place, last), b.all_of(present, b.compare("<", b.ZERO, n.Size(n.Contents(place))))


class _Visible(_Zone):
    @property
    def together(self) -> Cards:
        """The cards of all its copies, such as the card that each player has laid on a trick."""
        if self._chosen is not None:
            raise mistake(f".together is every {self._name}, so it takes no [...]")
        return Cards(n.Contents(n.Place(self._zone, None)), b.TRUE, Home(self._zone, None))


class Heap(_Visible, Cards):
    """Cards in no order: a hand, or a discard pile."""

    def _read(self) -> tuple[n.Expr, n.Expr]:
        place, present = self._home.place()
        return n.Contents(place), present


class Pile(Heap):
    """Cards in order. A card's depth is the number of cards before it, or on top of it."""

    @property
    def first(self) -> Card:
        return Card(*self._end(), self._home)

    @property
    def last(self) -> Card:
        return Card(*self._end(last=True), self._home)

    def at(self, depth: Number | int) -> Card:
        """Missing if the pile has no such depth."""
        (place, _), depth = self._home.place(), Number(*number(depth)._read())
        return Card(n.At(place, depth._read()[0]), ((depth >= 0) & (depth < self.size))._read()[0], self._home)

    def depth_of(self, member: Card) -> Number:
        """Missing if the card is not in the pile."""
        return Number(n.Depth(self._home.place()[0], card(member)._read()[0]), self.has(member)._read()[0])

    def top(self, count: Number | int) -> Cards:
        """Its first so many cards, or all if it has fewer."""
        over, (limit, present) = n.EachCard(n.Var("each"), self._read()[0]), number(count)._read()
        before = b.compare("<", n.Depth(self._home.place()[0], over.var), limit)
        return Cards(n.Filter(over, before), b.all_of(self._read()[1], present), self._home)

    def down_to(self, member: Card) -> Cards:
        """That card, and those on top of it."""
        return self.top(self.depth_of(member) + 1)

    def turn_over(self) -> None:
        """Reverses its order."""
        self._move(self, turned=True)


class Slot(_Visible, Card):
    """A place for one card. It stands for that card, which is missing while the slot is empty."""

    def _read(self) -> tuple[n.Expr, n.Expr]:
        return self._end()

    @property
    def empty(self) -> Condition:
        return ~self.exists


class Stock(_Zone):
    """The undealt cards. They are face down, so a rule can count them, draw or deal from the top, or take them all."""

    @property
    def _cards(self) -> Cards:
        return Cards(n.Contents(self._home.place()[0]), b.TRUE, self._home)

    @property
    def size(self) -> Number:
        return self._cards.size

    @property
    def empty(self) -> Condition:
        return self._cards.empty

    @property
    def is_short(self) -> Condition:
        """Whether a deal is waiting for cards that the stock does not have."""
        return self.empty & Condition(b.compare("==", n.Read(IS_DEALING, b.ZERO), b.ONE))

    def move_to(self, zone: Destination) -> None:
        self._cards.move_to(zone)

    def deal(
        self, count: Number | int, *, to: Destination, face_up: int | None = None, while_it_lasts: bool = False
    ) -> None:
        """Deals so many cards to one zone, after the rule's other effects. Only the last `face_up` lie face up.

        If the stock runs out, a `must` may refill it. Failing that it is a gap, unless they come `while_it_lasts`.
        """
        deal_later(self._zone, number(count), destination(to), face_up, while_it_lasts)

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
        raise mistake(
            "stock.top is unseen until drawn. Make it a rule's argument, as in @game.must(card=stock.top), "
            "or write stock.deal(1, to=zone)"
        )
