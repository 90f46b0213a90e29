"""The words that pick one of several values: `either` and `lookup`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, overload

from ..deck import SUIT_NAMES
from ..ir import build as b
from ..ir import nodes as n
from .cards import Card, Cards
from .homes import Destination
from .names import Named, among
from .players import Player, player
from .statements import otherwise, when
from .tracing import mistake
from .values import Condition, NamedConstant, Number, chosen, either_number, expected, is_whole, number, truth

# Keys that lie further apart than this are compared one by one.
_WIDEST_TABLE = 256


class _Alternatives:
    """Moves whichever of two cards, or sets of cards, was chosen. They may lie in different zones."""

    _condition: Condition
    _then: Card | Cards
    _otherwise: Card | Cards

    def _remember(self, condition: Condition | bool, then: Card | Cards, otherwise: Card | Cards) -> None:
        self._condition, self._then, self._otherwise = Condition(truth(condition)), then._now(), otherwise._now()

    def _move(self, zone: Destination, *, under: bool = False, turned: bool = False) -> None:
        with when(self._condition):
            self._then._move(zone, under=under, turned=turned)
        with otherwise():
            self._otherwise._move(zone, under=under, turned=turned)


class _EitherCard(_Alternatives, Card):
    def _now(self) -> Card:
        return self


class _EitherCards(_Alternatives, Cards):
    def _now(self) -> Cards:
        return self


@overload
def either(condition: Condition, then: Card, otherwise: Card) -> Card: ...
@overload
def either(condition: Condition, then: Cards, otherwise: Cards) -> Cards: ...
@overload
def either(condition: Condition, then: Player, otherwise: Player) -> Player: ...
@overload
def either(condition: Condition, then: Condition, otherwise: Condition | bool) -> Condition: ...
@overload
def either(condition: Condition, then: Named | str, otherwise: Named | str) -> Named: ...
@overload
def either(condition: Condition, then: Number | int, otherwise: Number | int) -> Number: ...
def either(condition: Condition, then: Any, otherwise: Any) -> Any:
    """`then` if the condition holds, else `otherwise`: two numbers, names, conditions, players, cards or sets."""
    sides = (then, otherwise)
    if all(isinstance(side, Card) for side in sides):
        card = _EitherCard(*chosen(condition, then, otherwise), then._deck)
        card._remember(condition, then, otherwise)
        return card
    if all(isinstance(side, Cards) for side in sides):
        return _either_cards(condition, then, otherwise)
    if any(isinstance(side, Player) for side in sides):
        return Player(*chosen(condition, player(then), player(otherwise)))
    if any(isinstance(side, Condition) for side in sides):
        test = truth(condition)
        return Condition(b.any_of(b.all_of(test, truth(then)), b.all_of(b.negate(test), truth(otherwise))))
    if (one := _as_named(then)) is not None and (other := _as_named(otherwise)) is not None:
        names = tuple(
            dict.fromkeys([*(SUIT_NAMES if _is_suit(then) or _is_suit(otherwise) else ()), *one._names, *other._names])
        )
        is_suit = one._is_also_number and other._is_also_number
        return Named(*chosen(condition, among(names, one), among(names, other)), names, is_also_number=is_suit)
    if any(isinstance(side, Card | Cards) for side in sides):
        raise mistake("the two sides of either(...) must be of one kind: two cards, or two sets of cards")
    return either_number(condition, then, otherwise)


def _is_suit(value: object) -> bool:
    return isinstance(value, NamedConstant) and value.attribute == "suit"


def _as_named(value: object) -> Named | None:
    if isinstance(value, NamedConstant) and _is_suit(value):
        return Named(n.Const(int(value)), b.TRUE, SUIT_NAMES, is_also_number=True)
    return Named(b.ZERO, b.TRUE, (value,)) if isinstance(value, str) else value if isinstance(value, Named) else None


def _either_cards(condition: Condition, then: Cards, otherwise: Cards) -> Cards:
    test, (one, one_present), (other, other_present) = truth(condition), then._read(), otherwise._read()
    parts = (n.Filter(n.EachCard(n.Var("each"), cards), kept) for cards, kept in ((one, test), (other, b.negate(test))))
    present = b.all_of(b.any_of(b.negate(test), one_present), b.any_of(test, other_present))
    cards = _EitherCards(n.SetOp("union", *parts), present, then._deck)
    cards._remember(condition, then, otherwise)
    return cards


@overload
def lookup(key: Number | Card, table: Mapping[Any, str], default: str | None = None) -> Named: ...
@overload
def lookup(key: Number | Card, table: Mapping[Any, int], default: Number | int | None = None) -> Number: ...
def lookup(key: Number | Card, table: Mapping[Any, Any], default: Any = None) -> Number:
    """The number or name that a dict has for a number, a name or a card. Otherwise it is `default`, or missing."""
    key = key.name if isinstance(key, Card) else number(key)
    if not isinstance(table, Mapping) or not table:
        raise expected("a dict with something in it, such as {ACE: 11, KING: 10}", table)
    names = tuple(dict.fromkeys(value for value in [*table.values(), default] if isinstance(value, str)))
    entries = {}
    for each, value in table.items():
        if not (isinstance(value, str) if names else is_whole(value)):
            raise expected("plain whole numbers as the dict's values, or else only names", value)
        index = key._comparable(each)._read()[0]
        assert isinstance(index, n.Const)
        entries[index.value] = names.index(value) if names else _constant(value)
    node, present = key._read()
    found, listed = _table(entries, node), b.compare("==", _table(dict.fromkeys(entries, 1), node), b.ONE)
    if names and default is not None and not isinstance(default, str):
        raise expected("a name as the default, as the dict has names", default)
    if default is None:
        present = b.all_of(present, listed)
    else:
        found, fallback_present = chosen(
            Condition(listed), Number(found), number(names.index(default) if names else default)
        )
        present = b.all_of(present, fallback_present)
    return Named(found, present, names) if names else Number(found, present)


def _constant(value: int) -> int:
    number(value)  # which refuses one that is too large
    return int(value)


def _table(entries: Mapping[int, int], key: n.Expr) -> n.Expr:
    low, high = min(0, *entries), max(entries)
    if high - low < _WIDEST_TABLE:
        return b.lookup(
            (entries.get(each, 0) for each in range(low, high + 1)),
            b.arithmetic("-", key, n.Const(low)) if low else key,
        )
    found: n.Expr = b.ZERO
    for each, value in entries.items():
        found = b.choose(b.compare("==", key, n.Const(each)), n.Const(value), found)
    return found
