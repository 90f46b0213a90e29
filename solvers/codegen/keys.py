"""The layout of a key: which of its bits hold which part of a state."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from ...models.ir import nodes as n
from ...models.ir.ranges import interval
from .layout import Target


@dataclass(frozen=True)
class KeyField:
    """Some bits of a key. What does not fit in one field is split into numbered parts.

    A part is 64 bits of a `set`, of `flags` or of all the cards' `links`, eight cards of a `pile`, or one card
    (`by card`). A `declared` field has the value with the index `copy` in the rules' own key.
    """

    kind: Literal[
        "set", "slot", "pile", "size", "known", "counter", "by card", "flags", "rank", "links", "declared", "mark"
    ]
    item: n.Zone | n.CounterSpec
    bits: int
    copy: int = 0
    part: int = 0


def card_bits(target: Target) -> int:
    return 6 if target.set_bits == 64 else 8


def _fields(target: Target, item: n.Zone | n.CounterSpec) -> Iterator[KeyField]:
    copies = range(target.copies(item))
    bits = (item.maximum - item.minimum).bit_length() if isinstance(item, n.CounterSpec) else card_bits(target)
    if isinstance(item, n.CounterSpec) and item.spread == "card" and target.one_way and bits == 1:
        yield from _in_words(KeyField("flags", item, target.book.deck.span))
    elif item.spread == "card":
        yield from (KeyField("by card", item, bits, part=card) for card in range(target.cards))
    elif isinstance(item, n.CounterSpec):
        yield from (KeyField("counter", item, bits, copy) for copy in copies)
    elif target.has_links and item not in target.sorted_zones:
        return
    elif item.kind == "slot" and target.one_way and target.book.ignores_suits:
        yield from (KeyField("rank", item, 4, copy) for copy in copies)
    elif item.kind == "pile" and target.one_way and target.only_shortens(item):
        yield from (KeyField("size", item, target.piles[item].bit_length(), copy) for copy in copies)
    elif item.kind == "slot":
        yield from (KeyField("slot", item, bits, copy) for copy in copies)
    elif item.kind == "pile":
        for copy in copies:
            for first in range(0, target.piles[item], 8):
                yield KeyField("pile", item, bits * min(8, target.piles[item] - first), copy, first // 8)
    elif item.kind == "stock" and target.stock_only_shrinks:
        yield KeyField("size", item, target.cards.bit_length())
    else:
        width = target.cards if target.packs_sets else target.book.deck.span
        for first in range(0, width, 64):
            yield from (KeyField("set", item, min(width - first, 64), copy, first // 64) for copy in copies)
        if item.kind == "stock" and target.order_known:
            yield KeyField("known", item, 1)


def _in_words(whole: KeyField) -> Iterator[KeyField]:
    return (replace(whole, bits=min(whole.bits - first, 64), part=first // 64) for first in range(0, whole.bits, 64))


def _all_fields(target: Target) -> Iterator[KeyField]:
    book = target.book
    if target.one_way and book.pruning.key:
        for index, (value, sort) in enumerate(book.pruning.key.values):
            bits = (interval(value).high - interval(value).low).bit_length() if sort == "number" else 1
            yield from _in_words(KeyField("declared", book.turn, book.deck.span if sort == "cards" else bits, index))
        return
    if target.has_links:
        yield from _in_words(KeyField("links", book.turn, book.deck.span * target.link_bits))
    items: list[n.Zone | n.CounterSpec] = [*book.zones, *book.counters]
    yield from (field for item in items if item in target.live for field in _fields(target, item) if field.bits)


@lru_cache(maxsize=64)
def fields_of(target: Target) -> list[list[KeyField]]:
    """The fields of each word of a key."""
    # One bit that is always set lets depth-first search tell a key from an empty entry of its cache.
    words = [[KeyField("mark", target.book.turn, 1)] if target.one_way else []]
    room = [64 - target.one_way]
    for field in sorted(_all_fields(target), key=lambda field: -field.bits):
        index = next((index for index, free in enumerate(room) if free >= field.bits), len(room))
        if index == len(room):
            words.append([])
            room.append(64)
        words[index].append(field)
        room[index] -= field.bits
    return words
