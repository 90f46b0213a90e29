"""Open points, as a rules file declares and consults them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ..errors import unknown_name
from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import OpenPoint, Reading
from .tracing import mistake
from .values import Condition, Value

UNREPAIRED = Reading("as-written", "no repair: the text as it stands")


def repair(meaning: str) -> Reading:
    """A reading that the text lacks, added to make the game playable."""
    return Reading("", meaning, "repair")


def house_rule(meaning: str) -> Reading:
    """A way that people play, which the text does not support."""
    return Reading("", meaning, "house")


def variant(meaning: str) -> Reading:
    """An optional rule that the text itself offers."""
    return Reading("", meaning, "variant")


class Point(Value):
    """An open point. `ace == "high"` holds when that is the reading in force."""

    def __init__(self, origin: n.Origin, readings: Mapping[str, str | Reading], settled: bool) -> None:
        super().__init__(n.Setting(f"reading:{origin.name}"))
        if not isinstance(readings, Mapping):
            raise mistake('readings go in a dict of names and meanings: {"low": "the ace is lowest", ...}')
        listed = [
            replace(meaning, name=name) if isinstance(meaning, Reading) else Reading(name, str(meaning))
            for name, meaning in readings.items()
        ]
        if not all(isinstance(name, str) for name in readings):
            raise mistake(f"the readings of {origin.name!r} need names in words")
        if all(reading.kind != "text" for reading in listed):
            if UNREPAIRED.name in readings:
                raise mistake(f"{UNREPAIRED.name!r} names the text as it stands, so a repair needs another name")
            listed.append(UNREPAIRED)
        if len(listed) < 2:
            raise mistake(f"the open point {origin.name!r} needs two readings, or one repair")
        self._point = OpenPoint(origin, tuple(listed), settled)

    def __eq__(self, reading: str) -> Condition:  # type: ignore[override]
        names = [known.name for known in self._point.readings]
        if not isinstance(reading, str) or reading not in names:
            raise mistake(str(unknown_name(f"reading of {self._point.name}", str(reading), names)))
        return Condition(b.compare("==", self._node, n.Const(names.index(reading))))
