"""A game with its readings, players, size and deck all chosen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from .cards import Card, mask_of
from .deal import Deal
from .deck import DeckSpec
from .errors import InputError, unknown_name
from .ir import nodes as n
from .ir.build import specialise
from .ir.rules import Dealt, Rulebook
from .ir.walk import without
from .numbering import shuffled

_MOST_CARDS_NAMED = 16


def label(zone: n.Zone | n.CounterSpec, index: int) -> str:
    """What deals and reports call one copy: `stock`, `hand 2`."""
    if zone.spread == "card":
        return f"{zone.name} {zone.deck.numbered_copy(index)}"
    return zone.name if zone.spread == 1 else f"{zone.name} {index + 1}"


@lru_cache(maxsize=512)
def specialised(book: Rulebook, settings: tuple[tuple[str, int], ...]) -> Rulebook:
    return specialise(book, dict(settings), _without_settings(book))


@lru_cache(maxsize=16)
def _without_settings(book: Rulebook) -> dict[int, object]:
    return without(book, n.Setting)


@dataclass(frozen=True, eq=False)
class Variant:
    """What `Game.variant` gives: everything about a play except the order of the cards."""

    book: Rulebook = field(repr=False)
    readings: Mapping[str, str]
    players: int
    size: int
    deck: tuple[Card, ...]

    def __repr__(self) -> str:
        readings = (f"{point}={reading}" for point, reading in self.changed_readings.items())
        return f"<Variant {', '.join([self.book.name, self.setup, *readings])}>"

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
    def under_readings(self) -> Rulebook:
        """Likewise, but for any players and size."""
        return specialised(self.book, tuple(each for each in self.settings.items() if each[0].startswith("reading:")))

    @cached_property
    def deck_mask(self) -> int:
        return mask_of(self.deck)

    @cached_property
    def shares(self) -> tuple[tuple[n.Zone, int, int], ...]:
        """Each zone, copy and number of cards dealt to it, in dealing order."""
        shares: list[tuple[n.Zone, int, int]] = []
        for dealt in self.book.dealing.dealt:
            copies = self.book.copies(dealt.zone.spread, self.players)
            rest = len(self.deck) - sum(count for _, _, count in shares) - self.book.dealing.least_left
            for copy in range(copies):
                # A share of the rest is rounded up for the first copies, as when cards are dealt round the table.
                count = (
                    specialise(dealt.count(copy), self.settings)
                    if dealt.counts
                    else n.Const(-((copy - rest) // copies))
                )
                assert isinstance(count, n.Const)
                shares.append((dealt.zone, copy, max(count.value, 0)))
        return tuple(shares)

    @property
    def cards_needed(self) -> int:
        return sum(count for _, _, count in self.shares) + self.book.dealing.least_left

    @property
    def can_be_dealt(self) -> bool:
        return self.cards_needed <= len(self.deck) and self.book.dealing.given.issubset(self.deck)

    @property
    def setup(self) -> str:
        """The set-up in words: `3 players, size 4, 52 cards`."""
        parts = [f"{self.players} players"] if self.book.players != (1,) else []
        whole, deck = self.book.deck, ""
        if self.deck != whole.cards and self.is_ranks_by_suits and self.ranks and self.suits:
            deck = f" (ranks {','.join(self.ranks)} in {self.suits} suit{'s' * (self.suits > 1)})"
        elif self.deck != whole.cards and not whole.is_usual and len(self.deck) <= _MOST_CARDS_NAMED:
            deck = f" ({' '.join(map(str, self.deck))})"
        return ", ".join([*parts, f"size {self.size}", f"{len(self.deck)} cards{deck}"])

    @property
    def ranks(self) -> tuple[str, ...]:
        return self.book.deck.ranks_of(self.deck)

    @property
    def suits(self) -> int:
        return len(self.book.deck.suits_of(self.deck))

    @property
    def is_ranks_by_suits(self) -> bool:
        """Whether its `ranks` and its number of `suits` tell which cards it has."""
        whole = self.book.deck
        return set(self.deck) <= set(whole.cards) and self.deck == choose_deck(
            whole, self.ranks or None, self.suits or None
        )

    def side_of(self, seat: int) -> tuple[int, ...]:
        """A seat's team, or itself alone. Seats are from 0."""
        return next((team for team in self.book.teams if seat in team), (seat,))

    def is_win_for(self, player: int, winners: Sequence[int]) -> bool:
        """Whether that player is among the winners, and no opponent is. Players are from 1."""
        return player in winners and all(winner - 1 in self.side_of(player - 1) for winner in winners)

    def with_readings(self, changes: Mapping[str, str]) -> Variant:
        return replace(self, readings=choose_readings(self.book, {**self.readings, **changes}, as_written=False))

    def check_dealable(self) -> None:
        if lacking := sorted(self.book.dealing.given.difference(self.deck)):
            name = self.book.deck.by_number[lacking[0]]
            raise InputError(f"{self.book.name} cannot be dealt with {self.setup}: it needs the {name}")
        if not self.can_be_dealt:
            raise InputError(f"{self.book.name} cannot be dealt with {self.setup}: it needs {self.cards_needed} cards")

    def deal_from(self, cards: Sequence[Card]) -> Deal:
        """The deal that a deck in this order gives. Cards that the rules deal by name are taken out of it first."""
        self.check_dealable()
        if not set(cards) <= set(self.book.deck.by_number) or not self.cards_needed <= len(set(cards)) == len(cards):
            raise InputError(f"a deal of {self.book.name} takes at least {self.cards_needed} different Cards")
        left = iter([card for card in cards if card not in self.book.dealing.given])
        zones: dict[str, tuple[Card, ...]] = {}
        for dealt in self.book.dealing.dealt:
            hands: list[list[Card]] = [[] for zone, _, _ in self.shares if zone is dealt.zone]
            for copy, position in self._turns(dealt):
                hands[copy].append(self.book.deck.by_number[dealt.given[copy][position] if dealt.given else next(left)])
            zones |= {label(dealt.zone, copy): tuple(hand) for copy, hand in enumerate(hands)}
        return Deal({**zones, self.book.dealing.stock.name: tuple(left)})

    def _turns(self, dealt: Dealt) -> list[tuple[int, int]]:
        """For each card that a zone is dealt, in order: the copy that gets it, and how many that copy had before."""
        turns = [(copy, k) for zone, copy, count in self.shares if zone is dealt.zone for k in range(count)]
        turns = sorted(turns, key=lambda turn: turn[1]) if dealt.in_rounds else turns
        listed = [(copy, dealt.order[:position].count(copy)) for position, copy in enumerate(dealt.order)]
        return list(dict.fromkeys([*(turn for turn in listed if turn in turns), *turns]))

    def fitted_to(self, deal: Deal) -> Variant:
        """This variant with the deck and size of `deal`, which must be one that the game can deal."""
        cards, whole = deal.cards, self.book.deck
        if foreign := [card for card in cards if card not in whole.cards or _is_of_another_deck(card, whole)]:
            raise InputError(f"the deck of {self.book.name} has no {foreign[0]}")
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
            fitted = replace(self, size=size, deck=tuple(whole.by_number[card] for card in sorted(cards)))
            counts = zip(names, given, (count for _, _, count in fitted.shares), strict=True)
            wrong = [f"the {name} has {has} card(s), not {due}" for name, has, due in counts if has != due]
            if not (wrong := wrong or self._not_as_given(deal)):
                return fitted
            misfits.append((wrong, size))
        wrong, size = min(misfits, key=lambda misfit: len(misfit[0]))
        raise InputError(f"{self.book.name} does not deal like this; at size {size}, {', and '.join(wrong[:3])}")

    def can_deal(self, deal: Deal) -> bool:
        """For a deal with the right number of cards in each zone."""
        return not self._not_as_given(deal)

    def _not_as_given(self, deal: Deal) -> list[str]:
        whole, wrong = self.book.deck, []
        for dealt in self.book.dealing.dealt:
            for copy, cards in enumerate(dealt.given):
                name, due = label(dealt.zone, copy), [str(whole.by_number[card]) for card in cards]
                has = [str(whole.by_number[card]) for card in deal.zones.get(name, ())]
                if has != due if dealt.zone.kind == "pile" else sorted(has) != sorted(due):
                    wrong.append(f"the {name} is always {' '.join(due)}")
        return wrong


