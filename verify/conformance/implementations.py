"""Another program's game, as the tests talk to it; and the kind that is a Python object."""

import inspect
import json
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from ...models import Deal, InputError, Variant
from ...models.formats.locations import Location
from .logs import Entry, as_json


class Implementation(Protocol):
    """One game in progress. A class or function makes it from a deal, and from `readings` and `players` if it has
    parameters of those names.

    It may also have `report()`, which gives a dict with any of `player`, `legal`, `scores`, `winners` and `counters`.
    """

    def play(self, move: str) -> object:
        """Makes a move and all that follows from it. For an illegal one it raises an exception, and changes nothing."""

    def zones(self) -> Mapping[str, Sequence[str]]:
        """The cards of any zones that it knows, by the model's names."""


class Refused(Exception):
    """The implementation would not take a deal or a move. The message is its own."""


class SystemUnderTest(Protocol):
    """What is under test. After a deal or a move, `report` has what it says of the game."""

    name: str

    def deal(self, variant: Variant, deal: Deal) -> None: ...
    def play(self, move: str) -> None: ...
    def report(self) -> Entry: ...


class PythonSubject:
    def __init__(self, build: Callable[..., Implementation]) -> None:
        self.name, self._build = getattr(build, "__name__", "the implementation"), build
        try:
            self._parameters = list(inspect.signature(build).parameters)[1:]
        except ValueError:  # a class that is written in C may have no signature
            self._parameters = []

    def deal(self, variant: Variant, deal: Deal) -> None:
        known = {"readings": dict(variant.readings), "players": variant.players}
        self.game: Implementation = _called(
            self._build, deal.to_json(), **{k: v for k, v in known.items() if k in self._parameters}
        )
        if not callable(getattr(self.game, "play", None)):
            raise InputError(f"{self.name}(deal) must give an object with the method play(move)")

    def play(self, move: str) -> None:
        _called(self.game.play, move)

    def report(self) -> Entry:
        said = self._dict_from("report") or {}
        if (zones := self._dict_from("zones")) is not None:
            said["zones"] = zones
        return said

    def _dict_from(self, method: str) -> Entry | None:
        if not callable(function := getattr(self.game, method, None)):
            return None
        place = Location(f"{self.name}.{method}()")
        if not isinstance(said := json.loads(as_json(_called(function), place)), dict):
            raise place.error("it must return a dict")
        return said


def _called(function: Callable[..., Any], *args: object, **keywords: object) -> Any:
    try:
        return function(*args, **keywords)
    except (Exception, SystemExit) as error:
        frames = traceback.StackSummary.extract(traceback.walk_tb(error.__traceback__), lookup_lines=False)
        where = f" ({frames[-1].filename}:{frames[-1].lineno})" if len(frames) > 1 else ""
        raise Refused(f"{type(error).__name__}: {error}{where}") from None
