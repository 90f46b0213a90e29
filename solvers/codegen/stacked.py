"""The state of a search for a win. Its growing piles are stacks, and it keeps for each card what the card lies on.

Those links are the key: moving a run changes one, and they do not show which of interchangeable columns is which.
"""

from ...models.ir import nodes as n
from ..native.emitter import Cell, Memory, Val
from .layout import Target
from .zones import NativeState


def state_at(target: Target, memory: Memory) -> NativeState:
    return (StackedState if target.stacked else NativeState)(target, memory)


def are_same(one: NativeState, other: NativeState) -> Val:
    """A pile that is not stacked only shortens, so its mask shows its order."""
    code, target, shape = one.code, one.target, one.target.shape
    same = code.local(code.truth(True))
    # The masks and counters lie together, in whole words.
    for at in range(min(shape.mask.values()), shape.heights, 8):
        same.set(same.get() & one.memory.at(at, 64).get().eq(other.memory.at(at, 64).get()))
    with code.when(same.get()):
        for zone in target.book.zones:
            if zone.spread == "card":
                same.set(same.get() & one.owners(zone).get().eq(other.owners(zone).get()))
            elif zone in target.stacked:
                assert isinstance(one, StackedState) and isinstance(other, StackedState)
                with code.each_bit(one.contents(zone, None)) as (card, _):
                    same.set(same.get() & one.height_of(card).eq(other.height_of(card)))
    return same.get()