def numbered_order(variant: Variant, number: int) -> list[Card]:
    """The cards in play, in the order of that numbered deal."""
    cards, in_play = shuffled(number, variant.book.deck.by_number, variant.book.dealing.numbering), variant.deck_mask
    return [card for card in cards if in_play >> card & 1]


def _is_of_another_deck(card: int, deck: DeckSpec) -> bool:
    return isinstance(card, Card) and str(card) != str(deck.by_number[card])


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


def choose_deck(deck: DeckSpec, ranks: int | Iterable[str] | None, suits: int | None) -> tuple[Card, ...]:
    """The cards of the first so many ranks, or of those named, in the first so many suits.

    A card that has no rank or no suit, such as a joker, stays in.
    """
    all_ranks, all_suits = deck.values_among("rank", deck.cards), deck.suits_of(deck.cards)
    for what, given, known in ("suits", suits, all_suits), ("ranks", ranks, all_ranks):
        if given is not None and not known:
            raise InputError(f"the cards of this game have no {what}")
    if suits is not None and not 1 <= suits <= len(all_suits):
        raise InputError(f"suits must be from 1 to {len(all_suits)}, not {suits}")
    if isinstance(ranks, int) and not 1 <= ranks <= len(all_ranks):
        raise InputError(f"a count of ranks must be from 1 to {len(all_ranks)}, not {ranks}")
    kept_ranks = all_ranks[:ranks] if ranks is None or isinstance(ranks, int) else _named_ranks(deck, ranks)
    rank_of, suit_of = deck.ranks_and_suits["rank"], deck.ranks_and_suits["suit"]
    kept = (None, *kept_ranks), (None, *all_suits[:suits])
    return tuple(card for card in deck.cards if rank_of[card] in kept[0] and suit_of[card] in kept[1])


def _named_ranks(deck: DeckSpec, given: Iterable[str]) -> list[int]:
    known = {deck.rank_name(rank): rank for rank in deck.values_among("rank", deck.cards)}
    names = [name.strip().upper() for name in given]
    names = ["T" if name == "10" and name not in known else name for name in names]
    for name in names:
        if name not in known:
            raise InputError(f"{name!r} is not a rank; the ranks are {' '.join(known)}")
        if names.count(name) > 1:
            raise InputError(f"the rank {name} is given twice")
    return [known[name] for name in names]
