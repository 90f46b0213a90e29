"""Reading and changing a state in native memory."""

from ...models.ir import nodes as n
from ..native.emitter import Cell, Memory, Val
from .card_sets import CardSets
from .code import Code
from .layout import Target, counter_bytes


class NativeState:
    """A state behind a pointer. An index of None stands for every copy."""

    def __init__(self, target: Target, memory: Memory) -> None:
        self.target, self.memory, self.code, self._shape = target, memory, memory.code, target.shape
        assert isinstance(memory.code, Code)
        self.sets, self._by_card = CardSets(memory.code, target), target.set_bits

    def mask(self, zone: n.Zone, index: Val | int = 0) -> Cell:
        return self.memory.at(index * self._shape.set_bytes + self._shape.mask[zone], self.sets.bits)

    def order(self, zone: n.Zone, index: Val | int) -> Cell:
        size = self.target.pile_bytes(zone)
        return self.memory.at(index * size + self._shape.listing[zone], 8 * size)

    def listed(self, zone: n.Zone, index: Val, depth: Val) -> Cell:
        """One byte of a pile's order."""
        return self.memory.at(index * self.target.pile_bytes(zone) + depth + self._shape.listing[zone], 8)

    def owners(self, zone: n.Zone) -> Cell:
        return self.memory.at(self._shape.listing[zone], 8 * self._by_card)

    def owner(self, zone: n.Zone, card: Val) -> Cell:
        return self.memory.at(card + self._shape.listing[zone], 8)

    def counter(self, counter: n.CounterSpec, index: Val | int = 0) -> Cell:
        size = counter_bytes(counter)
        return self.memory.at(index * size + self._shape.counter[counter], 8 * size)

    def read(self, counter: n.CounterSpec, index: Val) -> Val:
        return self.counter(counter, index).get().sized(64) + counter.minimum

    @property
    def order_known(self) -> Cell:
        return self.memory.at(self._shape.order_known, 8)

    def mask_cells(self, zone: n.Zone) -> list[Cell]:
        return [self.mask(zone, copy) for copy in range(1 if zone.spread == "card" else self.target.copies(zone))]

    def contents(self, zone: n.Zone, index: Val | None) -> Val:
        if index is None:
            cards = self.sets.empty
            for cell in self.mask_cells(zone):
                cards |= cell.get()
            return cards
        if zone.spread == "card":
            return self.code.bytes_equal(self.owners(zone).get(), index + 1)
        return self.mask(zone, index).get()

    def first(self, zone: n.Zone, index: Val) -> Val:
        if zone.kind == "pile":
            return self.order(zone, index).get().sized(8).sized(64) - 1
        mask = self.mask(zone, index).get()
        return mask.eq(0).select(n.NO_CARD, mask.lowest)

    def at(self, pile: n.Zone, index: Val, depth: Val) -> Val:
        there = (depth >= 0) & (depth < self.mask(pile, index).get().count)
        return there.select(self.listed(pile, index, there.select(depth, 0)).get().sized(64) - 1, n.NO_CARD)

    def depth(self, pile: n.Zone, index: Val, card: Val) -> Val:
        there = (self.mask(pile, index).get() & self.sets.single(card)).ne(0)
        return there.select(self.code.bytes_equal(self.order(pile, index).get(), card + 1).lowest, -1)

    def cards_with(self, counter: n.CounterSpec, value: int) -> Val:
        """For a counter with a copy for each card. The mask may have bits beyond the deck."""
        copies = self.memory.at(self._shape.counter[counter], 8 * self._by_card)
        return self.code.bytes_equal(copies.get(), self.code.word(value))

    def assign_each(self, counter: n.CounterSpec, cards: Val, value: int) -> None:
        cell = self.memory.at(self._shape.counter[counter], 8 * self._by_card)
        cell.set(self.code.blend(cards, self.code.repeated(self.code.word(value), self._by_card), cell.get()))

    def assign(self, counter: n.CounterSpec, index: Val | None, value: Val) -> None:
        if index is not None:
            self.counter(counter, index).set((value - counter.minimum).sized(8 * counter_bytes(counter)))
        else:
            copies = self.target.copies(counter)
            self.memory.at(self._shape.counter[counter], 8 * copies).set(self.code.repeated(value, copies))

    def remove(self, zone: n.Zone, index: Val | None, cards: Val, *, from_front: bool = False) -> None:
        code = self.code
        if zone.spread == "card":
            owners = self.owners(zone)
            owners.set(code.blend(cards, code.word(0).sized(8 * self._by_card), owners.get()))
            self.mask(zone).set(self.mask(zone).get() & ~cards)
            return
        for copy in map(code.word, range(self.target.copies(zone))) if index is None else [index]:
            mask = self.mask(zone, copy)
            if from_front and zone.kind == "pile":
                self.order(zone, copy).set(self.order(zone, copy).get() >> 8)
            elif zone.kind == "pile":
                with code.each_bit(cards & mask.get()) as (card, _):
                    order = self.order(zone, copy).get()
                    before = code.bytes_equal(order, card + 1) - 1
                    self.order(zone, copy).set(code.blend(before, order, order >> 8))
            mask.set(mask.get() & ~cards)
        if zone.kind == "stock" and self.target.order_known:
            self.order_known.set(self.mask(zone).get().eq(0).select(0, self.order_known.get()))

    def put(self, zone: n.Zone, index: Val, cards: Val, *, under: bool = False) -> None:
        if zone.spread == "card":
            owners = self.owners(zone)
            owners.set(self.code.blend(cards, self.code.repeated(index + 1, self._by_card), owners.get()))
            index = self.code.word(0)
        elif zone.kind == "pile" and under:
            self.listed(zone, index, self.mask(zone, index).get().count).set((cards.lowest + 1).sized(8))
        elif zone.kind == "pile":
            order = self.order(zone, index)
            order.set(order.get() << 8 | (cards.lowest + 1).sized(8 * self.target.pile_bytes(zone)))
        elif zone.kind == "stock":
            self.order_known.set(0)
        mask = self.mask(zone, index)
        mask.set(cards if zone.kind == "slot" else mask.get() | cards)

    def move_run(self, move: n.Transfer, source: Val, target: Val, cards: Val) -> None:
        """From one pile to another, or to itself. The cards are listed in order, taken out, and put down one by one."""
        code, pile = self.code, move.source.zone
        run, length = code.scratch(self._by_card + 1), code.local(0)
        with code.counting(0, self.mask(pile, source).get().count - 1) as (depth, _):
            run.at(length.get(), 8).set(byte := self.listed(pile, source, depth).get())
            length.add((cards & self.sets.bit(byte.sized(64) - 1)).ne(0).sized(64))
        self.remove(pile, source, cards)
        with code.counting(0, length.get() - 1) as (step, _):
            card = run.at(length.get() - 1 - step if move.under == move.turned else step, 8).get().sized(64) - 1
            self.put(move.target.zone, target, self.sets.bit(card), under=move.under)

    def after_exchange(self, zone: n.Zone, index: Val, one: Val, other: Val, active: Val) -> None:
        """If `active`, each of two cards stands where the other stood. The mask is already right."""
        if zone.kind != "pile":
            return
        code, size = self.code, self.target.pile_bytes(zone)
        before = order = self.order(zone, index).get()
        for old, new in (one, other), (other, one):
            order = code.blend(code.bytes_equal(before, old + 1), code.repeated(new + 1, size), order)
        self.order(zone, index).set(active.select(order, before))

    def census(self) -> tuple[Val, Val]:
        """The cards that are somewhere, and how many places they take."""
        cards, places = self.sets.empty, self.code.word(0)
        for zone in self.target.book.zones:
            for cell in self.mask_cells(zone):
                cards, places = cards | cell.get(), places + cell.get().count
        return cards, places
