"""From lines or JSON to a run of headings and words. Titles are skipped, unless that could lose cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from ..errors import InputError
from .documents import strings_in
from .layouts import DealFormat
from .locations import Location, clipped
from .spellings import cards_spelled, is_rare_spelling
from .words import TITLE_ADVICE, TextLine, after_label, card_spelled, lists_cards, words_of


@dataclass(frozen=True)
class Heading:
    """The start of a zone."""

    zone: str
    place: Location


@dataclass(frozen=True)
class Token:
    """A word under a heading."""

    word: str
    place: Location


def sections_in(
    written: dict[str, object] | list[TextLine], source: str, layout: DealFormat
) -> Iterator[Heading | Token]:
    skipped: list[TextLine] = []
    is_json = isinstance(written, dict)
    items = (
        _json_items(written, source, layout, skipped)
        if isinstance(written, dict)
        else _text_items(written, layout, skipped)
    )
    spelled_rarely = False
    for item in items:
        yield item
        spelled_rarely = spelled_rarely or (isinstance(item, Token) and is_rare_spelling(item.word, layout.deck))
    # In a file that writes its cards like S5, a line of such words is no title.
    for line in skipped if spelled_rarely else ():
        counts = [len(cards_spelled(word, layout.deck)) for word in line.words if word not in ":="]
        if all(counts[1:]) and sum(counts) > (not is_json and ":" not in line.words):
            raise _unknown_zone(line.words[0], line.place, layout)


def fields_of(document: dict[str, object]) -> dict[str, object]:
    """The JSON of a solution has them under "deal"."""
    inner = document.get("deal")
    return inner if isinstance(inner, dict) else document


def _json_items(
    document: dict[str, object], source: str, layout: DealFormat, skipped: list[TextLine]
) -> Iterator[Heading | Token]:
    for key, value in fields_of(document).items():
        place = Location(source, f"key {clipped(key)!r}")
        strings = strings_in(value)
        words = [word for string in strings or () for word in words_of(string)]
        named = layout.zone_named(key)
        if named is None:
            if words and all(card_spelled(word, layout.deck) is not None for word in words):
                raise _unknown_zone(key, place, layout)
            skipped.append(TextLine(place, (key, *words), numbered=False))
            continue
        if strings is None:
            raise place.error(f'the {named} must be a list of cards, like ["JD", "2D"]')
        yield Heading(named, place)
        yield from (Token(word, place) for word in words)


def _text_items(lines: list[TextLine], layout: DealFormat, skipped: list[TextLine]) -> Iterator[Heading | Token]:
    last_headed = {named[0]: index for index, line in enumerate(lines) if (named := layout.zone_at(line.words))}
    in_title = True
    for index, line in enumerate(lines):
        named = layout.zone_at(line.words)
        if in_title and named:
            in_title = last_headed[named[0]] > index and _reads_as_prose(line.words[named[1] :], layout)
        if named is None:
            _check_unheaded(line, in_title, layout)
        if in_title:
            skipped.append(line)
        else:
            yield from _line_items(line, layout)


def _reads_as_prose(after_zone: Sequence[str], layout: DealFormat) -> bool:
    """Is this the rest of a title such as "Deck of the day", which only happens to start with a zone's name?"""
    return (
        bool(after_zone)
        and after_zone[0] not in ":="
        and all(card_spelled(word, layout.deck) is None for word in after_zone)
    )


def _check_unheaded(line: TextLine, in_title: bool, layout: DealFormat) -> None:
    """A line that names no zone is a title, or more cards of the zone above. Anything else is refused."""
    first = line.words[0]
    label = " ".join(line.words[: line.words.index(":")]) if ":" in line.words[1:3] else None
    if card_spelled(first, layout.deck) is not None:
        if in_title and lists_cards(line.words, layout.deck):
            raise line.place.error(f"these cards come before any zone; start the line with {_zone_choice(layout)}")
    elif in_title:
        if lists_cards(line.words, layout.deck):
            raise _unknown_zone(label or first, line.place, layout)
    elif label or get_close_matches(clipped(first).lower(), layout.zones, cutoff=0.7):
        raise _unknown_zone(label or first, line.place, layout)


def _line_items(line: TextLine, layout: DealFormat) -> Iterator[Heading | Token]:
    words, index = line.words, 0
    while index < len(words):
        if named := layout.zone_at(words, index):
            zone, end = named
            if index > 0 and words[end : end + 1] not in ((":",), ("=",)):
                raise line.place.error(f"{words[index]!r} is in the middle of a line; give each zone a line of its own")
            yield Heading(zone, line.place)
            index = len(words) - len(after_label(words[end:]))
        else:
            yield Token(words[index], line.place)
            index += 1


def _unknown_zone(name: str, place: Location, layout: DealFormat) -> InputError:
    return place.error(f"{layout.unknown_zone(name)} ({TITLE_ADVICE})")


def _zone_choice(layout: DealFormat) -> str:
    return " or ".join(f"'{zone}:'" for zone in layout.zones[:3])
