"""Reads where a solitaire starts from: a fresh deal, or a position in mid-game."""

import re
from dataclasses import replace

from ..cards import Card
from ..deal import Deal
from ..errors import InputError
from ..interpreter.machine import machine_of
from ..interpreter.observations import face_down
from ..interpreter.state import State, lay_out, layout_of
from ..interpreter.steps import dealt, legal_steps, settled
from ..ir import nodes as n
from ..ir.walk import find
from ..tableau import cell_count, is_hidden, labels, tableau_of
from ..variant import Variant, label
from .deal_file import deal_in_text
from .foundations import complete_foundations
from .layouts import layout_for
from .listing import FACE_DOWN_LABEL, Listing, board_in, counters_in, listing_in
from .locations import Location

_MOST_MISSING_NAMED = 13
_MAYBE_UNKNOWN = re.compile(r"\?|##|xx|<>", re.IGNORECASE)


def own_deal_in(text: str, source: str, variant: Variant) -> Deal:
    """A deal file of our own, which may have a smaller deck or another size."""
    deal = deal_in_text(text, source, layout_for(variant))
    try:
        variant.fitted_to(deal)
    except InputError as error:
        raise Location(source).error(error) from None
    return deal


def start_in(text: str, source: str, variant: Variant) -> Deal | State:
    """A `State` only if the text is no fresh deal."""
    try:
        deal = own_deal_in(text, source, variant)
    except InputError as error:
        return start_beyond_own_deal(text, source, variant, error)
    try:
        listing = listing_in(board_in(text, source, variant), source, variant)
    except InputError:
        return deal
    # The reader of deals takes a first line such as `redeals: 1` for a title.
    return _start(listing, variant) if _says_more_than_a_deal(listing, variant) else deal


def blind_start_in(text: str, source: str, variant: Variant) -> Deal | State:
    """As `start_in`, but a hidden card may be written `??`. Each such place gets one of the cards left out."""
    try:
        return start_in(text, source, variant)
    except InputError as refusal:
        if not _MAYBE_UNKNOWN.search(text):
            raise
        listing = listing_in(board_in(text, source, variant), source, variant, is_blind=True)
        if not listing.unknown:
            raise refusal from None
    return _start(listing, variant)


def start_beyond_own_deal(text: str, source: str, variant: Variant, refusal: InputError) -> Deal | State:
    """For a text that `own_deal_in` has refused. If it was meant as a deal, the error starts with that `refusal`."""
    board = board_in(text, source, variant)
    listing = listing_in(board, source, variant)
    layout = layout_for(variant)
    is_meant_as_deal = not (board.is_foreign or listing.down or listing.headings.keys() - set(layout.zones))
    if is_meant_as_deal and not listing.seen:
        raise refusal
    try:
        if is_meant_as_deal:
            _check_is_no_slip(listing, variant)
        return _start(listing, variant)
    except InputError as error:
        if not is_meant_as_deal or str(error) == str(refusal):
            raise
        cause = str(error).removeprefix(source).lstrip(":, ")
        raise InputError(f"{refusal}. Nor is it a position in mid-game: {cause}") from None


def _check_is_no_slip(listing: Listing, variant: Variant) -> None:
    """A deal with a card in the wrong place must not pass for a position, where that can be told."""
    zones, spent = listing.zones, tableau_of(variant.book).spent
    growing = {move.target.zone for move in find(variant.book.rules, n.Transfer)}
    for zone, index, count in variant.shares:
        if zone not in growing and len(zones.get(name := label(zone, index), ())) > count:
            raise listing.error(f"the {name} starts with {count} card(s), and never gains one")
    less_one = (Deal({name: tuple(cards[name == longer :]) for name, cards in zones.items()}) for longer in zones)
    if spent and any(_has_another_size(deal, variant) for deal in less_one):
        raise listing.error(f"one so like a smaller deal needs the line '{labels(spent)[0]}:', which may be empty")


def _has_another_size(deal: Deal, variant: Variant) -> bool:
    try:
        return variant.fitted_to(deal).size != variant.size
    except InputError:
        return False


def _says_more_than_a_deal(listing: Listing, variant: Variant) -> bool:
    counters, dealt_zones = counters_in(variant), layout_for(variant).zones
    return (
        FACE_DOWN_LABEL in listing.headings
        or any(value != counters[name].initial for name, value in listing.counters.items())
        or any(cards and name not in dealt_zones for name, cards in listing.zones.items())
    )


def _start(listing: Listing, variant: Variant) -> Deal | State:
    _complete(listing, variant)
    _check_marks(listing, variant)
    if deal := _fresh_deal(listing, variant):
        return deal
    state = lay_out(variant, listing.zones)
    layout, counters = layout_of(variant.book), list(state.counters)
    for name, value in listing.counters.items():
        counters[layout.counter_cells[name]] = value
    for card in listing.down if variant.book.face_down else ():
        assert variant.book.face_down
        counters[layout.cells[variant.book.face_down][card]] = 1
    state = settled(replace(state, counters=tuple(counters)))
    _check_reachable(state, listing)
    return state


