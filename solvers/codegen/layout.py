"""What code is generated for, and where each part of a state lies in its memory."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import pairwise

from ...models import InputError, State
from ...models.cards import numbers_in
from ...models.interpreter.state import layout_of
from ...models.ir import nodes as n
from ...models.ir.rules import Rulebook, read_by
from ...models.ir.walk import find, fingerprint

# A set of more cards than this takes two words. One word keeps a few bits spare, which its arithmetic counts on.
_MOST_CARDS_IN_A_WORD = 60


def takes_first(move: n.Transfer) -> bool:
    """Whether the statement moves the first card of its source, as `pile.first.move_to(...)` does."""
    card = move.cards.card if isinstance(move.cards, n.Single) else None
    if not isinstance(card, n.First) or card.last:
        return False
    return card.place.zone is move.source.zone and card.place.index is move.source.index


@dataclass(frozen=True, eq=False)
class Target:
    """A rulebook, with the limits that its code may count on. Settings that `book` still mentions are read at run time.

    `piles` has the most cards that each pile can hold. With `order_known`, the stock starts in a given order. With
    `symmetric`, states that differ only in suits get one key. `one_way` is for a search from one deal that never
    unpacks a key, so the key can leave out whatever cannot affect later play: a Golf column only loses cards, so its
    height identifies it. With `counts_cards`, keys keep what `cards-conserved` needs. Code that only
    checks lines `has_keys` false.
    """

    book: Rulebook
    players: int
    cards: int
    piles: Mapping[n.Zone, int]
    order_known: bool = False
    symmetric: bool = False
    one_way: bool = False
    counts_cards: bool = True
    has_keys: bool = True

    def copies(self, item: n.Zone | n.CounterSpec) -> int:
        return self.book.copies(item.spread, self.players)

    @property
    def set_bits(self) -> int:
        """Also the number of bytes in an array that has one for each card."""
        return 64 if self.book.deck.span <= _MOST_CARDS_IN_A_WORD else 128

    @property
    def packs_sets(self) -> bool:
        """Whether a key has a bit for each card in play, and not for each card of the whole deck."""
        return self.cards < min(self.book.deck.span, 64)

    @cached_property
    def unordered(self) -> tuple[n.Zone, ...]:
        """Those whose copies a key need not tell apart. A deal in mid-game remembers its copy, so is left out."""
        dealt_to = {move.target.zone for rule in self.book.rules if rule.derived for move in find(rule, n.Transfer)}
        return tuple(zone for zone in self.book.zones if self.one_way and zone.interchangeable and zone not in dealt_to)

    @cached_property
    def sorted_zones(self) -> tuple[n.Zone, ...]:
        """Those whose copies are sorted in a key."""
        kinds = ("set",) if self.has_links else () if self.book.pruning.key else ("set", "slot")
        return tuple(zone for zone in self.unordered if zone in self.live and zone.kind in kinds)

    @cached_property
    def stacked(self) -> frozenset[n.Zone]:
        """The piles that are kept as `stacked.py` says."""
        piles = (zone for zone in self.book.zones if zone.kind == "pile" and self.one_way)
        return frozenset(zone for zone in piles if not self.only_shortens(zone))

    @cached_property
    def has_links(self) -> bool:
        """Whether a key says what each card lies on: another card, or the bottom of a zone."""
        return not self.book.pruning.key and bool(self.stacked & self.live)

    @cached_property
    def link_codes(self) -> dict[n.Zone, tuple[int, bool]]:
        """The link to each zone, and whether each copy has its own, from there on. They follow the cards' numbers.

        The first is for all cards that no rule reads.
        """
        codes, free = {}, self.book.deck.span + 1
        for zone in self.book.zones:
            is_numbered = zone in self.live and zone.spread != "card" and zone not in self.unordered
            codes[zone] = (free if zone in self.live else self.book.deck.span, is_numbered)
            free += self.copies(zone) if is_numbered else zone in self.live
        return codes

    @property
    def link_bits(self) -> int:
        last = max(
            first + self.copies(zone) * numbered - numbered for zone, (first, numbered) in self.link_codes.items()
        )
        if last > 255:
            raise InputError(f"{self.book.name} has too many zones for the solver")
        return 6 if last < 64 else 8

    @cached_property
    def settings(self) -> tuple[str, ...]:
        return ("players", "size", *(f"reading:{point.name}" for point in self.book.open_points))

    @cached_property
    def live(self) -> frozenset[n.Zone | n.CounterSpec]:
        """The zones and counters that a key keeps: those that some rule or claim reads."""
        book = self.book
        live: frozenset[n.Zone | n.CounterSpec] = frozenset(
            {*read_by((book.rules, book.claims)), book.turn, book.dealing.stock}
        )
        # A card that is put in a full slot loses the one that was there, whether or not any rule reads the slot.
        live |= {zone for zone in book.zones if zone.kind == "slot" and self.counts_cards}
        # The search for the best score reads it, though no rule may.
        live |= {book.score} if book.score and self.one_way else set()
        tops = {table.tops for table in book.tables if live & {table.buried, *table.fields}}
        return live.union(tops).difference([book.over, book.won])

    @cached_property
    def stock_only_shrinks(self) -> bool:
        """Whether the stock's size tells which cards it has."""
        refilled = any(move.target.zone.kind == "stock" for move in find(self.book.rules, n.Transfer))
        return self.order_known and not refilled

    @cached_property
    def fingerprint(self) -> str:
        """The same for two targets only if they get the same code."""
        book, limits = self.book, [getattr(self, field.name) for field in fields(self) if field.name != "book"]
        pieces = (book.zones, book.counters, book.tables, book.dealing.stock, book.top_card)
        solving = (book.pruning, book.dealing, book.score) if self.order_known else ()
        return fingerprint((repr(limits), self.settings, pieces, book.rules, book.claims, book.distance, solving))

    def only_shortens(self, pile: n.Zone) -> bool:
        """Whether no rule does more to a pile than take its first card."""
        rules = self.book.rules
        if any(pile in (swap.first_place.zone, swap.second_place.zone) for swap in find(rules, n.Exchange)):
            return False
        moves = list(find(rules, n.Transfer))
        return all(
            move.target.zone is not pile and (move.source.zone is not pile or takes_first(move)) for move in moves
        )

    def pile_bytes(self, zone: n.Zone) -> int:
        if zone in self.stacked:
            return (self.piles[zone] + 8) & ~7
        return next(size for size in (8, 16, 32, 64, 128) if size >= self.piles[zone])

    @cached_property
    def shape(self) -> "StateLayout":
        return StateLayout(self)