class StackedState(NativeState):
    """A stack's listing starts with a 0, and has its cards from the bottom up. Bytes above its top mean nothing."""

    def _byte(self, array: int, index: Val) -> Cell:
        return self.memory.at(index + array, 8)

    def height_of(self, card: Val) -> Val:
        """From 1, for a card in a stack."""
        return self._byte(self._shape.heights, card).get().sized(64)

    def copy_of(self, card: Val) -> Val:
        return self._byte(self._shape.holders, card).get().sized(64)

    def _slot(self, zone: n.Zone, index: Val, height: Val) -> Cell:
        return self._byte(self._shape.listing[zone], index * self.target.pile_bytes(zone) + height)

    def card_at(self, zone: n.Zone, index: Val, height: Val) -> Val:
        return self._slot(zone, index, height).get().sized(64) - 1

    def _size(self, zone: n.Zone, index: Val) -> Val:
        return self.mask(zone, index).get().count

    def listed(self, zone: n.Zone, index: Val, depth: Val) -> Cell:
        if zone not in self.target.stacked:
            return super().listed(zone, index, depth)
        return self._slot(zone, index, self._size(zone, index) - depth)

    def first(self, zone: n.Zone, index: Val) -> Val:
        if zone not in self.target.stacked:
            return super().first(zone, index)
        return self.card_at(zone, index, self._size(zone, index))

    def depth(self, pile: n.Zone, index: Val, card: Val) -> Val:
        if pile not in self.target.stacked:
            return super().depth(pile, index, card)
        there = (self.mask(pile, index).get() & self.sets.single(card)).ne(0)
        return there.select(self._size(pile, index) - self.height_of(card.max(0)), -1)

    def top(self, pile: n.Zone, index: Val, count: Val) -> Val:
        """Its first so many cards."""
        size, cards = self._size(pile, index), self.code.local(self.sets.empty)
        with self.code.counting((size - count.max(0) + 1).max(1), size) as (height, _):
            cards.set(cards.get() | self.sets.bit(self.card_at(pile, index, height)))
        return cards.get()

    def _link_code(self, zone: n.Zone, index: Val) -> Val:
        first, is_numbered = self.target.link_codes[zone]
        return index + first if is_numbered else self.code.word(first)

    def _place(self, zone: n.Zone, index: Val, height: Val, card: Val) -> None:
        """Writes all that is kept of a card in a stack, but the mask."""
        self._slot(zone, index, height).set((card + 1).sized(8))
        self._byte(self._shape.heights, card).set(height.sized(8))
        if zone.spread != 1:
            self._byte(self._shape.holders, card).set(index.sized(8))
        if self.target.has_links:
            link = self._link_code(zone, index)
            if zone in self.target.live:
                link = height.eq(1).select(link, self.card_at(zone, index, height - 1))
            self._byte(self._shape.links, card).set(link.sized(8))

    def _link_all(self, cards: Val, link: Val) -> None:
        if self.target.has_links:
            with self.code.each_bit(cards) as (card, _):
                self._byte(self._shape.links, card).set(link.sized(8))

    def remove(self, zone: n.Zone, index: Val | None, cards: Val, *, from_front: bool = False) -> None:
        if zone not in self.target.stacked:
            super().remove(zone, index, cards, from_front=from_front)
        elif from_front:
            assert index is not None
            self.mask(zone, index).set(self.mask(zone, index).get() & ~cards)
        else:
            left = self.code.local(cards)
            with self.code.loop() as loop:
                loop.stop_if(left.get().eq(0))
                copy = self.code.word(0) if zone.spread == 1 else self.copy_of(left.get().lowest)
                left.set(left.get() & ~self.mask(zone, copy).get() & (left.get() - 1))
                self._take_out(zone, copy, cards)

    def _take_out(self, zone: n.Zone, index: Val, cards: Val) -> None:
        """Closes the gaps, unless the one card that goes is the top one."""
        code, size, before = self.code, self._size(zone, index), self.mask(zone, index).get()
        self.mask(zone, index).set(before & ~cards)
        with code.when((before & cards).ne(self.sets.single(self.card_at(zone, index, size))), likely=False):
            kept = code.local(0)
            with code.counting(1, size) as (height, _):
                card = self.card_at(zone, index, height)
                with code.when((cards & self.sets.bit(card)).eq(0)):
                    kept.add(1)
                    self._place(zone, index, kept.get(), card)

    def put(self, zone: n.Zone, index: Val, cards: Val, *, under: bool = False) -> None:
        if zone not in self.target.stacked:
            if zone.kind == "slot":
                self._link_all(self.mask(zone, index).get(), self.code.word(self.target.book.deck.span))
            super().put(zone, index, cards, under=under)
            self._link_all(cards, self._link_code(zone, index))
            return
        size = self._size(zone, index)
        self.mask(zone, index).set(self.mask(zone, index).get() | cards)
        if under:
            rising = self.code.local(cards.lowest)
            with self.code.counting(1, size + 1) as (height, _):
                displaced = self.card_at(zone, index, height)
                self._place(zone, index, height, rising.get())
                rising.set(displaced)
        else:
            self._place(zone, index, size + 1, cards.lowest)

    def move_top(self, move: n.Transfer, source: Val, target: Val, count: Val) -> None:
        """Lays a stack's first so many cards on a stack. If it turns them, that is another zone."""
        code, giver, taker = self.code, move.source.zone, move.target.zone
        size, cards = self._size(giver, source), code.local(self.sets.empty)
        count = count.max(0).min(size)
        base = self._size(taker, target)
        if giver is taker:
            base = source.eq(target).select(size - count, base)
        with code.counting(1, count) as (step, _):
            card = self.card_at(giver, source, size + 1 - step if move.turned else size - count + step)
            self._place(taker, target, base + step, card)
            cards.set(cards.get() | self.sets.bit(card))
        self.mask(giver, source).set(self.mask(giver, source).get() & ~cards.get())
        self.mask(taker, target).set(self.mask(taker, target).get() | cards.get())

    def after_exchange(self, zone: n.Zone, index: Val, one: Val, other: Val, active: Val) -> None:
        if zone not in self.target.stacked:
            super().after_exchange(zone, index, one, other, active)
            pair = self.sets.bit(one) | self.sets.bit(other)
            self._link_all(self.contents(zone, index) & pair, self._link_code(zone, index))
            return
        with self.code.when(active), self.code.counting(1, self._size(zone, index)) as (height, _):
            card = self.card_at(zone, index, height)
            self._place(zone, index, height, card.eq(one).select(other, card.eq(other).select(one, card)))
