"""Reads a log of games, a line at a time."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from ...models import Card
from ...models.cards import CARD_NAMED
from ...models.deck import DeckSpec
from ...models.formats.documents import strings_in
from ...models.formats.files import STANDARD_INPUT, encoding_of, source_name
from ...models.formats.locations import Location, clipped
from ...models.formats.spellings import parse_cards
from ...models.formats.versions import check_version
from ...models.formats.words import words_of

_LONGEST_LINE = 1_000_000
NEWEST_LOG_FORMAT = 2


def entries(path: str | os.PathLike[str]) -> Iterator[tuple[dict[str, Any], Location]]:
    source = source_name(path)
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else open(path, "rb") as raw:
            buffered = io.BufferedReader(raw)  # type: ignore[type-var]
            text = io.TextIOWrapper(buffered, encoding_of(buffered.peek()), errors="replace")
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE + 1), ""), 1):
                if line.strip():
                    place = Location(source, f"line {number}")
                    yield _entry(line, place), place
    except OSError as error:
        raise Location(source).error(f"cannot read the log: {error.strerror}") from None


def _entry(line: str, place: Location) -> dict[str, Any]:
    if len(line) > _LONGEST_LINE:
        raise place.error("this line is longer than 1 MB; a log has one JSON object on each line")
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "it is too deep or too long")
        raise place.error(f"this line is not valid JSON ({reason})") from None
    if not isinstance(entry, dict) or not entry.keys() & {"deal", "move", "winners"}:
        raise place.error('each line is a JSON object with a "deal", a "move" or "winners"')
    check_keys(entry, 1, place)
    if "format" in entry:
        check_version(entry["format"], place, NEWEST_LOG_FORMAT)
    return entry


def check_keys(entry: dict[str, Any], version: int, place: Location) -> None:
    """Those that came with that version of the format."""
    kinds = KEYS_OF_FORMAT[version]
    for key, value in entry.items():
        if key in kinds and type(value) not in kinds[key][0]:
            raise place.error(f'"{key}" must be {kinds[key][1]}')
        if key not in kinds and (meant := _misspelt(key, version)) and meant not in entry:
            raise place.error(f'did you mean "{meant}" by {clipped(key)!r}? If not, give that key another name')


_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    "game": ((int, str, type(None)), "a number or a name"),
    "deal": ((dict,), "an object with the cards of each zone"),
    "zones": ((dict,), "an object with the cards of each zone"),
    "readings": ((dict,), "an object with a reading for each point"),
    "move": ((str,), 'a string, like "swap 2S 2D"'),
    "player": ((int,), "a seat, from 1"),
    "players": ((int,), "a number"),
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
def _misspelt(key: str, version: int) -> str | None:
    """A program's own keys are ignored. One that is nearly ours would leave its values unchecked."""
    return next(iter(get_close_matches(clipped(key).lower(), KEYS_OF_FORMAT[version], cutoff=0.85)), None)


def cards_by_zone(zones: dict[str, object], place: Location, deck: DeckSpec) -> dict[str, tuple[Card, ...]]:
    """Equal cards are all given as the first of them."""
    read = {}
    for zone, listed in zones.items():
        words = strings_in([] if listed is None else listed)
        if words is None:
            raise place.error(f'the {zone} must be a list of cards, like ["JD", "2D"]')
        if deck.is_usual and all(word in CARD_NAMED for word in words):
            read[zone] = tuple(CARD_NAMED[word] for word in words)
        else:
            read[zone] = tuple(card for word in words_of(" ".join(words)) for card in parse_cards(word, place, deck))
    return read
