"""Foundations that a file gives by their top cards."""

from collections.abc import Mapping, Sequence

from ..cards import Card
from ..tableau import labels, places_for, tableau_of
from ..variant import Variant
from .listing import Listing


def complete_foundations(listing: Listing, missing: list[Card], variant: Variant) -> None:
    """Puts under each card of a foundation the lower ones of its suit, taking them from those that are `missing`."""
    tableau, zones = tableau_of(variant.book), listing.zones
    zone = tableau.foundation
    if zone is None:
        return
    if not tableau.has_suit_foundations:
        if zone.kind == "pile" and len(top := zones.get(zone.name, [])) == 1 and not tableau.spent:
            zones[zone.name] = [*missing, *top] if zone.bottom_first else [*top, *missing]
            missing.clear()
        return
    names = labels(zone)
    for name in dict.fromkeys([zone.name, *names]):
        if name in zones and (zone.kind != "slot" or name not in names):
            listed = len(zones[name])
            _fill(zones[name], missing, zones, variant)
            if zone.kind == "pile" and name in names and len(zones[name]) > listed:
                zones[name].sort(key=lambda card: _height(card, zones, variant), reverse=not zone.bottom_first)
    if tableau.base and not zones.get(tableau.base.name):
        _take_base(listing, tableau.base.name, [zone.name, *names], variant)
    if zone.name in zones and zone.name not in names:
        _share_out(listing, zones.pop(zone.name), missing, variant)
    if zone.kind != "slot":
        _check_gaps(listing, variant)


def _base(zones: Mapping[str, Sequence[Card]], variant: Variant) -> list[Card]:
    return [card for name in labels(tableau_of(variant.book).base) for card in zones.get(name, ())]


def _ranks(variant: Variant) -> list[int]:
    return sorted({card.rank for card in variant.deck})


def _height(card: Card, zones: Mapping[str, Sequence[Card]], variant: Variant) -> tuple[bool, int]:
    """Ranks go round from the base card's."""
    return any(card.rank < base.rank for base in _base(zones, variant)), card.rank


def _below(card: Card, zones: Mapping[str, Sequence[Card]], variant: Variant) -> Card | None:
    ranks = _ranks(variant)
    starts = [base.rank for base in _base(zones, variant)] if tableau_of(variant.book).base else ranks[:1]
    if card.rank in starts or card.rank not in ranks:
        return None
    rank = ranks[ranks.index(card.rank) - 1]
    return next((other for other in variant.deck if (other.rank, other.suit) == (rank, card.suit)), None)


def _count(card: Card, cards: Sequence[Card]) -> int:
    return sum(str(other) == str(card) for other in cards)


def _fill(cards: list[Card], missing: list[Card], zones: Mapping[str, Sequence[Card]], variant: Variant) -> None:
    for card in cards:  # which grows
        below = _below(card, zones, variant)
        if below is not None and _count(below, cards) < _count(card, cards) and _count(below, missing):
            cards.append(next(other for other in missing if str(other) == str(below)))
            missing.remove(cards[-1])


def _take_base(listing: Listing, base: str, names: list[str], variant: Variant) -> None:
    """The first card that has none under it. Any other of its rank would do as well."""
    held = [(name, card) for name in names for card in listing.zones.get(name, ())]
    cards = [card for _, card in held]
    for name, card in held:
        if (below := _below(card, listing.zones, variant)) is None or not _count(below, cards):
            listing.zones[name].remove(card)
            listing.zones[base] = [card]
            return
    raise listing.error(f"the {base} is missing; it is the card that started the foundations, like '{base}: 7H'")


def _share_out(listing: Listing, cards: list[Card], missing: list[Card], variant: Variant) -> None:
    """Each suit's cards go to the foundation that the rules would put its first card on."""
    zone, zones = tableau_of(variant.book).foundation, listing.zones
    assert zone
    place, runs = listing.headings[zone.name], list[list[Card]]()
    for card in sorted(cards, key=lambda card: (card.suit, _height(card, zones, variant))):
        run = next((run for run in runs if run[0].suit == card.suit and not _count(card, run)), None)
        runs.append([card]) if run is None else run.append(card)
    for run in runs:
        free = [name for name in labels(zone) if not zones.get(name)]
        if not free:
            raise place.error(f"these cards need more foundations than the {len(labels(zone))} that there are")
        allowed = [name for name in _foundations_for(run[0], zones, variant) if name in free] or free
        name = next((name for name in labels(zone)[run[0].suit :][:1] if name in allowed), allowed[0])
        if zone.kind == "slot":
            missing += run[:-1]
        zones[name] = run[-1:] if zone.kind == "slot" else run if zone.bottom_first else run[::-1]


def _check_gaps(listing: Listing, variant: Variant) -> None:
    """Where foundations start from an ace or a base card, a card needs the one below it, or the rules' own word."""
    tableau, zones = tableau_of(variant.book), listing.zones
    cards = [*(card for name in labels(tableau.foundation) for card in zones.get(name, ())), *_base(zones, variant)]
    gaps = [(card, below) for card in cards if (below := _below(card, zones, variant)) and not _count(below, cards)]
    bases = {name: zones[name] for name in labels(tableau.base)}
    starters = (card for card in variant.deck if not _below(card, zones, variant))
    if not gaps or not any(_foundations_for(card, bases, variant) for card in starters):
        return
    for card, below in gaps:
        if not any(_foundations_for(other, zones, variant) for other, _ in gaps if other.suit == card.suit):
            top = next((each for each in listing.seen if each in cards and each.suit == card.suit), card)
            there = f"it is {listing.seen[below]}" if below in listing.seen else "it is not there"
            raise listing.error(f"the foundation has {top}, which needs {below} under it, but {there}")


def _foundations_for(card: Card, zones: Mapping[str, Sequence[Card]], variant: Variant) -> list[str]:
    tableau = tableau_of(variant.book)
    names = labels(tableau.foundation)
    kept = {name: [other for other in zones.get(name, ()) if other != card] for name in names}
    bases = {name: zones.get(name, ()) for name in labels(tableau.base)}
    is_base = any(card in cards for cards in bases.values())
    return [] if is_base else places_for(card, names, {**kept, **bases}, variant)
