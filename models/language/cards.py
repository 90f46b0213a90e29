"""Symbolic cards and sets of cards. Each remembers the zone that it was named in, so that it can be moved."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

from ..deck import DeckSpec
from ..ir import build as b
from ..ir import nodes as n
from ..ir.ranges import ranges_over
from ..ir.rules import Param
from .decks import attribute_of, card_named, face_down_of
from .groups import Bound, Choice, Group
from .homes import Destination, Home, destination, place_taken_from, transfer
from .melds import melds_of, points_of
from .names import Named
from .tracing import current, mistake, now, quantifying
from .values import Condition, Number, Value, compared, expected, number, truth


class _Movable(Value):
    """A value that remembers the zone in which it was named, or if there is none, only its deck."""

    def __init__(self, node: n.Expr, present: n.Expr, named_in: Home | DeckSpec) -> None:
        super().__init__(node, present)
        self._named_in = named_in.as_of_now() if isinstance(named_in, Home) else None
        self._deck = named_in.zone.deck if isinstance(named_in, Home) else named_in

    @property
    def _home(self) -> Home | None:
        return self._named_in

    @property
    def _source(self) -> Home | DeckSpec:
        return self._home or self._deck

    def _as_set(self) -> tuple[n.Expr, n.Expr]:
        node, present = self._read()
        return node if self._sort == "cards" else n.Single(node), present

    def _move(self, zone: Destination, *, under: bool = False, turned: bool = False) -> None:
        transfer(*self._as_set(), self._home, destination(zone), under=under, turned=turned)

    def move_to(self, zone: Destination) -> None:
        """On a pile, cards come first. A card already in a slot is lost. Moving cards to the stock shuffles it."""
        self._move(zone)

    def move_under(self, pile: Destination) -> None:
        """They come last."""
        self._move(pile, under=True)

    def turn_down(self) -> None:
        """Nobody sees a card that is face down. It stays so until it is turned up, or shuffled into the stock."""
        self._turn_face(1)

    def turn_up(self) -> None:
        self._turn_face(0)

    def _turn_face(self, down: int) -> None:
        cards, present = self._as_set()
        current().insist(present, "the rule turns a card over, and there is none")
        current().emit(n.AssignEach(face_down_of(self._deck), cards, down))


class Card(_Movable):
    """One card during play. It has each attribute that its deck declares, such as `card.points`."""

    def _now(self) -> Card:
        return Card(*self._read(), self._source)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return attribute_of(self._deck, name, *self._read())

    @property
    def rank(self) -> Number:
        """`ACE` is 1 and `KING` 13."""
        rank: Number = self.__getattr__("rank")
        return rank

    @property
    def suit(self) -> Named:
        return self._named("suit")

    @property
    def colour(self) -> Named:
        """In the usual deck, "red" or "black"."""
        return self._named("colour")

    @property
    def name(self) -> Named:
        """Equal cards have the same."""
        return self._named("name")

    def _named(self, attribute: str) -> Named:
        named: Named = self.__getattr__(attribute)
        return named

    @property
    def exists(self) -> Condition:
        node, present = self._read()
        is_drawn = self._home is not None and self._home.zone.kind == "stock"
        # An argument always exists, but a `must` that requires so has mentioned it, and the tree has to show that.
        if isinstance(node, n.Var) and b.is_const(present, True) and not is_drawn:
            return Condition(b.compare("<=", b.ZERO, node))
        return Condition(present)

    @property
    def is_face_down(self) -> Condition:
        node, present = self._read()
        stored = n.Read(face_down_of(self._deck), b.choose(present, node, b.ZERO))
        return Condition(b.all_of(present, b.compare("==", stored, b.ONE)))

    def __eq__(self, other: Card | str) -> Condition:  # type: ignore[override]
        """The very same card; or a card with that name, such as "QS"."""
        if not isinstance(other, str):
            return compared("==", self, card(other))
        named = self._deck.by_number[card_named(self._deck, other)]
        return (self.rank == named.rank) & (self.suit == named.suit) if self._deck.is_usual else self.name == str(named)

    def _has_no_order(self, other: object) -> NoReturn:
        raise mistake("cards have no order of their own; compare their ranks, or use cards.highest(key)")

    __lt__ = __le__ = __gt__ = __ge__ = _has_no_order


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
    if any(place.index is None for _, place in sides):
        raise mistake("to exchange a card, name it from its own copy of the zone, not from .together")
    trace.emit(n.Exchange(*sides[0], *sides[1]))
    trace.taken_from |= {place.zone for _, place in sides}


class Cards(_Movable, Group[Card]):
    """A set of cards during play."""

    _sort = "cards"

    def _present_now(self) -> n.Expr:
        return self._read()[1]

    def _now(self) -> Cards:
        return Cards(*self._read(), self._source)

    def _member(self, node: n.Expr, present: n.Expr) -> Card:
        return Card(node, present, self._source)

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

    def has(self, member: Card | str) -> Condition:
        """That very card, or one with that name."""
        if isinstance(member, str):
            return self.any(lambda each: each == member)
        (node, present), (which, which_present) = self._read(), card(member)._read()
        return Condition(b.all_of(present, which_present, n.Has(node, which)))

    def where(self, test: Callable[[Card], Condition]) -> Cards:
        over, body = self._each(test)
        assert isinstance(over, n.EachCard)
        return Cards(n.Filter(over, body), self._present_now(), self._source)

    def of_rank(self, *ranks: Number | int | str) -> Cards:
        return self.where(lambda each: each.rank.one_of(*ranks))

    def of_suit(self, *suits: Number | int | str) -> Cards:
        return self.where(lambda each: each.suit.one_of(*suits))

    def without(self, *others: Card | Cards | str) -> Cards:
        node, present = self._read()
        for other in others:
            less, less_present = _as_set(self.where(lambda each: each == other) if isinstance(other, str) else other)  # noqa: B023 - called at once
            node, present = n.SetOp("minus", node, less), b.all_of(present, less_present)
        return Cards(node, present, self._source)

    def plus(self, other: Card | Cards) -> Cards:
        """Both together: to ask about, not to move."""
        (node, present), (more, more_present) = self._read(), _as_set(other)
        return Cards(n.SetOp("union", node, more), b.all_of(present, more_present), self._deck)

    def choose(self, least: Number | int, most: Number | int | None = None) -> Subsets:
        """Each way to pick exactly `least` of these cards, or from `least` to `most`."""
        return Subsets(
            self._now() if now() else self, *(_snapshot(each) for each in (least, least if most is None else most))
        )

    def turn_onto(self, pile: Destination) -> None:
        """Moves cards of a pile one by one, so that their order is reversed."""
        self._move(pile, turned=True)

    def alike(self, key: Callable[[Card], Number | int]) -> Condition:
        """Whether every card has the same key, as in a set of one rank."""
        return self.all(lambda one: self.all(lambda other: number(key(one)) == key(other)))

    def in_sequence(self, key: Callable[[Card], Number | int]) -> Condition:
        """Whether the keys are consecutive numbers with none twice, as in a run."""
        apart = self.all(lambda one: self.count(lambda other: number(key(one)) == key(other)) == 1)
        return self.empty | (self.greatest(key) - self.least(key) == self.size - 1) & apart

    def deadwood(
        self,
        is_meld: Callable[[Cards], Condition],
        points: Callable[[Card], Number | int],
        *,
        sizes: tuple[int, int] = (3, 5),
    ) -> Number:
        """The fewest points that are left when melds that share no card are taken out of these cards."""
        meld, each = ranges_over(n.Var("meld", "cards"), n.Deck(self._deck), n.Deck(self._deck)), n.Var("card")
        with quantifying(meld):
            test = truth(is_meld(Cards(meld, b.TRUE, self._deck)))
        with quantifying(each):
            amount = number(points(Card(each, b.TRUE, self._deck)))._read()
        node, present = self._read()
        return Number(
            n.Deadwood(node, melds_of(self._deck, meld, test, sizes), points_of(self._deck, each, *amount)), present
        )


def _snapshot(amount: Number | int) -> Number:
    return Number(*number(amount)._read()) if now() else number(amount)


def _as_set(cards: Card | Cards) -> tuple[n.Expr, n.Expr]:
    return (cards if isinstance(cards, Cards) else card(cards))._as_set()


@dataclass(frozen=True)
class Subsets(Choice[Cards]):
    """Some subsets of some cards: a rule's argument, or something to ask about."""

    _of: Cards
    _least: Number
    _most: Number

    def _bind(self, name: str) -> Bound[Cards]:
        nodes, present = zip(self._of._read(), self._least._read(), self._most._read(), strict=True)
        over = n.EachSubset(ranges_over(n.Var(name, "cards"), b.ZERO, nodes[0]), *nodes)
        return Bound(Param(over, "cards"), Cards(over.var, b.TRUE, self._of._source), b.all_of(*present))

    def _each(self, test: Callable[[Cards], Condition]) -> tuple[n.Binder, n.Expr, n.Expr]:
        bound = self._bind("each")
        with quantifying(bound.param.over.var):
            return bound.param.over, bound.belongs, truth(test(bound.each()))

    def any(self, test: Callable[[Cards], Condition]) -> Condition:
        over, present, passes = self._each(test)
        return Condition(b.all_of(present, b.exists(over, passes)))

    def all(self, test: Callable[[Cards], Condition]) -> Condition:
        over, present, passes = self._each(test)
        return Condition(b.all_of(present, b.negate(b.exists(over, b.negate(passes)))))

    def count(self, test: Callable[[Cards], Condition]) -> Number:
        over, present, passes = self._each(test)
        return Number(n.Total(over, b.choose(passes, b.ONE, b.ZERO)), present)
