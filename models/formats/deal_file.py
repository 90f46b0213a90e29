"""Deal files: a line for each zone, or JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from ..cards import Card
from ..deal import Deal
from ..errors import InputError, unknown_name
from .documents import json_document, strings_in
from .layouts import DealFormat
from .locations import Location, clipped
from .words import (
    TITLE_ADVICE,
    TextLine,
    after_label,
    card_spelled,
    check_not_empty,
    lists_cards,
    next_copy,
    parse_card,
    text_lines,
    words_of,
)


@dataclass(frozen=True)
class _Heading:
    """The start of a zone. A file is read as a run of headings and cards."""

    zone: str
    place: Location


@dataclass(frozen=True)
class _Written:
    card: Card
    place: Location


def deal_in_text(text: str, source: str, layout: DealFormat) -> Deal:
    check_not_empty(text, source)
    document = json_document(text, source)
    return deal_in(document if isinstance(document, dict) else text_lines(text, source), source, layout)


def deal_in(written: dict[str, object] | list[TextLine], source: str, layout: DealFormat) -> Deal:
    items = _json_items(written, source, layout) if isinstance(written, dict) else _text_items(written, layout)
    return _assemble(items, source, layout)


def _json_items(document: dict[str, object], source: str, layout: DealFormat) -> Iterator[_Heading | _Written]:
    inner = document.get("deal")
    for key, value in (inner if isinstance(inner, dict) else document).items():
        place = Location(source, f"key {clipped(key)!r}")
        strings = strings_in(value)
        words = [word for string in strings or () for word in words_of(string)]
        named = layout.zone_named(key)
        if named is None:
            if words and all(card_spelled(word, layout.deck) is not None for word in words):
                raise _unknown_zone(key, place, layout)
            continue
        if strings is None:
            raise place.error(f'the {named} must be a list of cards, like ["JD", "2D"]')
        yield _Heading(named, place)
        yield from (_Written(parse_card(word, place, layout.deck), place) for word in words)


def _text_items(lines: list[TextLine], layout: DealFormat) -> Iterator[_Heading | _Written]:
    last_headed = {named[0]: index for index, line in enumerate(lines) if (named := layout.zone_at(line.words))}
    in_title = True
    for index, line in enumerate(lines):
        named = layout.zone_at(line.words)
        if in_title and named:
            in_title = last_headed[named[0]] > index and _reads_as_prose(line.words[named[1] :], layout)
        if named is None:
            _check_unheaded(line, in_title, layout)
        if not in_title:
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


def _line_items(line: TextLine, layout: DealFormat) -> Iterator[_Heading | _Written]:
    words, index = line.words, 0
    while index < len(words):
        if named := layout.zone_at(words, index):
            zone, end = named
            if index > 0 and words[end : end + 1] not in ((":",), ("=",)):
                raise line.place.error(f"{words[index]!r} is in the middle of a line; give each zone a line of its own")
            yield _Heading(zone, line.place)
            index = len(words) - len(after_label(words[end:]))
        else:
            yield _Written(parse_card(words[index], line.place, layout.deck), line.place)
            index += 1


def _assemble(items: Iterator[_Heading | _Written], source: str, layout: DealFormat) -> Deal:
    headings: dict[str, Location] = {}
    zones: dict[str, list[Card]] = {}
    seen: dict[Card, str] = {}
    zone = ""
    for item in items:
        if isinstance(item, _Heading):
            zone = item.zone
            if zone in headings:
                raise item.place.error(f"the {zone} is given twice, first at {headings[zone].spot}")
            headings[zone], zones[zone] = item.place, []
            continue
        zones[zone].append(card := next_copy(item.card, seen, layout.deck))
        here = f"card {len(zones[zone])} of the {zone} ({item.place.spot})"
        if card in seen and (copies := len(layout.deck.copies_of(card))) > 1:
            raise Location(source).error(f"the deck has {card} {copies} times, and {here} is one more")
        if card in seen:
            raise Location(source).error(f"{card} is there twice: as {seen[card]} and as {here}")
        seen[card] = here
    _check_zones(zones, headings, source, layout)
    return Deal({zone: tuple(zones.get(zone, ())) for zone in layout.zones})


def _check_zones(zones: dict[str, list[Card]], headings: dict[str, Location], source: str, layout: DealFormat) -> None:
    needed = [zone for zone in layout.zones if zone not in layout.optional]
    if missing := [zone for zone in needed if zone not in zones]:
        raise Location(source).error(
            f"the {' and the '.join(missing)} {'are' if missing[1:] else 'is'} missing; "
            f"a deal has a line for each zone, like '{missing[0]}: JD 2D'"
        )
    for zone in needed:
        if not zones[zone] and zone not in layout.may_be_empty:
            raise headings[zone].error(f"the {zone} is empty; it needs at least one card")
    if len({len(zones[zone]) for zone in layout.same_size}) > 1:
        sizes = (f"the {zone} has {len(zones[zone])} ({headings[zone].spot})" for zone in layout.same_size)
        raise Location(source).error(f"{' and '.join(layout.same_size)} need as many cards, but {' and '.join(sizes)}")


def _unknown_zone(name: str, place: Location, layout: DealFormat) -> InputError:
    return place.error(f"{unknown_name('zone', clipped(name), layout.zones)} ({TITLE_ADVICE})")


def _zone_choice(layout: DealFormat) -> str:
    return " or ".join(f"'{zone}:'" for zone in layout.zones[:3])
