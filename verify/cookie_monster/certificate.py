"""A certificate, and its JSON."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from ...models import Deal, Move, parse_deal, parse_line
from ...models.catalog import SOLITAIRE
from ...models.formats.locations import Location
from ...models.formats.versions import FORMAT_VERSION

MAX_BYTES = 32_000_000
_OWN_KEYS = {"certificate", "argument"}


@dataclass(frozen=True)
class Counting:
    remembered: int
    most_eaten: tuple[int, ...]
    """With 1 draw, with 2, and so on."""
    tracks_food: bool = True


@dataclass(frozen=True)
class ClosedPositions:
    positions: tuple[str, ...]


@dataclass(frozen=True)
class Certificate:
    """No win of `deal` takes fewer draws than `bound`, or with no bound, there is none. A `line` meets the bound."""

    deal: Deal
    bound: int | None
    line: tuple[Move, ...]
    argument: Counting | ClosedPositions

    @property
    def draws_ruled_out(self) -> int:
        """Drawing the last card of the stock loses."""
        return (len(self.deal["stock"]) if self.bound is None else self.bound) - 1

    @property
    def claim(self) -> str:
        if self.bound is None:
            return "the deal is unwinnable"
        return f"the deal's par is {self.bound}" if self.line else f"no win takes fewer than {self.bound} draws"

    def to_json(self) -> dict[str, object]:
        argument: dict[str, object]
        if isinstance(self.argument, Counting):
            argument = {"kind": "counting", **asdict(self.argument), "most_eaten": list(self.argument.most_eaten)}
        else:
            argument = {"kind": "closed-set", "positions": list(self.argument.positions)}
        content = {
            "format": FORMAT_VERSION,
            "certificate": SOLITAIRE,
            "claim": self.claim,
            "deal": self.deal.to_json(),
            "bound": self.bound,
            "line": list(map(str, self.line)),
            "argument": argument,
        }
        # The hash is no part of the proof. It reveals edits that leave the proof true, such as to a card never drawn.
        return content | {"sha256": hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()}


def is_certificate(document: Mapping[str, object]) -> bool:
    return not _OWN_KEYS.isdisjoint(document)


def read_deal_of(document: Mapping[str, object]) -> Deal:
    if not isinstance(document.get("deal"), dict):
        raise Location("its deal").error("it needs a row, a hand and a stock")
    return parse_deal(json.dumps(document["deal"]), source="its deal")


def read_certificate(document: Mapping[str, object], deal: Deal) -> Certificate:
    match document:
        case {"bound": int() | None as bound, "line": [*moves], "argument": argument} if _all_are(str, moves):
            line = parse_line("\n".join(map(str, moves)), source="its line") if moves else ()
            return Certificate(deal, bound, line, _argument(argument))
    raise Location("its claim").error('it needs a "bound", a list "line" and an "argument"')


def _argument(argument: object) -> Counting | ClosedPositions:
    match argument:
        case {"kind": "counting", "remembered": int(remembered), "tracks_food": bool(tracks), "most_eaten": [*counts]}:
            if _all_are(int, counts):
                return Counting(remembered, tuple(counts), tracks)
        case {"kind": "closed-set", "positions": [*positions]} if _all_are(str, positions):
            return ClosedPositions(tuple(positions))
    raise Location("its argument").error("this is neither a whole counting argument nor a closed set")


def _all_are(kind: type, values: list[object]) -> bool:
    return all(type(value) is kind for value in values)
