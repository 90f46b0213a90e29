"""Results kept in the cache folder, so that a question about unchanged rules is not worked out twice.

An entry is JSON. It can name only the classes that the caller lists, and its plays are replayed before they are used.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from ..models import Deal, InputError, Variant
from ..models.formats.move_text import read_moves
from ..models.ir.nodes import Fault, Origin
from ..models.ir.rules import Rulebook
from ..models.ir.walk import find, fingerprint
from ..solvers.native import cache as storage
from .witness.verification import shows_its_claim
from .witness.witness import Witness

T = TypeVar("T")
# To confirm one of these takes a search or a proof, and not a replay.
_SHOWN_BY_SEARCH = ("dead-rule", "lost-win", "forced-win")


class ResultCache:
    """The entry for one `question`, which lists as JSON values all else that the result depends on, such as the seed.

    A result is made of `classes`, which are dataclasses, and of plain values, tuples, dicts, origins, variants and
    witnesses. Origins are looked up afresh, so files, lines and docstrings are those of today. A result that quotes the
    rules' words in a string needs `words_of(book)` in its question.
    """

    def __init__(self, book: Rulebook, question: object, classes: Iterable[type], *, enabled: bool = True) -> None:
        self._book, self._question = book, question
        self._classes = {kind.__name__: kind for kind in classes}
        self._enabled = enabled and not os.environ.get("CARDPROOF_NO_CACHE")
        self._origins = _origins_of(book) if self._enabled else []

    @property
    def _key(self) -> str:
        rules = [fingerprint(self._book), repr(self._book.deck.faces), [origin.name for origin in self._origins]]
        return json.dumps(["result", _source_digest(), version("z3-solver"), rules, self._question])

    def read(self, kind: type[T]) -> T | None:
        """The stored result, unless it is missing or damaged."""
        stored = storage.read(self._key) if self._enabled else None
        try:
            result = None if stored is None else self._decoded(json.loads(stored))
        except (InputError, LookupError, TypeError, ValueError):
            return None
        return result if isinstance(result, kind) else None

    def write(self, result: object) -> None:
        """Never give it a result that time or memory cut short."""
        if self._enabled:
            storage.write(self._key, json.dumps(self._encoded(result)).encode())

    def _encoded(self, value: Any) -> object:
        """Anything but a plain value becomes a list that starts with the name of its type."""
        match value:
            case None | int() | float() | str():
                return value
            case tuple():
                return ["tuple", *map(self._encoded, value)]
            case Mapping():
                return ["dict", *map(self._encoded, value.items())]
            case Origin() if value in self._origins:
                return ["Origin", self._origins.index(value)]
            case Origin():
                return ["built-in", value.name, value.text]
            case Variant():
                return ["Variant", *map(self._encoded, (value.readings, value.players, value.size, value.deck))]
            case Witness():
                parts = value.variant, value.shows, value.name, value.deal and value.deal.zones, value.rival
                return ["Witness", *map(self._encoded, parts), *map(str, value.steps)]
        kind = self._classes[type(value).__name__]
        return [kind.__name__, *(self._encoded(getattr(value, field.name)) for field in fields(kind) if field.init)]

    def _decoded(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        parts, book = [self._decoded(part) for part in value[1:]], self._book
        match value[0]:
            case "tuple":
                return tuple(parts)
            case "dict":
                return dict(parts)
            case "Origin":
                return self._origins[parts[0]]
            case "built-in":
                return replace(book.origin, name=parts[0], text=parts[1])
            case "Variant":
                readings, players, size, deck = parts
                return Variant(book, readings, players, size, tuple(book.deck.by_number[card] for card in deck))
            case "Witness":
                return self._replayed(parts)
        return self._classes[value[0]](*parts)

    def _replayed(self, parts: list[Any]) -> Witness:
        variant, shows, name, zones, rival, *steps = parts
        cards = self._book.deck.by_number
        deal = zones and Deal({zone: tuple(cards[number] for number in numbers) for zone, numbers in zones.items()})
        witness = Witness(variant, shows, name, deal, read_moves(self._book, steps, "the cache"), rival)
        is_legal = not deal or (variant.can_deal(deal) and witness.run)
        if not (is_legal and (shows in _SHOWN_BY_SEARCH or shows_its_claim(witness))):
            raise ValueError("the play does not show that")
        return witness


def _origins_of(book: Rulebook) -> list[Origin]:
    in_faults = (origin for fault in find(book, Fault) for origin in fault.rules)
    return list(dict.fromkeys([*find(book, Origin), *in_faults]))


def words_of(book: Rulebook) -> list[str]:
    """The docstrings and messages of the rules, which have no part in their meaning."""
    return [origin.text for origin in _origins_of(book)] + [fault.message for fault in find(book, Fault)]


@cache
def _source_digest() -> str:
    digest = hashlib.sha256(storage.source_digest().encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
