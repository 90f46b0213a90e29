"""Sees to it that every declaration takes effect, or is an error."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import wraps
from inspect import isfunction
from typing import ParamSpec, TypeVar

from ..errors import RulesError
from ..ir import nodes as n
from ..variant import label
from .tracing import caller, in_function, mistake
from .values import expected, is_whole

F = TypeVar("F")
P = ParamSpec("P")
T = TypeVar("T")


class Declarations:
    """Those of one game. They are made outside any rule, and before the game is first used."""

    def __init__(self) -> None:
        self._closed = False
        self._unused: dict[object, tuple[str, int]] = {}
        self._labels: dict[tuple[type, str], str] = {}
        self.check_place()

    def check_place(self) -> None:
        if in_function():
            raise mistake(
                "this is a declaration, so it belongs at the top level of the file, not inside a rule, claim or "
                "lambda. To deal during play, write stock.deal(count, to=zone)"
            )
        if self._closed:
            raise mistake("the game is already in use, and can no longer be added to")

    def decorator(self, declare: Callable[[F], T]) -> Callable[[F], T]:
        """`declare`, which has to be given a function."""
        self.check_place()
        self._unused[declare] = caller()

        def decorate(function: F) -> T:
            self.check_place()
            if not hasattr(function, "__code__"):
                raise expected("a function, with one decorator of the game's", function)
            self._unused.pop(declare, None)
            return declare(function)

        return decorate

    def check_all_used(self) -> None:
        for place in self._unused.values():
            raise RulesError("this declares nothing by itself; write it with @, above a function", *place)

    def close(self) -> None:
        self._closed = True

    def reserve_labels(self, item: n.Zone | n.CounterSpec, players: int) -> None:
        """Deals and reports know each copy by its label, such as `hand 2`."""
        copies = players if item.spread == "player" else item.deck.span if item.spread == "card" else item.spread
        for each in (label(item, index) for index in range(copies)):
            if (type(item), each) in self._labels:
                other = self._labels[type(item), each]
                raise mistake(f"{item.name!r} and {other!r} would both be written {each!r}; rename one")
            self._labels[type(item), each] = item.name


def plain_truth(what: str, value: object) -> bool:
    if not (value is None or isinstance(value, int)):
        raise expected(f"True or False as {what}", value)
    return bool(value)


def plain_name(name: object) -> str:
    if not isinstance(name, str) or not name:
        raise expected("a name", name)
    return name


def piece_name(name: object) -> str:
    """That of a zone, counter or field."""
    text = plain_name(name)
    if text.startswith("(") and text.endswith(")"):
        raise mistake(f"a name in parentheses, such as {text!r}, is reserved for cardproof's own counters")
    return text


def counts(what: str, given: int | Iterable[int], most: int) -> tuple[int, ...]:
    if isinstance(given, Mapping):
        raise mistake(f"{what} is a list of numbers; to deal by the player count, use either(...) in game.deal")
    listed = (given,) if isinstance(given, int) else tuple(given)
    if not listed or not all(is_whole(count) and 1 <= count <= most for count in listed):
        raise mistake(f"{what} must be one or more numbers from 1 to {most}")
    return tuple(map(int, listed))


def checked(counter: n.CounterSpec, limit: int) -> n.CounterSpec:
    low, initial, high = counter.minimum, counter.initial, counter.maximum
    if not (all(map(is_whole, (low, initial, high))) and -limit <= low <= initial <= high <= limit):
        lowest = "0" if counter.spread == "card" else f"{-limit:,} <= minimum"
        raise mistake(f"{counter.name} needs plain numbers with {lowest} <= initial <= maximum <= {limit:,}")
    return replace(counter, minimum=int(low), initial=int(initial), maximum=int(high))


def needs_brackets(method: Callable[P, T]) -> Callable[P, T]:
    """For a method that gives a decorator, and is easily taken for one."""

    @wraps(method)
    def called(*arguments: P.args, **options: P.kwargs) -> T:
        if any(map(isfunction, arguments)):
            raise mistake(f"this decorator needs brackets: write .{method.__name__}(...) above the function")
        return method(*arguments, **options)

    return called
