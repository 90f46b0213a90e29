"""Symbolic cards and sets of cards. Each remembers the zone that it was named in, so that it can be moved."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from ..cards import CARD_NAMED
from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import Param
from .groups import Bound, Choice, Group
from .tracing import current, mistake
from .values import Condition, Number, Value, compared, expected, number

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)


@dataclass(frozen=True)
class Home:
    """One copy of a zone."""

    zone: n.Zone
    index: Value

    def place(self) -> tuple[n.Place, n.Expr]:
        index, present = self.index._read()
        return n.Place(self.zone, index), present

    def as_of_now(self) -> Home:
        """The same copy even after the turn has passed. The cards under a stack stay with it when it is covered."""
        if self.zone.spread == "card" and self.index._moment:
            return self
        return Home(self.zone, Number(*self.index._read()))


class Destination(Protocol):
    @property
    def _home(self) -> Home | None: ...


def destination(target: object) -> Home:
    home = getattr(target, "_home", None) if getattr(target, "_is_zone", False) else None
    if not isinstance(home, Home):
        raise expected("a zone to put cards in (on a table, use .start_stack or .cover)", target)
    return home


def place_taken_from(home: Home | None, cards: n.Expr, present: n.Expr) -> n.Place:
    """Where cards that are about to move lie now. It is a gap if there are none, or they have left."""
    trace = current()
    if home is None:
        raise mistake("these cards are not all in one known zone, so they cannot be moved; name them from their zone")
    place, place_present = home.place()
    trace.insist(
        b.all_of(present, place_present), f"the rule needs a card from the {home.zone.name}, and there is none"
    )
    if home.zone in trace.taken_from:
        if isinstance(cards, n.Single):
            there: n.Expr = n.Has(n.Contents(place), cards.card)
        else:
            there = b.compare("==", n.Size(n.SetOp("minus", cards, n.Contents(place))), b.ZERO)
        trace.insist(there, f"the rule moves a card that is no longer in the {home.zone.name}")
    return place


def transfer(cards: n.Expr, present: n.Expr, home: Home | None, target: Home) -> None:
    trace = current()
    if target.zone.kind in ("pile", "slot") and not isinstance(cards, n.Single):
        raise mistake(f"the {target.zone.name} takes one card at a time")
    source = place_taken_from(home, cards, present)
    place, place_present = target.place()
    trace.insist(place_present, f"the rule does not say which {target.zone.name} gets the cards")
    trace.emit(n.Transfer(cards, source, place))
    trace.taken_from |= {source.zone, target.zone} if target.zone.kind == "slot" else {source.zone}


class _Movable(Value):
    """A value that remembers the zone in which it was named."""

    def __init__(self, node: n.Expr, present: n.Expr = b.TRUE, home: Home | None = None) -> None:
        super().__init__(node, present)
        self._named_in = home.as_of_now() if home else None

    @property
    def _home(self) -> Home | None:
        return self._named_in


class Card(_Movable):
    """One card during play."""

    @property
    def rank(self) -> Number:
        """`ACE` is 1 and `KING` 13."""
        node, present = self._read()
        return Number(n.Rank(node), present)

    @property
    def suit(self) -> Number:
        node, present = self._read()
        return Number(n.Suit(node), present)

    @property
    def exists(self) -> Condition:
        node, present = self._read()
        is_drawn = self._home is not None and self._home.zone.kind == "stock"
        # An argument always exists, but a `must` that requires so has mentioned it, and the tree has to show that.
        if isinstance(node, n.Var) and b.is_const(present, True) and not is_drawn:
            return Condition(b.compare("<=", b.ZERO, node))
        return Condition(present)

    def __eq__(self, other: Card | str) -> Condition:  # type: ignore[override]
        """The same card; `"QS"` names one."""
        if isinstance(other, str) and other in CARD_NAMED:
            return (self.rank == CARD_NAMED[other].rank) & (self.suit == CARD_NAMED[other].suit)
        return compared("==", self, card(other))

    def move_to(self, zone: Destination) -> None:
        """On a pile it becomes the first card. A card already in a slot is lost."""
        node, present = self._read()
        transfer(n.Single(node), present, self._home, destination(zone))


def card(value: object) -> Card:
    if not isinstance(value, Card):
        raise expected('a card (test card.rank against a number, and a name with card == "QS")', value)
    return value


def exchange(one: Card, other: Card) -> None:
    """Two cards change places."""
    trace, sides = current(), []
    for side in card(one), card(other):
        node, present = side._read()
        sides.append((node, place_taken_from(side._home, n.Single(node), present)))
    if any(place.zone.kind == "stock" or place.zone.spread == "card" for _, place in sides):
        raise mistake("a card in the stock or buried in a stack cannot be exchanged; move it out first")
    trace.emit(n.Exchange(*sides[0], *sides[1]))
    trace.taken_from |= {place.zone for _, place in sides}


class Cards(_Movable, Group[Card]):
    """A set of cards during play."""

    _sort = "cards"

    def _present_now(self) -> n.Expr:
        return self._read()[1]

    def _member(self, node: n.Expr, present: n.Expr) -> Card:
        return Card(node, present, self._home)

    def _bind(self, name: str) -> Bound[Card]:
        node, present = self._read()
        over = n.EachCard(n.Var(name), node)
        return Bound(Param(over, "card"), self._member(over.var, b.TRUE), present)

    @property
    def size(self) -> Number:
        node, present = self._read()
        return Number(n.Size(node), present)

    @property
    def empty(self) -> Condition:
        return self.size == 0

    def has(self, member: Card) -> Condition:
        (node, present), (which, which_present) = self._read(), card(member)._read()
        return Condition(b.all_of(present, which_present, n.Has(node, which)))

    def where(self, test: Callable[[Card], Condition]) -> Cards:
        over, body = self._each(test)
        assert isinstance(over, n.EachCard)
        return Cards(n.Filter(over, body), self._present_now(), self._home)

    def of_rank(self, *ranks: Number | int) -> Cards:
        return self.where(lambda each: each.rank.one_of(*ranks))

    def without(self, *others: Card | Cards) -> Cards:
        node, present = self._read()
        for other in others:
            less, less_present = _as_set(other)
            node, present = n.SetOp("minus", node, less), b.all_of(present, less_present)
        return Cards(node, present, self._home)

    def plus(self, other: Card | Cards) -> Cards:
        """Both together: to ask about, not to move."""
        (node, present), (more, more_present) = self._read(), _as_set(other)
        return Cards(n.SetOp("union", node, more), b.all_of(present, more_present))

    def choose(self, least: Number | int, most: Number | int | None = None) -> Subsets:
        """As a rule's argument: exactly `least` of these cards, or from `least` to `most`."""
        return Subsets(self, number(least), number(least if most is None else most))

    def move_to(self, zone: Destination) -> None:
        """Moving cards to the stock shuffles it."""
        transfer(*self._read(), self._home, destination(zone))


def _as_set(cards: Card | Cards) -> tuple[n.Expr, n.Expr]:
    if isinstance(cards, Cards):
        return cards._read()
    node, present = card(cards)._read()
    return n.Single(node), present


@dataclass(frozen=True)
class Subsets(Choice[Cards]):
    of: Cards
    least: Number
    most: Number

    def _bind(self, name: str) -> Bound[Cards]:
        nodes, present = zip(self.of._read(), self.least._read(), self.most._read(), strict=True)
        over = n.EachSubset(n.Var(name, "cards"), *nodes)
        return Bound(Param(over, "cards"), Cards(over.var, home=self.of._home), b.all_of(*present))
