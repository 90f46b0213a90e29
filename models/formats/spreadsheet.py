"""A spreadsheet with a zone in each column, turned into lines that each continue one zone."""

import csv
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import TypeVar

from ..errors import InputError
from .layouts import DealFormat
from .locations import Location, clipped
from .spellings import cards_spelled
from .words import TextLine, after_label, split_lines, text_lines, words_of

T = TypeVar("T")
_DELIMITERS = ",;\t|"


def by_rows_or_columns(read: Callable[[list[TextLine]], T], text: str, source: str, layout: DealFormat) -> T:
    """What `read` makes of the lines. Only if it refuses them is a row of zone names taken for a header."""
    lines = text_lines(text, source)
    try:
        return read(lines)
    except InputError:
        if (turned := transposed(text, lines, layout)) is None:
            raise
    return read(turned)


def transposed(text: str, lines: list[TextLine], layout: DealFormat) -> list[TextLine] | None:
    """None unless the last line that starts with a zone's name is a header."""
    raw = split_lines(text)
    start = max((index for index, line in enumerate(lines) if _has_a_name(line, layout)), default=None)
    if start is None:
        return None
    for delimiter in _DELIMITERS:
        names = _cells(raw[lines[start].number - 1], delimiter)
        named = [name for name in names if layout.zone_at(name)]
        if named[1:] and all(_is_name(name, layout) for name in named) and not _has_cards(names, layout):
            rows = [(line, _cells(raw[line.number - 1], delimiter)) for line in lines[start + 1 :]]
            return [*lines[:start], *_columns(lines[start], names, rows, layout)]
    return None


def _has_a_name(line: TextLine, layout: DealFormat) -> bool:
    """A header's first column may only number the rows."""
    return bool(layout.zone_at(line.words) or layout.zone_at(line.words, 1))


def _cells(line: str, delimiter: str) -> list[tuple[str, ...]]:
    try:
        return [words_of(cell) for cell in next(csv.reader([line.partition(" #")[0]], delimiter=delimiter))]
    except csv.Error:
        return []


def _is_name(words: tuple[str, ...], layout: DealFormat) -> bool:
    named = layout.zone_at(words)
    return named is not None and not after_label(words[named[1] :])


def _has_cards(cells: list[tuple[str, ...]], layout: DealFormat) -> bool:
    return any(words and all(cards_spelled(word.strip("<>"), layout.deck) for word in words) for words in cells)


def _columns(
    header: TextLine,
    names: list[tuple[str, ...]],
    rows: list[tuple[TextLine, list[tuple[str, ...]]]],
    layout: DealFormat,
) -> Iterator[TextLine]:
    columns: dict[int, list[TextLine]] = {index: [] for index, name in enumerate(names) if name}
    for line, cells in rows:
        if not cells:
            raise line.place.error("this is no row of a spreadsheet")
        for index, words in enumerate(cells):
            if words:
                place = Location(line.place.source, f"{line.place.spot}, cell {index + 1}")
                columns.setdefault(index, []).append(TextLine(place, words, numbered=False))
    for index, column in sorted(columns.items()):
        name = names[index] if index < len(names) else ()
        if _is_name(name, layout):
            # A count, such as the stock's, must be on the line of its name.
            first, *rest = column or [TextLine(header.place, (), numbered=False)]
            yield TextLine(first.place, (*(word for word in name if word not in ":="), ":", *first.words), False)
            yield from rest
        elif name:  # a column of remarks is skipped, unless that could lose cards
            is_near = get_close_matches(clipped(" ".join(name)).lower(), layout.zones, cutoff=0.8)
            if is_near or _has_cards([cell.words for cell in column], layout):
                raise header.place.error(layout.unknown_zone(" ".join(name)))
        elif strays := [cell for cell in column if index or not cell.words[0].isdigit()]:
            raise strays[0].place.error(f"{clipped(strays[0].words[0])!r} has no zone's name above it")
