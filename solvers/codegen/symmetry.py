"""Symmetry reduction: renames the suits of each rank, so that states which differ only in suits get one key.

The first seven met, zone by zone, becomes the seven of clubs, the second the seven of diamonds, and so on. Any such
renaming is safe where no rule or claim reads a suit. It needs a deck with the first so many suits of each rank, and a
stock in no known order. The interchangeable copies of a zone are sorted, to the same end.
"""

from ...models.ir import nodes as n
from ...models.ir.rules import TableSpec
from ..native.emitter import Function, Val
from .zones import NativeState

_EACH_RANK = (1 << 52) // 15
_ODD = 0x2545F4914F6CDD1D


def _rank_counts(cards: Val) -> Val:
    """How many cards there are of each rank, in four bits for each."""
    pairs = cards - (cards >> 1 & 5 * _EACH_RANK)
    return (pairs & 3 * _EACH_RANK) + (pairs >> 2 & 3 * _EACH_RANK)


def _first_suits(counts: Val) -> Val:
    """The inverse of `_rank_counts` that takes the first suits: two sevens are the club and the diamond."""
    cards = counts.code.word(0)
    for suit in range(4):
        cards |= ((counts + (7 - suit) * _EACH_RANK) >> 3 & _EACH_RANK) << suit
    return cards


class _Renamer:
    def __init__(self, code: Function) -> None:
        self._given = code.local(0)

    def __call__(self, cards: Val) -> Val:
        before = self._given.get()
        self._given.set(before + _rank_counts(cards))
        return _first_suits(self._given.get()) ^ _first_suits(before)


def rename_suits(old: NativeState, new: NativeState) -> None:
    target, code, rename = old.target, old.code, _Renamer(old.code)
    new.memory.copy_from(old.memory, target.shape.size)
    on_tables = [zone for table in target.book.tables for zone in (table.tops, table.buried)]
    for zone in target.book.zones:
        if zone in target.live and zone not in on_tables:
            for copy in range(target.copies(zone)):
                if zone.kind == "pile":
                    _rename_pile(zone, copy, new, rename)
                else:
                    new.mask(zone, copy).set(rename(old.mask(zone, copy).get()))
    if top := target.book.top_card:
        card = old.counter(top).get().sized(64) - 1
        alike = new.mask(target.book.dealing.stock).get() & code.word(15) << (card & 60)
        new.counter(top).set((card < 0).select(0, alike.lowest + 1).sized(8))
    for table in target.book.tables:
        for zone in table.tops, table.buried:
            new.mask(zone).set(0)
        new.owners(table.buried).set(0)
        for field in table.fields:
            new.assign(field, None, code.word(field.initial))
        _rename_table(table, old, new, rename)


def sort_copies(old: NativeState, new: NativeState) -> None:
    """An insertion sort by each copy's set of cards. No two share a card, so only empty ones tie."""
    target, code = old.target, old.code
    new.memory.copy_from(old.memory, target.shape.size)
    for zone in target.sorted_zones:
        with code.counting(1, target.copies(zone) - 1) as (last, _), code.counting(0, last - 1) as (back, sinking):
            later, earlier = last - back, last - back - 1
            sinking.stop_if(new.mask(zone, earlier).get() <= new.mask(zone, later).get())
            one, other = new.mask(zone, earlier).get(), new.mask(zone, later).get()
            new.mask(zone, earlier).set(other)
            new.mask(zone, later).set(one)


def _rename_pile(zone: n.Zone, copy: int, state: NativeState, rename: _Renamer) -> None:
    """Only the order is renamed: it is all that a key keeps of a pile."""
    first = state.target.shape.listing[zone] + copy * state.target.pile_bytes(zone)
    with state.code.counting(first, state.mask(zone, copy).get().count + (first - 1)) as (offset, _):
        cell = state.memory.at(offset, 8)
        cell.set((rename(cell.get().sized(64).bit >> 1).lowest + 1).sized(8))


def _rename_table(table: TableSpec, old: NativeState, new: NativeState, rename: _Renamer) -> None:
    """Stacks take their suits in an order that depends only on their ranks and fields."""
    code, order = old.code, old.code.scratch(8 * 52)
    left = code.local(old.mask(table.tops).get())
    with code.each_bit(left.get()) as (top, _):
        digest = _rank_counts(old.contents(table.buried, top)) << 4 | top >> 2
        for field in table.fields:
            digest = digest * _ODD + old.counter(field, top).get().sized(64)
        order[top].set(digest)
    with code.loop() as loop:
        loop.stop_if(left.get().eq(0))
        first = code.local(left.get().lowest)
        with code.each_bit(left.get()) as (top, _):
            first.set((order[top].get() < order[first.get()].get()).select(top, first.get()))
        top = first.get()
        left.set(left.get() ^ top.bit)
        renamed = rename(top.bit)
        new.put(table.tops, code.word(0), renamed)
        new.put(table.buried, renamed.lowest, rename(old.contents(table.buried, top)))
        for field in table.fields:
            new.counter(field, renamed.lowest).set(old.counter(field, top).get())
