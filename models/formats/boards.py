"""Other solvers' boards, rewritten with the labels of our own files.

Freecell Solver, black-hole-solver and PySol's dealer write a column on each line, with no label. Solvitaire and
lonelybot write JSON.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile

from ..ir.rules import Rulebook
from ..tableau import labels, tableau_of
from .layouts import DealFormat
from .locations import Location
from .spellings import cards_spelled
from .words import TextLine, split_lines

PILES_KEY = "tableau piles"
_BLANK = re.compile(r"[\s,;\-–—]*")
_NUMBERED_RANK = re.compile(r"(1|11|12|13)(?=[CDHS]\Z)", re.IGNORECASE)
_RANK_LETTERS = {"1": "A", "11": "J", "12": "Q", "13": "K"}
# What Freecell Solver prints even for a game that has no such zone.
_ALWAYS_PRINTED = ("freecells", "fc")


@dataclass(frozen=True)
class Relabelled:
    """`backwards` has the zones whose cards run the other way. A board that `is_foreign` is another solver's."""

    written: dict[str, object] | list[TextLine]
    backwards: frozenset[str] = frozenset()
    is_foreign: bool = False


def board_in_lines(text: str, lines: list[TextLine], layout: DealFormat, book: Rulebook) -> Relabelled | None:
    """None unless columns are there, and have no labels."""
    tableau = tableau_of(book)
    names = labels(tableau.columns)
    headed = {named[0] for line in lines if (named := layout.zone_at(line.words))}
    bare = [
        line for line in lines if not layout.zone_at(line.words) and (line.words[0] == ":" or ":" not in line.words)
    ]
    # Below the first column nothing is a title, so a mistyped card is an error.
    columns = list(dropwhile(lambda line: not _is_column(line, book), bare))
    if not (tableau.columns and columns) or not headed.isdisjoint(names):
        return None
    if len(columns) > len(names):
        raise columns[len(names)].place.error(f"{book.name} has {len(names)} columns, and this line is one more")
    numbers = {line.number for line in columns}
    others = [line for line in lines if line.number not in numbers and not _is_idle(line, layout)]
    columns = _with_blanks(columns, others, split_lines(text), len(names))
    labelled = [
        replace(line, words=(*name.split(), ":", *line.words[line.words[:1] == (":",) :]))
        for name, line in zip(names, columns, strict=False)
    ]
    backwards = [] if tableau.columns.bottom_first else list(names)
    backwards += labels(tableau.stock) if tableau.stock and tableau.stock.bottom_first else []
    in_order = sorted([*others, *labelled], key=lambda line: line.number)
    return Relabelled(in_order, frozenset(backwards), is_foreign=True)


def _is_column(line: TextLine, book: Rulebook) -> bool:
    """A title may name a card, but most of its words are not cards."""
    are_cards = [bool(cards_spelled(word.strip("<>"), book.deck)) for word in line.words]
    return line.words[0] == ":" or 2 * sum(are_cards) > len(are_cards) or are_cards == [True, False]


def _is_idle(line: TextLine, layout: DealFormat) -> bool:
    is_empty = set(line.words[1:]) <= {":", "-"}
    return is_empty and line.words[0].lower() in _ALWAYS_PRINTED and not layout.zone_at(line.words)


def _with_blanks(columns: list[TextLine], others: list[TextLine], raw: list[str], count: int) -> list[TextLine]:
    """Where columns are lacking, blank lines are the empty ones. A move names a column, so each must have its place."""
    lacking, first, last = count - len(columns), columns[0], columns[-1]
    if not lacking:
        return columns
    above = max((line.number for line in others if line.number < first.number), default=0)
    below = min((line.number for line in others if line.number > last.number), default=len(raw))
    blanks = [number for number in range(above + 1, below) if _BLANK.fullmatch(raw[number - 1])]
    before_last = [number for number in blanks if number < last.number]
    if len(before_last) > lacking or (len(blanks) > lacking and blanks[0] < first.number):
        raise Location(first.place.source).error(
            f"{len(columns)} of the {count} columns have cards, and the blank lines don't show which are empty; "
            "write ':' for an empty column"
        )
    empty = [TextLine(Location(first.place.source, f"line {k}"), (), False, k) for k in blanks[:lacking]]
    return sorted([*columns, *empty], key=lambda line: line.number)


def board_in_json(fields: dict[str, object], source: str, book: Rulebook) -> Relabelled:
    """Each of its piles is written from the bottom card up, and so is its stock."""
    tableau, place = tableau_of(book), Location(source, f"key {PILES_KEY!r}")
    names, piles = labels(tableau.columns), fields[PILES_KEY]
    if not isinstance(piles, list):
        raise place.error('this must be a list of columns, like [["QS"], ["10s", "QC"]]')
    if len(piles) != len(names):
        raise place.error(f"{book.name} has {len(names)} columns, not {len(piles)}")
    written: dict[str, object] = {}
    for name, pile in zip(names, piles, strict=True):
        cards = [word for word in _flat(pile) if word != "-"]
        written[name] = [_marked(word) for word in cards] if book.face_down else cards
    for key, value in fields.items():
        if key in written:
            raise Location(source).error(f"the {key} is given twice")
        if key != PILES_KEY:
            written[key] = _flat(value) if isinstance(value, list) or value == "" else value
    zones = tableau.columns, tableau.stock, tableau.waste, tableau.reserve
    backwards = frozenset(name for zone in zones if zone and not zone.bottom_first for name in labels(zone))
    return Relabelled(written, backwards, is_foreign=True)


def _flat(value: object) -> list[object]:
    """Cells and foundations may come as a list for each. Solvitaire writes an empty one as ""."""
    return [_respelled(item) for item in _items(value)] if value != "" else []


def _items(value: object) -> Iterator[object]:
    for item in value if isinstance(value, list) else [value]:
        yield from (item or [""]) if isinstance(item, list) else [item]


def _respelled(item: object) -> object:
    if not isinstance(item, str):
        return item
    return _RANK_LETTERS[found[1]] + item[-1] if (found := _NUMBERED_RANK.match(item)) else item or "-"


def _marked(word: object) -> object:
    return f"<{word}>" if isinstance(word, str) and word[-1] in "cdhs" else word