def counter_bytes(counter: n.CounterSpec) -> int:
    return 1 if counter.maximum - counter.minimum < 256 else 4


class StateLayout:
    """Where each part of a state lies, in bytes. States that are equal in the interpreter are equal byte for byte.

    Each copy of a zone has a `mask` of its cards. A pile also has a `listing` of its cards in order, a byte
    each. A zone with a copy for each card, such as the cards under each stack, has one mask for all copies, and its
    listing says which copy each card is in. A byte of a listing holds its number plus 1, or 0. A counter holds its
    value less its minimum, in a byte or four.
    """

    def __init__(self, target: Target) -> None:
        self._target, self.size = target, 0
        book, by_card, self.set_bytes = target.book, target.set_bits, target.set_bits // 8
        self.listing = {
            zone: self._take(by_card if zone.spread == "card" else target.copies(zone) * target.pile_bytes(zone))
            for zone in book.zones
            if zone.spread == "card" or zone.kind == "pile"
        }
        self.mask = {
            zone: self._take(self.set_bytes * (1 if zone.spread == "card" else target.copies(zone)))
            for zone in book.zones
        }
        self.counter = {
            counter: self._take(
                by_card if counter.spread == "card" else target.copies(counter) * counter_bytes(counter)
            )
            for counter in book.counters
        }
        self.order_known = self._take(1)
        self._take(-self.size % 8)
        a_byte_a_card = (book.deck.span + 7) & ~7 if target.stacked else 0
        self.heights, self.holders = self._take(a_byte_a_card), self._take(a_byte_a_card)
        self.links = self._take(a_byte_a_card * target.has_links)

    def _take(self, size: int) -> int:
        self.size += size
        return self.size - size

    @cached_property
    def result_masks(self) -> tuple[bytes, bytes]:
        """Masks of the bytes that tell two positions apart, and of those that tell two endings apart."""
        book = self._target.book
        offsets = [*self.listing.items(), *self.mask.items(), *self.counter.items(), (None, self.order_known)]

        def mask(items: Collection[object]) -> bytes:
            parts = (bytes([255 * (item in items)]) * (end - start) for (item, start), (_, end) in pairwise(offsets))
            return b"".join(parts).ljust(self.size, b"\0")

        return mask({*read_by(book.rules), book.turn, book.score}), mask({book.won, book.score})

    def encode(self, state: State) -> bytes:
        """The interpreter's state as native code has it."""
        target, cells = self._target, layout_of(state.variant.book).cells
        data = bytearray(self.size)

        def write(offset: int, copy: int, size: int, value: int) -> None:
            data[offset + copy * size : offset + (copy + 1) * size] = value.to_bytes(size, "little")

        for zone in target.book.zones:
            masks = [state.masks[cell] for cell in cells[zone][: target.copies(zone)]]
            for copy, mask in enumerate([sum(masks)] if zone.spread == "card" else masks):
                write(self.mask[zone], copy, self.set_bytes, mask)
            for copy, mask in enumerate(masks):
                if zone.spread == "card":
                    for card in numbers_in(mask):
                        data[self.listing[zone] + card] = copy + 1
                elif zone in target.stacked:
                    for height, card in enumerate(reversed(state.orders[cells[zone][copy]]), 1):
                        data[self.listing[zone] + copy * target.pile_bytes(zone) + height] = card + 1
                        data[self.heights + card], data[self.holders + card] = height, copy
                elif zone.kind == "pile":
                    for depth, card in enumerate(state.orders[cells[zone][copy]]):
                        data[self.listing[zone] + copy * target.pile_bytes(zone) + depth] = card + 1
        for counter, offset in self.counter.items():
            for copy in range(target.copies(counter)):
                write(offset, copy, counter_bytes(counter), state.counters[cells[counter][copy]] - counter.minimum)
        data[self.order_known] = state.order_known
        for card, link in _links(target, state) if target.has_links else ():
            data[self.links + card] = link
        return bytes(data)


def _links(target: Target, state: State) -> Iterator[tuple[int, int]]:
    for zone, cells in layout_of(state.variant.book).cells.items():
        for copy, cell in enumerate(cells[: target.copies(zone)]) if isinstance(zone, n.Zone) else ():
            assert isinstance(zone, n.Zone)
            first, is_numbered = target.link_codes[zone]
            yield from ((card, first + copy * is_numbered) for card in numbers_in(state.masks[cell]))
            if zone in target.stacked & target.live:
                yield from pairwise(state.orders[cell])
