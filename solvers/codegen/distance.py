"""The distance that a search for a win derives, where the rules declare none.

It is a weighted sum of features of the layout. Each search has its own weights, in `env.weights`.
"""

from functools import reduce
from operator import add, or_

from ...models.cards import mask_of
from ...models.ir import nodes as n
from ...models.ir.shortfall import shortfall_of
from ...models.ir.walk import find
from ..native.emitter import Val
from . import env as e
from .expressions import Scope
from .layout import Target
from .stacked import StackedState


def _unfinished_zones(target: Target) -> list[n.Zone]:
    """Those that cards still have to leave."""
    shortfall, moves = shortfall_of(target.book), list(find(target.book.rules, n.Transfer))
    done = shortfall.zones if shortfall and shortfall.filled else frozenset()
    return [zone for zone in target.book.zones if zone not in done and any(move.source.zone is zone for move in moves)]


def cards_missing(scope: Scope) -> Val:
    target = scope.state.target
    if shortfall := shortfall_of(target.book):
        return scope.value(shortfall.missing)
    return _cards_in(_unfinished_zones(target), scope).count


def _cards_in(zones: list[n.Zone], scope: Scope) -> Val:
    return reduce(or_, (scope.state.contents(zone, None) for zone in zones), scope.sets.empty)


def derived_distance(scope: Scope) -> Val:
    state, book = scope.state, scope.state.target.book
    unfinished, filled = _unfinished_zones(state.target), {move.target.zone for move in find(book.rules, n.Transfer)}
    cells = [zone for zone in unfinished if zone.kind in ("set", "slot") and zone in filled]
    columns = [zone for zone in unfinished if zone in state.target.stacked and zone.spread != 1]
    features = {e.CARDS_MISSING: cards_missing(scope), e.IN_CELLS: _cards_in(cells, scope).count}
    if book.face_down:
        features[e.FACE_DOWN] = state.cards_with(book.face_down, 1).count
    if columns and "rank" in book.deck.attribute_names:
        assert isinstance(state, StackedState)
        features |= _order_of(columns, state)
        features[e.COVERING] = _covering(columns, _cards_in(unfinished, scope), state)
    return reduce(add, (scope.env.weights[feature].get() * value for feature, value in features.items()))


def _rank(card: Val, target: Target) -> Val:
    if target.book.deck.is_usual:
        return card >> 2
    return card.code.constants([rank or 0 for rank in target.book.deck.ranks_and_suits["rank"]], 64)[card].get()


def _order_of(columns: list[n.Zone], state: StackedState) -> dict[int, Val]:
    code = state.code
    counts = {feature: code.local(0) for feature in (e.ON_LOWER, e.OUT_OF_RUN, e.COLUMNS_IN_USE)}
    for zone in columns:
        with code.counting(0, state.target.copies(zone) - 1) as (copy, _):
            size = state.mask(zone, copy).get().count
            counts[e.COLUMNS_IN_USE].add(size.min(1))
            bottom = _rank(state.card_at(zone, copy, size.min(1)).max(0), state.target)
            lowest, below = code.local(bottom), code.local(bottom)
            with code.counting(2, size) as (height, _):
                rank = _rank(state.card_at(zone, copy, height), state.target)
                counts[e.ON_LOWER].add((rank > lowest.get()).sized(64))
                counts[e.OUT_OF_RUN].add(below.get().ne(rank + 1).sized(64))
                lowest.set(lowest.get().min(rank))
                below.set(rank)
    return {feature: count.get() for feature, count in counts.items()}


def _covering(columns: list[n.Zone], unfinished: Val, state: StackedState) -> Val:
    """How many cards lie on the lowest card that is left of each suit."""
    deck, total = state.target.book.deck, state.code.word(0)
    suits = deck.ranks_and_suits["suit"]
    for suit in deck.suits_of(deck.cards)[:4]:
        left = unfinished & state.sets.of(mask_of(card for card in deck.cards if suits[card] == suit))
        card = left.eq(0).select(0, left.lowest)
        for zone in columns:
            there = (state.contents(zone, None) & left & state.sets.bit(card)).ne(0)
            size = state.mask(zone, there.select(state.copy_of(card), 0)).get().count
            total += there.select(size - state.height_of(card), 0)
    return total
