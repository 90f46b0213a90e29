"""Reads the first line of a recorded game: its set-up and its deal."""

from collections.abc import Hashable, Mapping
from functools import lru_cache

from ...models import Deal, Game, Variant
from ...models.formats.locations import Location
from ...models.formats.words import with_copies_apart
from ...models.variant import label
from .differences import Deviation
from .format_2 import undealable, with_unread_stock
from .logs import Entry, cards_by_zone

_MOST_REMEMBERED = 256


class Openings:
    """Most games of a log have the same set-up, which is worked out once."""

    def __init__(self, game: Game, readings: Mapping[str, str]) -> None:
        self._book, self._fitted = game.book, dict[Hashable, Variant]()
        seated = [zone for zone in game.book.zones if zone.spread == "player"]
        self._seats = {label(zone, seat): seat + 1 for zone in seated for seat in range(max(game.players))}
        self._variant = lru_cache(_MOST_REMEMBERED)(
            lambda chosen, players: game.variant({**readings, **dict(chosen)}, players=players)
        )

    def read(self, entry: Entry, place: Location) -> tuple[Variant, Deal] | Deviation:
        deck, is_strict = self._book.deck, entry.get("format", 1) > 1
        zones = cards_by_zone(entry["deal"], place, deck)
        chosen = tuple((point, str(reading)) for point, reading in entry.get("readings", {}).items())
        seats = (self._seats[name] for name in zones if name in self._seats)
        variant = self._variant(chosen, entry.get("players", max(seats, default=None)))
        if repeated := self._dealt_too_often(Deal(zones)):
            return repeated
        deal = Deal(with_copies_apart(zones, deck))
        deal = with_unread_stock(variant, deal) if is_strict else deal
        shape = (variant, is_strict, frozenset(deal.cards), *zones, *map(len, zones.values()))
        if shape not in self._fitted or not variant.can_deal(deal):
            if is_strict and (found := undealable(variant, deal)):
                return found
            if len(self._fitted) == _MOST_REMEMBERED:
                self._fitted.clear()
            self._fitted[shape] = variant.fitted_to(deal)
        return self._fitted[shape], deal

    def _dealt_too_often(self, deal: Deal) -> Deviation | None:
        cards, deck = deal.cards, self._book.deck
        for card in cards if len(set(cards)) < len(cards) else ():
            if (times := cards.count(card)) > max(len(deck.copies_of(card)), 1):
                message = f"the deal has {card} {'twice' if times == 2 else f'{times} times'}"
                return Deviation(self._book.dealing.origin, message, None, None)
        return None
