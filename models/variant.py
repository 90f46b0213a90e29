"""A game with its readings, players, size and deck all chosen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from .cards import FULL_DECK, RANKS, SUITS, Card, mask_of
from .deal import Deal
from .errors import InputError, unknown_name
from .ir import nodes as n
from .ir.build import specialise
from .ir.rules import Rulebook


def label(zone: n.Zone | n.CounterSpec, index: int) -> str:
    """What deals and reports call one copy: `stock`, `hand 2`."""
    if zone.spread == "card":
        return f"{zone.name} {FULL_DECK[index]}"
    return zone.name if zone.spread == 1 else f"{zone.name} {index + 1}"


@lru_cache(maxsize=512)
def specialised(book: Rulebook, settings: tuple[tuple[str, int], ...]) -> Rulebook:
    return specialise(book, dict(settings))


@dataclass(frozen=True, eq=False)
class Variant:
    """What `Game.variant` gives: everything about a play except the order of the cards."""

    book: Rulebook = field(repr=False)
    readings: Mapping[str, str]
    players: int
    size: int
    deck: tuple[Card, ...]

    @property
    def changed_readings(self) -> dict[str, str]:
        """The readings that are not the standard ones."""
        standard = {point.name: point.readings[0].name for point in self.book.open_points}
        return {point: reading for point, reading in self.readings.items() if reading != standard[point]}

    @cached_property
    def settings(self) -> dict[str, int]:
        """The value of each `Setting` of the tree."""
        settings = {"players": self.players, "size": self.size}
        for point in self.book.open_points:
            names = [reading.name for reading in point.readings]
            settings[f"reading:{point.name}"] = names.index(self.readings[point.name])
        return settings

    @cached_property
    def specialised(self) -> Rulebook:
        """The rulebook with the settings folded in. Its rules and claims keep their places."""
        return specialised(self.book, tuple(self.settings.items()))

    @cached_property
    def deck_mask(self) -> int:
        return mask_of(self.deck)

    @cached_property
    def shares(self) -> tuple[tuple[n.Zone, int, int], ...]:
        """Each zone, copy and number of cards dealt to it, in dealing order."""
        shares: list[tuple[n.Zone, int, int]] = []
        for dealt in self.book.dealing.dealt:
            for copy in range(self.book.copies(dealt.zone.spread, self.players)):
                count = specialise(dealt.count(copy), self.settings)
                assert isinstance(count, n.Const)
                shares.append((dealt.zone, copy, max(count.value, 0)))
        return tuple(shares)

    @property
    def cards_needed(self) -> int:
        return sum(count for _, _, count in self.shares) + self.book.dealing.least_left

    @property
    def can_be_dealt(self) -> bool:
        return self.cards_needed <= len(self.deck)

    @property
    def setup(self) -> str:
        """The set-up in words: `3 players, size 4, 52 cards`."""
        parts = [f"{self.players} players"] if self.book.players != (1,) else []
        ranks, suits = self.ranks, len({card.suit for card in self.deck})
        regular = len(self.deck) < len(FULL_DECK) and self.deck == choose_deck(ranks, suits or None)
        deck = f" (ranks {','.join(ranks)} in {suits} suit{'s' * (suits > 1)})" if regular else ""
        return ", ".join([*parts, f"size {self.size}", f"{len(self.deck)} cards{deck}"])

    @property
    def ranks(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(RANKS[card.rank - 1] for card in self.deck))

    def with_readings(self, changes: Mapping[str, str]) -> Variant:
        return replace(self, readings=choose_readings(self.book, {**self.readings, **changes}, as_written=False))

    def check_dealable(self) -> None:
        if not self.can_be_dealt:
            raise InputError(f"{self.book.name} cannot be dealt with {self.setup}: it needs {self.cards_needed} cards")

    def deal_from(self, cards: Sequence[Card]) -> Deal:
        """The deal that a deck in this order gives."""
        self.check_dealable()
        if not set(cards) <= set(FULL_DECK) or not self.cards_needed <= len(set(cards)) == len(cards):
            raise InputError(f"a deal of {self.book.name} takes at least {self.cards_needed} different Cards")
        zones, taken = {}, 0
        for zone, index, count in self.shares:
            zones[label(zone, index)] = tuple(cards[taken : taken + count])
            taken += count
        return Deal({**zones, self.book.dealing.stock.name: tuple(cards[taken:])})

    def fitted_to(self, deal: Deal) -> Variant:
        """This variant with the deck and size of `deal`, which must be one that the game can deal."""
        cards = deal.cards
        if len(set(cards)) < len(cards):
            raise InputError(f"the deal has {next(card for card in cards if cards.count(card) > 1)} twice")
        stock = self.book.dealing.stock.name
        names = [label(zone, index) for zone, index, _ in self.shares]
        if unknown := [name for name in deal.zones if name not in (*names, stock)]:
            raise unknown_name("zone", unknown[0], [*names, stock])
        given = [len(deal.zones.get(name, ())) for name in names]
        if len(deal.zones.get(stock, ())) < self.book.dealing.least_left:
            raise InputError(f"the deal needs at least {self.book.dealing.least_left} card(s) in the {stock}")
        misfits = []
        for size in filter(None, dict.fromkeys([self.size, *given])):
            fitted = replace(self, size=size, deck=tuple(sorted(map(Card, cards))))
            counts = zip(names, given, (count for _, _, count in fitted.shares), strict=True)
            wrong = [f"the {name} has {has} card(s), not {due}" for name, has, due in counts if has != due]
            if not wrong:
                return fitted
            misfits.append((wrong, size))
        wrong, size = min(misfits, key=lambda misfit: len(misfit[0]))
        raise InputError(f"{self.book.name} does not deal like this; at size {size}, {', and '.join(wrong[:3])}")


def choose_readings(book: Rulebook, chosen: Mapping[str, str], as_written: bool) -> dict[str, str]:
    """A reading for every open point: the one chosen, else the standard one, or the text's own if `as_written`."""
    points = {point.name: point for point in book.open_points}
    for name, reading in chosen.items():
        if name not in points:
            raise unknown_name("open point", name, points)
        if reading not in (known := [known.name for known in points[name].readings]):
            raise unknown_name(f"reading of {name}", reading, known)
    return {
        name: chosen.get(name, (point.as_written if as_written else point.readings[0]).name)
        for name, point in points.items()
    }


def choose_deck(ranks: int | Iterable[str] | None, suits: int | None) -> tuple[Card, ...]:
    """The deck of the first so many ranks, or of those named, in the first so many suits."""
    suits = len(SUITS) if suits is None else suits
    if not 1 <= suits <= len(SUITS):
        raise InputError(f"suits must be from 1 to {len(SUITS)}, not {suits}")
    if isinstance(ranks, int):
        if not 1 <= ranks <= len(RANKS):
            raise InputError(f"a count of ranks must be from 1 to {len(RANKS)}, not {ranks}")
        ranks = RANKS[:ranks]
    names = [name.strip().upper().replace("10", "T") for name in (RANKS if ranks is None else ranks)]
    for name in names:
        if name not in list(RANKS):
            raise InputError(f"{name!r} is not a rank; the ranks are {' '.join(RANKS)}")
        if names.count(name) > 1:
            raise InputError(f"the rank {name} is given twice")
    return tuple(card for card in FULL_DECK if RANKS[card.rank - 1] in names and card.suit < suits)
