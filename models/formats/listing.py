"""What a position file says: the cards that it lists in each zone, those that it marks, and its counters."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from ..cards import Card
from ..errors import InputError
from ..interpreter.observations import counter_value
from ..ir import nodes as n
from ..tableau import labels, tableau_of
from ..variant import Variant, label
from .boards import PILES_KEY, Relabelled, board_in_json, board_in_lines
from .deal_file import note_heading, unused_copy
from .documents import json_document
from .layouts import DealFormat
from .locations import Location, clipped
from .sections import Heading, Token, fields_of, sections_in
from .spellings import parse_cards
from .spreadsheet import transposed
from .words import TextLine, card_spelled, check_not_empty, text_lines

# The line `face down: none` tells a position from a deal that it otherwise looks like.
FACE_DOWN_LABEL = "face down"
_TOP_OF_SUIT = re.compile(r"([CDHS])-(0|1|10|[2-9ATJQK])", re.IGNORECASE)
_UNKNOWN_CARD = re.compile(r"<?(##|\?\??|XX)>?|<>", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")
_TRUTHS = {"yes": 1, "true": 1, "1": 1, "no": 0, "false": 0, "0": 0}


@dataclass
class Listing:
    """`zones` may have all the foundations under their zone's bare name. `seen` says where each card is written."""

    source: str
    zones: dict[str, list[Card]] = field(default_factory=dict)
    headings: dict[str, Location] = field(default_factory=dict)
    seen: dict[Card, str] = field(default_factory=dict)
    down: set[Card] = field(default_factory=set)
    counters: dict[str, int] = field(default_factory=dict)
    unknown: list[tuple[str, int]] | None = None  # if they are allowed, the zone and index of each card written `??`

    def place_of(self, name: str) -> Location:
        return self.headings.get(name, Location(self.source))

    def error(self, cause: str) -> InputError:
        return Location(self.source).error(cause)


def counters_in(variant: Variant) -> dict[str, n.CounterSpec]:
    """Each counter that a position can set, by its label."""
    book = variant.book
    return {
        label(counter, index): counter
        for counter in book.counters
        if counter not in (book.turn, book.face_down)
        for index in range(book.copies(counter.spread, 1))
    }


def board_in(text: str, source: str, variant: Variant) -> Relabelled:
    """The file's lines or fields, under our labels."""
    check_not_empty(text, source)
    document, layout = json_document(text, source), _layout(variant)
    if isinstance(document, dict):
        counters = counters_in(variant)
        fields = {key: value for key, value in fields_of(document).items() if value is not None or key in counters}
        return board_in_json(fields, source, variant.book) if PILES_KEY in fields else Relabelled(fields)
    lines = text_lines(text, source)
    if (turned := transposed(text, lines, layout)) is not None:
        return Relabelled(turned)
    return board_in_lines(text, lines, layout, variant.book) or Relabelled(lines)


def listing_in(board: Relabelled, source: str, variant: Variant, *, is_blind: bool = False) -> Listing:
    layout, counters = _layout(variant), counters_in(variant)
    listing = Listing(source, unknown=[] if is_blind else None)
    sections: dict[str, list[Token]] = {}
    for item in sections_in(_with_words_for_numbers(board.written, source, layout, variant), source, layout):
        if isinstance(item, Heading):
            note_heading(item, listing.headings)
            sections[item.zone] = tokens = []
        else:
            tokens.append(item)
    for name, tokens in sections.items():
        if name in counters:
            listing.counters[name] = _value(name, counters[name], tokens, listing.headings[name])
        elif name == FACE_DOWN_LABEL:
            if [token.word.lower() for token in tokens] != ["none"]:
                raise listing.headings[name].error("a face-down card is marked where it lies, like <7C>")
        else:
            _take_cards(name, tokens, listing, variant)
    for name in board.backwards.intersection(listing.zones):
        listing.zones[name].reverse()
        if listing.unknown:
            last = len(listing.zones[name]) + sum(zone == name for zone, _ in listing.unknown) - 1
            listing.unknown = [(zone, last - index if zone == name else index) for zone, index in listing.unknown]
    return listing


def _layout(variant: Variant) -> DealFormat:
    book, tableau = variant.book, tableau_of(variant.book)
    names = [*(name for zone in book.zones for name in labels(zone)), *counters_in(variant)]
    names += [zone.name for zone in (tableau.cells, tableau.foundation) if zone and zone.name not in names]
    names += [FACE_DOWN_LABEL] * (book.face_down is not None)
    aliases = {name.replace(" ", ""): name for name in names}
    aliases |= {zone.name: label(zone, 0) for zone in book.zones if zone.spread == "player"}
    aliases |= {each.name: label(each, 0) for each in book.counters if each.spread == "player"}
    for zone, words in (
        (tableau.cells, ("cells", "freecells", "free cells", "fc")),
        (tableau.foundation, ("foundation", "foundations", "founds", "hole")),
        (tableau.stock, ("stock", "talon")),
    ):
        aliases |= {word: zone.name for word in words if zone and zone.name in names}
    taken = {name.lower() for name in names}
    aliases = {alias: name for alias, name in aliases.items() if alias.lower() not in taken}
    return DealFormat(tuple(names), aliases, deck=book.deck)


