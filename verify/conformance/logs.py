"""Reads a log of games, a line at a time: from a file, or from records in Python."""

import io
import json
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import nullcontext
from difflib import get_close_matches
from functools import lru_cache, partial
from typing import Any, SupportsIndex

from ...models import Card, Deal
from ...models.deck import DeckSpec
from ...models.formats.documents import strings_in
from ...models.formats.files import STANDARD_INPUT, encoding_of, source_name
from ...models.formats.locations import Location, clipped
from ...models.formats.spellings import parse_cards
from ...models.formats.versions import check_version
from ...models.formats.words import words_of

_LONGEST_LINE = 1_000_000
NEWEST_LOG_FORMAT = 2
RECORDS = "the records"
_LOG_SHAPE = "a log is plain text, with one whole JSON object on each line"

Entry = dict[str, Any]
_DECODER = json.JSONDecoder()
# The keys and types of entries that have passed. A log has few such shapes.
_SOUND_SHAPES: set[tuple[object, ...]] = set()
_MOST_SHAPES = 256


def entries(path: str | os.PathLike[str]) -> Iterator[tuple[Entry, Location]]:
    return ((entry, Location(source_name(path), f"line {number}")) for number, entry in lines_of(path))


def lines_of(path: str | os.PathLike[str]) -> Iterator[tuple[int, Entry]]:
    """Each entry of a file, after the number of its line."""
    source = source_name(path)
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else open(path, "rb") as raw:
            buffered = io.BufferedReader(raw)  # type: ignore[type-var]
            text = io.TextIOWrapper(buffered, encoding_of(buffered.peek()), errors="replace")
            for number, line in enumerate(iter(partial(text.readline, _LONGEST_LINE + 1), ""), 1):
                if not line.isspace():
                    yield number, _familiar(line) or _entry(line, Location(source, f"line {number}"))
    except OSError as error:
        raise Location(source).error(f"cannot read the log: {error.strerror}") from None


def records_of(records: Iterable[object]) -> Iterator[tuple[int, Entry]]:
    for number, record in enumerate(records, 1):
        place = Location(RECORDS, f"record {number}")
        if not isinstance(record, Mapping):
            raise place.error(f"a log is a path, or a dict for each line; this is of type {type(record).__name__}")
        line = as_json(record, place)
        yield number, _familiar(line) or _entry(line, place)


def as_json(record: object, place: Location) -> str:
    """Going through JSON copies it, so the program that made it is free to go on changing its lists."""
    try:
        return json.dumps(record, default=_plainer)
    except (TypeError, ValueError, RecursionError) as error:
        raise place.error(f"this cannot be written as JSON ({error})") from None


def _plainer(value: object) -> object:
    if isinstance(value, Deal):
        return value.to_json()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, SupportsIndex) and not isinstance(value, Iterable):  # such as NumPy's integers
        return int(value)
    return list(value) if isinstance(value, Collection) else str(value)


def _familiar(line: str) -> Entry | None:
    """A quick way for a line that has the keys and types of an earlier one."""
    try:
        entry, end = _DECODER.raw_decode(line)
    except (ValueError, RecursionError):
        return None
    is_whole = type(entry) is dict and len(line) <= _LONGEST_LINE and line[end:] in ("\n", "")
    return entry if is_whole and (*entry, *map(type, entry.values())) in _SOUND_SHAPES else None


def _entry(line: str, place: Location) -> Entry:
    if len(line) > _LONGEST_LINE:
        raise place.error(f"this line is longer than 1 MB; {_LOG_SHAPE}")
    try:
        entry = json.loads(line.removeprefix("\ufeff"))  # the mark of a file that was joined to another
    except (ValueError, RecursionError) as error:
        reason = (
            f"{error.msg}: column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too deep or too long"
        )
        raise place.error(f"this line is not valid JSON ({reason}); {_LOG_SHAPE}") from None
    if not isinstance(entry, dict) or not entry.keys() & {"deal", "move", "winners"}:
        raise place.error('each line is a JSON object with a "deal", a "move" or "winners"')
    check_keys(entry, 1, place)
    if "format" in entry:
        check_version(entry["format"], place, NEWEST_LOG_FORMAT)
    else:
        if len(_SOUND_SHAPES) == _MOST_SHAPES:
            _SOUND_SHAPES.clear()
        _SOUND_SHAPES.add((*entry, *map(type, entry.values())))
    return entry


def check_keys(entry: dict[str, Any], version: int, place: Location) -> None:
    """Those that came with that version of the format."""
    kinds = KEYS_OF_FORMAT[version]
    for key, value in entry.items():
        if key in kinds and type(value) not in kinds[key][0]:
            raise place.error(f'"{key}" must be {kinds[key][1]}')
        if key not in kinds and (meant := misspelt(key, version)) and meant not in entry:
            raise place.error(f'did you mean "{meant}" by {clipped(key)!r}? If not, give that key another name')


_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    "game": ((int, str, type(None)), "a name, or a whole number with no decimal point"),
    "deal": ((dict,), "an object with the cards of each zone"),
    "zones": ((dict,), "an object with the cards of each zone"),
    "readings": ((dict,), "an object with a reading for each point"),
    "move": ((str,), 'a string, like "swap 2S 2D"'),
    "player": ((int,), "a seat, from 1, with no decimal point"),
    "players": ((int,), "a whole number with no decimal point"),
    "winners": ((list, type(None)), "a list of seats, or null while the game goes on"),
}
KEYS_OF_FORMAT: dict[int, dict[str, tuple[tuple[type, ...], str]]] = {
    1: _KINDS,
    2: {
        "legal": ((list,), 'a list of moves, like ["play 2C"]'),
        "scores": ((list,), "a list of numbers, by seat"),
        "counters": ((dict,), "an object with the value of each counter"),
    },
}


@lru_cache(maxsize=256)
def misspelt(key: str, version: int) -> str | None:
    """A program's own keys are ignored. One that is nearly ours would leave its values unchecked."""
    return next(iter(get_close_matches(clipped(key).lower(), KEYS_OF_FORMAT[version], cutoff=0.85)), None)


@lru_cache(maxsize=64)
def cards_by_name(deck: DeckSpec) -> dict[str, Card]:
    return {str(card): deck.first_copies[card] for card in deck.cards}


def cards_by_zone(zones: dict[str, object], place: Location, deck: DeckSpec) -> dict[str, tuple[Card, ...]]:
    """Equal cards are all given as the first of them."""
    read, named = {}, cards_by_name(deck).__getitem__
    for zone, listed in zones.items():
        try:
            read[zone] = tuple(map(named, listed)) if type(listed) is list else _spelled(zone, listed, place, deck)
        except (KeyError, TypeError):
            read[zone] = _spelled(zone, listed, place, deck)
    return read


def _spelled(zone: str, listed: object, place: Location, deck: DeckSpec) -> tuple[Card, ...]:
    words = strings_in([] if listed is None else listed)
    if words is None:
        raise place.error(f'the {zone} must be a list of cards, like ["JD", "2D"]')
    return tuple(card for word in words_of(" ".join(words)) for card in parse_cards(word, place, deck))