def _complete(listing: Listing, variant: Variant) -> None:
    """Finds a place for each card that the file leaves out, where only one can be meant."""
    book, zones = variant.book, listing.zones
    for card, place in listing.seen.items():
        if card not in variant.deck:
            raise listing.error(f"this game's deck has no {card}, which is {place}")
    missing = [card for card in variant.deck if card not in listing.seen]
    for each in book.dealing.dealt:  # Solvitaire leaves out the cards that always start on a foundation
        for index, given in enumerate(each.given):
            name = label(each.zone, index)
            if each.zone is tableau_of(book).foundation and not {name, each.zone.name} & zones.keys():
                zones[name] = [card for card in missing if card in given]
                missing = [card for card in missing if card not in given]
    complete_foundations(listing, missing, variant)
    if listing.unknown:
        _fill_unknown(listing, missing, variant)
    for zone in book.zones:
        for name in labels(zone) if zone.kind == "slot" else ():
            if len(zones.get(name, ())) > 1:
                raise listing.place_of(name).error(f"the {name} holds one card, not {len(zones[name])}")
    if not missing:
        return
    spent, layout = tableau_of(book).spent, layout_for(variant)
    unnamed = [name for name in layout.zones if name not in (*zones, *layout.optional, *labels(spent))]
    # A forgotten line must not pass for cards that have been played.
    if spent is None or unnamed or zones.get(labels(spent)[0]):
        raise listing.error(_missing_words(missing, unnamed))
    zones[labels(spent)[0]] = missing


def _fill_unknown(listing: Listing, missing: list[Card], variant: Variant) -> None:
    places = sorted(listing.unknown or ())
    if len(places) != len(missing):
        advice = "; name each card that has been played" * (len(missing) > len(places))
        raise listing.error(f"{len(places)} cards are unknown, but {len(missing)} are named nowhere{advice}")
    hidden = {name for zone in variant.book.zones if is_hidden(zone) for name in labels(zone)}
    for name, index in places:
        listing.zones[name].insert(index, card := missing.pop())
        listing.seen[card] = f"card {index + 1} of the {name}"
        listing.down |= set() if name in hidden else {card}


def _missing_words(missing: list[Card], unnamed: list[str]) -> str:
    cards = " ".join(map(str, sorted(missing, key=lambda card: (card.suit, card.rank))[:_MOST_MISSING_NAMED]))
    more = f" and {len(missing) - _MOST_MISSING_NAMED} more" * (len(missing) > _MOST_MISSING_NAMED)
    lines = f", and nothing is given for the {' or the '.join(unnamed[:3])}" * bool(unnamed)
    return f"{cards}{more} {'are' if missing[1:] else 'is'} missing{lines}"


def _check_marks(listing: Listing, variant: Variant) -> None:
    """Marks in a stock that the rules never turn down say only what is plain, and are dropped."""
    book, tableau = variant.book, tableau_of(variant.book)
    turns_down = any(each.counter is book.face_down and each.value for each in find(book.rules, n.AssignEach))
    dealt_down = [each.zone for each in book.dealing.dealt if each.face_up is not None]
    for zone in book.zones if not turns_down else ():
        for name in labels(zone):
            cards = listing.zones.get(name, [])
            marked = [card for card in cards if card in listing.down]
            if marked and zone not in dealt_down and is_hidden(zone):
                listing.down -= set(marked)
            elif marked and (not book.face_down or zone in (tableau.cells, tableau.foundation, tableau.waste)):
                where = f"in the {name}" if book.face_down else f"in {book.name}"
                raise listing.error(f"no card lies face down {where}, but {listing.seen[marked[0]]} is marked so")
            elif marked and zone is tableau.columns and dealt_down == [zone]:
                bottom_up = cards if zone.bottom_first else cards[::-1]
                if open_cards := [card for card in bottom_up[: len(marked)] if card not in marked]:
                    raise listing.error(
                        f"{open_cards[0]}, {listing.seen[open_cards[0]]}, is face up under a face-down card"
                    )


def _fresh_deal(listing: Listing, variant: Variant) -> Deal | None:
    if _says_more_than_a_deal(listing, variant):
        return None
    zones = {name: tuple(listing.zones.get(name, ())) for name in layout_for(variant).zones}
    for each in variant.book.dealing.dealt:
        if each.given and each.zone.kind == "set":
            zones |= {name: tuple(sorted(zones[name])) for name in labels(each.zone)}
    try:
        state = dealt(variant, Deal(zones))
    except InputError:
        return None
    hidden = {
        card for zone in variant.book.zones if is_hidden(zone) for name in labels(zone) for card in state.zone(name)
    }
    marked = listing.down - hidden
    return Deal(zones) if not marked or marked == set(face_down(state)) - hidden else None


def _check_reachable(state: State, listing: Listing) -> None:
    """As far as the rules say so without a search."""
    book, down = state.variant.book, set(face_down(state))
    if state.fault:
        raise listing.error(f"in this position the rules have a {state.fault.kind}: {state.fault.message}")
    columns, cells = tableau_of(book).columns, tableau_of(book).cells
    if cells and (room := cell_count(state.variant)) is not None:
        room = max([room, *(count for zone, _, count in state.variant.shares if zone is cells)])
        if len(held := state.zone(cells.name)) > room:
            raise listing.place_of(cells.name).error(f"{len(held)} cards are in cells, and the rules allow {room}")
    if columns and any(each.zone is columns and each.face_up for each in book.dealing.dealt):
        for name in labels(columns):
            top = state.zone(name)[-1:] if columns.bottom_first else state.zone(name)[:1]
            if down.intersection(top) and all(top[0] in face_down(step.state) for step in legal_steps(state)):
                raise listing.error(f"{top[0]}, {listing.seen[top[0]]}, is uncovered, so it can't be face down")
    for claim in book.claims:
        if claim.kind == "always" and machine_of(book).judge(claim, state) is False:
            words = f": {claim.origin.text}" if claim.origin.text else ""
            advice = " No card is marked face down, like <7C>." * bool(book.face_down and not listing.down)
            raise listing.error(f"play can't reach this position, since it breaks `{claim.name}`{words}{advice}")
