"""Position files: a deal file that may also have a monster, cards gone, a discard owed, and a counted stock."""

import os
import re
from dataclasses import replace
from itertools import pairwise

from ..errors import InputError
from ..formats.deal_file import deal_in
from ..formats.documents import json_document
from ..formats.files import read_text, source_name
from ..formats.locations import Location
from ..formats.spreadsheet import by_rows_or_columns
from ..formats.words import TextLine, after_label, check_not_empty
from . import DEAL_FORMAT
from .position import Position

_LAYOUT = replace(
    DEAL_FORMAT, zones=(*DEAL_FORMAT.zones, "monster", "gone"), same_size=(), optional=("monster", "gone")
)
_LABELS = replace(_LAYOUT, zones=(*_LAYOUT.zones, "owed"))
_COUNT = re.compile(r"([0-9]{1,3})( cards?)?( left)?", re.IGNORECASE)


def read_position(path: str | os.PathLike[str]) -> Position:
    """The position in a file, or on standard input for "-". Any deal file is one."""
    return parse_position(read_text(path), source=source_name(path))


def parse_position(text: str, *, source: str = "the position") -> Position:
    """Reads it; `Position.state` says whether the rules could have led to it."""
    check_not_empty(text, source)
    document = json_document(text, source)
    if isinstance(document, dict):
        return position_in(document, source)
    return by_rows_or_columns(lambda lines: _in_lines(lines, source), text, source, _LABELS)


def _in_lines(lines: list[TextLine], source: str) -> Position:
    try:
        return _with_counts(lines, source)
    except InputError:
        if (parts := [part for line in lines for part in _cut_at_labels(line)]) == lines:
            raise
    return _with_counts(parts, source)


def _with_counts(lines: list[TextLine], source: str) -> Position:
    counts: dict[str, int] = {}
    return _position([line for line in lines if not _takes_count(line, counts)], counts, source)


def _cut_at_labels(line: TextLine) -> list[TextLine]:
    """A position on one line, as a line for each of its parts."""
    words = line.words
    starts = [k - 1 for k, word in enumerate(words) if k and word in ":=" and _LABELS.zone_at(words, k - 1)]
    if starts[:1] != [0]:
        return [line]
    return [replace(line, words=words[start:end]) for start, end in pairwise([*starts, len(words)])]


def position_in(document: dict[str, object], source: str) -> Position:
    inner = document.get("deal")
    fields = {
        key: value for key, value in (inner if isinstance(inner, dict) else document).items() if value is not None
    }
    counts = {key: value for key, value in fields.items() if key in ("stock", "owed") and type(value) is int}
    if "owed" in fields and "owed" not in counts:
        raise Location(source, "key 'owed'").error("this must be the number of cards to discard")
    return _position({key: value for key, value in fields.items() if key not in counts}, counts, source)


def _takes_count(line: TextLine, counts: dict[str, int]) -> bool:
    named = _LAYOUT.zone_at(line.words)
    name = named[0] if named else line.words[0].lower()
    count = _COUNT.fullmatch(" ".join(after_label(line.words[1:])))
    if name == "owed" and not count:
        raise line.place.error("owed takes the number of cards to discard, like 'owed: 2'")
    if name not in ("owed", "stock") or not count:
        return False
    if name in counts:
        raise line.place.error(f"{name} is given twice")
    counts[name] = int(count[1])
    return True


def _position(written: dict[str, object] | list[TextLine], counts: dict[str, int], source: str) -> Position:
    counted = "stock" in counts
    zones = deal_in(written, source, replace(_LAYOUT, optional=(*_LAYOUT.optional, *["stock"] * counted)))
    if counted and zones["stock"]:
        raise Location(source).error("the stock is given twice: as a count, and as cards")
    if len(zones["monster"]) > 1:
        raise Location(source).error(f"there is one monster, not {' '.join(map(str, zones['monster']))}")
    stock, monster = counts.get("stock", zones["stock"]), next(iter(zones["monster"]), None)
    return Position(zones["row"], zones["hand"], stock, monster, zones["gone"], counts.get("owed", 0))
