"""The symbolic store: a term for each zone's members and size, and for each counter."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise
from typing import Literal, TypeAlias

from ....models import Variant
from ....models.ir import nodes as n
from ....models.ir.walk import expressions
from . import binders
from . import terms as t
from .card_functions import Weight, weights_of
from .terms import Symbol, Term

_each_card = cache(binders.any_card)

# The parts of a store. A zone has, for each card, whether it `holds` it and in which `copy` (whose hand, say); the
# `size` of each copy; their `total`; and, if it is a slot, its `card`. A counter has a `value`. Each card has a
# `depth`, and the first card of a pile is the one of least depth. `seats` lists the players.
# A proof also keeps each `Weight` of the deck, and of each copy of a zone that `is_weighed`, with their total.
Aspect: TypeAlias = Literal["holds", "copy", "size", "total", "card", "value", "depth", "seats"]
Key: TypeAlias = tuple[n.Zone | n.CounterSpec | None, Aspect | Weight | tuple[Weight, Literal["total"]]]


@dataclass(frozen=True)
class Cells:
    """A symbolic array, such as the size of each player's hand. An index that is not among `indexes` gives 0.

    An array over all cards is instead a single term in a variable, which a lookup replaces by the card.
    """

    indexes: tuple[Term, ...]
    terms: tuple[Term, ...]

    @classmethod
    def one(cls, term: Term) -> Cells:
        return cls((t.ZERO,), (term,))

    @classmethod
    def for_cards(cls, term_at: Callable[[Term], Term], span: int) -> Cells:
        return cls((_each_card(span),), (term_at(_each_card(span)),))

    def __getitem__(self, index: Term) -> Term:
        if self.indexes[0].op == "variable":
            return binders.substitute(self.terms[0], self.indexes[0], index)
        found = t.ZERO
        for position, term in zip(self.indexes, self.terms, strict=True):
            found = t.ite(t.equal(index, position), term, found)
        return found

    def changed(self, change: Callable[[Term, Term], Term]) -> Cells:
        """A new array, with `change(index, term)` in place of each term."""
        return Cells(self.indexes, tuple(map(change, self.indexes, self.terms)))

    def merged(self, condition: Term, otherwise: Cells) -> Cells:
        pairs = zip(self.terms, otherwise.terms, strict=True)
        return Cells(self.indexes, tuple(t.ite(condition, one, other) for one, other in pairs))


StateTerms: TypeAlias = Mapping[Key, Cells]


def merged(condition: Term, then: StateTerms, otherwise: StateTerms) -> dict[Key, Cells]:
    return {key: one if one is otherwise[key] else one.merged(condition, otherwise[key]) for key, one in then.items()}


def lies_in(store: StateTerms, zone: n.Zone, index: Term | None, card: Term) -> Term:
    held = store[zone, "holds"][card]
    return held if index is None else t.all_of(held, t.equal(store[zone, "copy"][card], index))


def is_weighed(zone: n.Zone) -> bool:
    return zone.kind != "slot" and zone.spread != "card"


def conserved(store: StateTerms, variant: Variant) -> Term:
    """Whether each card is somewhere. None can be in two places, since a step takes a card out before putting it in."""

    def is_lost(card: Term) -> Term:
        places = [lies_in(store, zone, None, card) for zone in variant.book.zones]
        return t.all_of(t.among(variant.deck, card), t.negate(t.any_of(*places)))

    return t.negate(binders.some_card(is_lost, variant.book.deck.span))


class Unknowns:
    """A store of fresh unknowns, which stands for any state at all or, if `dealt`, for any deal.

    `facts` are true of it. `exact_facts` add that each size counts its zone's cards, which is costly to reason about.
    """

    def __init__(self, variant: Variant, *, dealt: bool) -> None:
        self._variant, self._dealt, book = variant, dealt, variant.book
        self._span = book.deck.span
        self.zone_of, self.depth_of = Symbol(-1, len(book.zones), name="zone of"), Symbol(0, self._span, name="depth")
        self.store: dict[Key, Cells] = {(None, "depth"): Cells.for_cards(self.depth_of, self._span)}
        # Players are numbered from the one whose turn it is, so the solver need not split cases on whose turn that is.
        first, places = t.unknown(0, 0 if dealt else variant.players - 1), range(variant.players)
        self._seats = tuple(t.number(k) if first is t.ZERO else t.seat(first, k) for k in places)
        self.store[None, "seats"] = Cells(self._seats, self._seats)
        self.facts: list[Term] = []
        self.exact_facts: list[Term] = []
        for zone in book.zones:
            self._add_zone(zone)
        if dealt:
            self._add_stock()
            self._add_given()
        for counter in book.counters:
            most = variant.players - 1 if counter.holds == "player" else counter.maximum
            low, high = (counter.initial, counter.initial) if dealt else (counter.minimum, most)
            self.store[counter, "value"] = self._cells(counter.name, counter.spread, low, high)
        self.store[book.turn, "value"] = Cells.one(self._seats[0])

    def add_weights(self) -> None:
        """Gives each zone the total of its cards' weights, which moves of cards then keep, as they do its size."""
        for weight in dict.fromkeys(weights_of(self._variant).values()):
            self.store[None, weight] = Cells.one(t.number(sum(weight.values)))
            lightest, heaviest = t.number(min(weight.values)), t.number(max(weight.values))
            for zone in filter(is_weighed, self._variant.book.zones):
                cells = self._cells(f"points in {zone.name}", zone.spread, weight.least, weight.most)
                self.store[zone, weight], self.store[zone, (weight, "total")] = cells, Cells.one(t.add(*cells.terms))
                for total, size in zip(cells.terms, self.store[zone, "size"].terms, strict=True):
                    self.facts.append(t.between(t.times(lightest, size), total, t.times(heaviest, size)))

    def _cells(self, name: str, spread: n.Spread, low: int, high: int, *, of_cards: bool = False) -> Cells:
        def unknown(*args: Term) -> Term:
            return Symbol(low, high, of_cards, name)(*args) if low < high else t.number(low)

        if spread == "card":
            return Cells.for_cards(unknown, self._span)
        indexes = self._seats if spread == "player" else tuple(map(t.number, range(spread)))
        return Cells(indexes, tuple(unknown() for _ in indexes))

    def _copies(self, spread: n.Spread) -> int:
        return self._variant.book.copies(spread, self._variant.players)

    def _add_zone(self, zone: n.Zone) -> None:
        variant, store = self._variant, self.store
        shares = [count for dealt, _, count in variant.shares if dealt is zone] or [0]
        room = 1 if zone.kind == "slot" else len(variant.deck)
        least, most = (min(shares), max(shares)) if self._dealt else (0, room)
        last_copy = self._copies(zone.spread) - 1 if most else 0
        code = t.number(variant.book.zones.index(zone))
        store[zone, "holds"] = Cells.for_cards(
            lambda card: t.all_of(t.truth(most > 0), t.among(variant.deck, card), t.equal(self.zone_of(card), code)),
            self._span,
        )
        store[zone, "copy"] = self._cells(f"copy of {zone.name}", "card", 0, last_copy, of_cards=zone.spread == "card")
        store[zone, "size"] = self._cells(f"size of {zone.name}", zone.spread, least, most)
        if self._dealt and least < most:
            store[zone, "size"] = Cells(store[zone, "size"].indexes, tuple(map(t.number, shares)))
        if zone.kind == "slot":
            self._add_slot(zone, least, most)
        total = t.unknown(0, most) if zone.spread == "card" else t.add(*store[zone, "size"].terms)
        store[zone, "total"] = Cells.one(total)
        if most:
            self._tie_sizes(zone)

    def _add_slot(self, zone: n.Zone, least: int, most: int) -> None:
        store = self.store
        highest = self._span - 1 if most else -1
        cards = store[zone, "card"] = self._cells(zone.name, zone.spread, least - 1, highest, of_cards=True)
        filled = [t.at_most(t.ZERO, card) if least < most else t.truth(most > 0) for card in cards.terms]
        for index, card, is_filled in zip(cards.indexes, cards.terms, filled, strict=True):
            self.facts.append(t.implies(is_filled, lies_in(store, zone, index, card)))
        store[zone, "size"] = Cells(cards.indexes, tuple(map(t.indicator, filled)))
        store[zone, "holds"] = store[zone, "holds"].changed(
            lambda card, held: t.all_of(held, t.equal(cards[store[zone, "copy"][card]], card))
        )

    def _add_stock(self) -> None:
        variant, store = self._variant, self.store
        stock, left = variant.book.dealing.stock, len(variant.deck) - sum(count for _, _, count in variant.shares)
        others = [zone for zone in variant.book.zones if zone is not stock]
        store[stock, "holds"] = Cells.for_cards(
            lambda card: t.all_of(t.among(variant.deck, card), *(t.negate(store[z, "holds"][card]) for z in others)),
            self._span,
        )
        store[stock, "size"] = store[stock, "total"] = Cells.one(t.number(left))

    def _add_given(self) -> None:
        for dealt in self._variant.book.dealing.dealt:
            for copy, numbers in enumerate(dealt.given):
                cards = list(map(t.number, numbers[::-1] if dealt.zone.bottom_first else numbers))
                self.facts += [lies_in(self.store, dealt.zone, t.number(copy), card) for card in cards]
                if dealt.zone.kind == "pile":
                    self.facts += [t.less(self.depth_of(one), self.depth_of(other)) for one, other in pairwise(cards)]

    def _tie_sizes(self, zone: n.Zone) -> None:
        def counted(index: Term | None) -> Term:
            return binders.count(lambda card: lies_in(self.store, zone, index, card), self._span)

        for index in map(t.number, range(self._copies(zone.spread))):
            self.exact_facts.append(t.equal(self.store[zone, "size"][index], counted(index)))
        if zone.spread == "card":
            self.exact_facts.append(t.equal(self.store[zone, "total"][t.ZERO], counted(None)))
        if zone.kind == "pile" and any(isinstance(node, n.Depth | n.At) for node in expressions(self._variant.book)):
            for one, other in combinations(map(t.number, self._variant.deck), 2):
                together = (
                    lies_in(self.store, zone, None, one),
                    lies_in(self.store, zone, self.store[zone, "copy"][one], other),
                )
                self.exact_facts.append(
                    t.negate(t.all_of(*together, t.equal(self.depth_of(one), self.depth_of(other))))
                )