def _with_words_for_numbers(
    written: dict[str, object] | list[TextLine], source: str, layout: DealFormat, variant: Variant
) -> dict[str, object] | list[TextLine]:
    """Also refuses a misspelt counter, which would pass for a title or for a program's own key."""
    counters = counters_in(variant)
    if isinstance(written, dict):
        unknown = [(key, Location(source, f"key {clipped(key)!r}")) for key in written if not layout.zone_named(key)]
        written = {
            key: _as_words(value) if layout.zone_named(key) in counters else value for key, value in written.items()
        }
    else:
        labelled = [line for line in written if line.words[1:2] == (":",) and not layout.zone_at(line.words)]
        unknown = [(line.words[0], line.place) for line in labelled]
    own = [name for name, counter in counters.items() if counter in variant.book.counters[3:]]
    for name, place in unknown:
        if meant := get_close_matches(clipped(name).lower(), own, cutoff=0.8):
            raise place.error(f"unknown counter {clipped(name)!r}; did you mean {meant[0]}?")
    return written


def _as_words(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _take_cards(name: str, tokens: list[Token], listing: Listing, variant: Variant) -> None:
    tableau, deck = tableau_of(variant.book), variant.book.deck
    is_foundation = tableau.foundation is not None and name in (tableau.foundation.name, *labels(tableau.foundation))
    is_cells = tableau.cells is not None and name == tableau.cells.name
    places = labels(tableau.cells) if is_cells and name not in labels(tableau.cells) else []
    cards: list[Card | None] = []
    for token in tokens:
        word = token.word
        if is_foundation and (top := _TOP_OF_SUIT.fullmatch(word)):
            word = "-" if top[2] == "0" else {"1": "A"}.get(top[2], top[2]) + top[1]
        if word == "-" and (is_cells or is_foundation or len(tokens) == 1):
            cards += [None] * bool(places)
            continue
        if _UNKNOWN_CARD.fullmatch(word) and card_spelled(word, deck) is None:
            if listing.unknown is not None and not (is_cells or is_foundation):
                listing.unknown.append((name, len(cards)))
                cards.append(None)
                continue
            raise token.place.error(f"{word!r} is no card; name each one, and mark a face-down card like <7C>")
        is_down = word.startswith("<") and word.endswith(">")
        for named in parse_cards(word[1:-1].replace("><", "") if is_down else word, token.place, deck):
            here = f"card {len(cards) + 1} of the {name} ({token.place.spot})"
            cards.append(card := unused_copy(named, here, listing.seen, listing.source, deck))
            listing.down |= {card} if is_down else set()
    if not places:
        listing.zones[name] = [card for card in cards if card is not None]
        return
    # Freecell Solver may print more empty cells than the game has.
    cards = cards if not any(cards[len(places) :]) else [card for card in cards if card is not None]
    if any(cards[len(places) :]):
        raise listing.headings[name].error(f"{variant.book.name} has {len(places)} cells, not {len(cards)}")
    for place, held in zip(places, cards, strict=False):
        note_heading(Heading(place, listing.headings[name]), listing.headings)
        listing.zones[place] = [] if held is None else [held]


def _value(name: str, counter: n.CounterSpec, tokens: list[Token], place: Location) -> int:
    text = " ".join(token.word for token in tokens).lower()
    value: int | None
    if counter.holds == "flag":
        value, allowed = _TRUTHS.get(text), "yes or no"
    elif counter.holds == "card":
        card = card_spelled(text, counter.deck)
        value, allowed = 0 if text in ("none", "-") else None if card is None else card + 1, "a card, or none"
    elif counter.names:
        value = next((index for index, word in enumerate(counter.names) if word.lower() == text), None)
        allowed = f"one of {', '.join(counter.names)}"
    else:
        value = int(text) - (counter.holds == "player") if _NUMBER.fullmatch(text) else None
        allowed = (
            f"a number from {counter_value(counter, counter.minimum)} to {counter_value(counter, counter.maximum)}"
        )
    if value is None or not counter.minimum <= value <= counter.maximum:
        raise place.error(f"{name} must be {allowed}, not {clipped(text)!r}")
    return value
