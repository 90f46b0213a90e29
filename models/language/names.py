"""Named values, such as suits, phases and calls. In the tree, each is its index among its names."""

from __future__ import annotations

from collections.abc import Iterator

from ..cards import RANKS
from ..deck import SUIT_NAMES
from ..errors import unknown_name
from ..ir import build as b
from ..ir import nodes as n
from ..ir.ranges import ranges_over
from ..ir.rules import ONE_WORD, Param
from .groups import Bound, Group
from .tracing import mistake, warn
from .values import NamedConstant, Number, expected, number


def _constant(value: int, attribute: str, name: str) -> int:
    constant = NamedConstant(value)
    constant.attribute, constant.name = attribute, name
    return constant


ACE, JACK, QUEEN, KING = (_constant(rank, "rank", RANKS[rank - 1]) for rank in (1, 11, 12, 13))
CLUBS, DIAMONDS, HEARTS, SPADES = (_constant(suit, "suit", name) for suit, name in enumerate(SUIT_NAMES))


def _is_constant(value: object, attribute: str) -> bool:
    return isinstance(value, NamedConstant) and value.attribute == attribute


class RankNumber(Number):
    """A card's rank. It can also be compared with a rank's name, such as "Q"."""

    def _comparable(self, other: object, *, ordered: bool = False) -> Number:
        if isinstance(other, str):
            if (name := "T" if other == "10" else other.upper()) not in list(RANKS):
                raise expected(f"a number, or one of the ranks {' '.join(RANKS)}", other)
            return number(RANKS.index(name) + 1)
        if _is_constant(other, "suit") or isinstance(other, Named):
            warn("this compares a rank with a suit or another named value; did you mean .suit?")
        return number(other)


class Named(Number):
    """One of some names during play. Compare it with a name, as in `phase == "bidding"`; `<` goes by their order."""

    _names: tuple[str, ...]
    _is_also_number = False  # a card's suit is, as `CLUBS` is 0

    def __init__(self, node: n.Expr, present: n.Expr, names: tuple[str, ...], *, is_also_number: bool = False) -> None:
        super().__init__(node, present)
        self._names, self._is_also_number = names, is_also_number

    def _comparable(self, other: object, *, ordered: bool = False) -> Number:
        """A name that this value cannot have is -1."""
        if _is_constant(other, "suit") and isinstance(other, NamedConstant):
            other = other.name
        if isinstance(other, str):
            if other not in self._names:
                raise mistake(str(unknown_name("value", other, self._names)))
            return number(self._names.index(other))
        if isinstance(other, Named):
            unknown = [name for name in other._names if name not in self._names]
            if unknown == list(other._names) or (unknown and ordered):
                raise mistake(f"this mixes two kinds of value: {unknown[0]!r} is not one of {', '.join(self._names)}")
            return among(self._names, other)
        if not self._is_also_number:
            raise expected(f"one of the names {', '.join(map(repr, self._names))}", other)
        if _is_constant(other, "rank") or isinstance(other, RankNumber):
            warn("this compares a suit with a rank; did you mean .rank?")
        return number(other)


def among(names: tuple[str, ...], value: Named) -> Number:
    """The index of a value among other names, or -1."""
    node, present = value._read()
    if value._names == names[: len(value._names)]:
        return Number(node, present)
    return Number(b.lookup((names.index(name) if name in names else -1 for name in value._names), node), present)


class Names(Group[Named]):
    """Some named values, in order. As a rule's argument, one of them is written by its name."""

    def __init__(self, *names: str) -> None:
        if not names or not all(isinstance(name, str) and ONE_WORD.fullmatch(name) for name in names):
            raise mistake('each name is one word, such as Names("pass", "no-trump")')
        if len({name.lower() for name in names}) < len(names) or len(names) > 256:
            raise mistake("the names must all differ, and there can be at most 256")
        self._names = names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def _member(self, node: n.Expr, present: n.Expr) -> Named:
        return Named(node, present, self._names)

    def _bind(self, name: str) -> Bound[Named]:
        last = n.Const(len(self._names) - 1)
        over = n.EachNumber(ranges_over(n.Var(name), b.ZERO, last), b.ZERO, last)
        return Bound(Param(over, "name", self._names), self._member(over.var, b.TRUE))


def names_of(names: tuple[str, ...]) -> Names:
    """Without the checks: a card's name, such as `7H`, may start with a digit."""
    group = object.__new__(Names)
    group._names = names
    return group


SUITS = names_of(SUIT_NAMES)
