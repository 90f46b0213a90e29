"""What to compile a game for: code that many set-ups share, or faster code for one."""

from dataclasses import replace
from functools import lru_cache

from ...models import State, Variant
from ...models.ir import nodes as n
from ...models.ir.rules import Rulebook
from ...models.ir.walk import find
from .layout import Target

SMALL_DECK = 16


@lru_cache(maxsize=64)
def general_target(book: Rulebook) -> Target:
    """Code for any readings, players, size and deck, so that a game is compiled only once."""
    cards = book.deck.span
    return Target(book, max(book.players), cards, {zone: cards for zone in book.zones if zone.kind == "pile"})


@lru_cache(maxsize=64)
def small_target(book: Rulebook, players: int) -> Target:
    """Code for any readings and size, and any deck of up to `SMALL_DECK` cards."""
    cards = min(SMALL_DECK, book.deck.span)
    piles = {zone: cards for zone in book.zones if zone.kind == "pile"}
    return Target(book, players, cards, piles, symmetric=book.ignores_suits)


def most_dealt(variant: Variant) -> dict[n.Zone, int]:
    """The most cards that any copy of each zone is dealt."""
    return {zone: count for zone, _, count in sorted(variant.shares, key=lambda share: share[2])}


def pile_sizes(book: Rulebook, cards: int, at_first: dict[n.Zone, int]) -> dict[n.Zone, int]:
    """The most cards that each pile can hold. One that the game's own rules never add to keeps its first size."""
    grown = {move.target.zone for move in find(book.rules[book.dealing_rules :], n.Transfer)}
    return {zone: cards if zone in grown else at_first.get(zone, 0) for zone in book.zones if zone.kind == "pile"}


def exact_target(first: State, *, judging: bool, symmetric: bool = False) -> Target:
    """Code for only what can follow one state. It is faster, and has shorter keys."""
    variant = first.variant
    limits = (variant.players, len(variant.deck), tuple(most_dealt(variant).items()), first.order_known)
    return _exact_target(variant.specialised, *limits, judging, symmetric)


@lru_cache(maxsize=64)
def _exact_target(
    book: Rulebook,
    players: int,
    cards: int,
    dealt: tuple[tuple[n.Zone, int], ...],
    order_known: bool,
    judging: bool,
    symmetric: bool,
) -> Target:
    book = book if judging else replace(book, claims=())
    piles = pile_sizes(book, cards, dict(dealt))
    return Target(book, players, cards, piles, order_known, symmetric, counts_cards=judging)
