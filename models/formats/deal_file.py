"""Deal files: a line for each zone, a column for each, or JSON."""

from ..cards import Card
from ..deal import Deal
from ..deck import DeckSpec
from .documents import json_document
from .layouts import DealFormat
from .locations import Location
from .sections import Heading, sections_in
from .spellings import parse_cards
from .spreadsheet import by_rows_or_columns
from .words import TextLine, check_not_empty, next_copy


def deal_in_text(text: str, source: str, layout: DealFormat) -> Deal:
    check_not_empty(text, source)
    document = json_document(text, source)
    if isinstance(document, dict):
        return deal_in(document, source, layout)
    return by_rows_or_columns(lambda lines: deal_in(lines, source, layout), text, source, layout)


def deal_in(written: dict[str, object] | list[TextLine], source: str, layout: DealFormat) -> Deal:
    headings: dict[str, Location] = {}
    zones: dict[str, list[Card]] = {}
    seen: dict[Card, str] = {}
    zone = ""
    for item in sections_in(written, source, layout):
        if isinstance(item, Heading):
            zone = item.zone
            note_heading(item, headings)
            zones[zone] = []
            continue
        for card in parse_cards(item.word, item.place, layout.deck):
            if card not in layout.deck.cards:
                cards = " ".join(map(str, layout.deck.cards))
                raise item.place.error(f"the deck of {layout.game} has no {card}; its cards are {cards}")
            here = f"card {len(zones[zone]) + 1} of the {zone} ({item.place.spot})"
            zones[zone].append(unused_copy(card, here, seen, source, layout.deck))
    _check_zones(zones, headings, source, layout)
    return Deal({zone: tuple(zones.get(zone, ())) for zone in layout.zones})


def note_heading(heading: Heading, headings: dict[str, Location]) -> None:
    if heading.zone in headings:
        raise heading.place.error(f"the {heading.zone} is given twice, first at {headings[heading.zone].spot}")
    headings[heading.zone] = heading.place


def unused_copy(named: Card, here: str, seen: dict[Card, str], source: str, deck: DeckSpec) -> Card:
    """A card of that name, which is noted in `seen` as lying `here`."""
    card = next_copy(named, seen, deck)
    if card in seen and (copies := len(deck.copies_of(card))) > 1:
        raise Location(source).error(f"the deck has {card} {copies} times, and {here} is one more")
    if card in seen:
        raise Location(source).error(f"{card} is there twice: as {seen[card]} and as {here}")
    seen[card] = here
    return card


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
