"""Equal cards have different numbers, and no rule can tell which is which. This numbers them by where they lie.

Two states that differ only in which copy lies where are then the same, and so is the meaning of a move in them.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..cards import Card, mask_of, numbers_in
from ..ir import nodes as n
from ..ir.rules import Rulebook


class CellValues(NamedTuple):
    """As in a `State`."""

    masks: tuple[int, ...]
    orders: tuple[tuple[Card, ...], ...]
    counters: tuple[int, ...]


class Renumbering:
    """Copies in the zones that rules `read` get the lowest numbers, so the others cannot change a state's key."""

    def __init__(self, book: Rulebook, cells: Mapping[n.Zone | n.CounterSpec, range], read: Collection[object]) -> None:
        self._book, self._cells = book, cells
        self._zones = sorted(book.zones, key=lambda zone: (zone not in read, zone.spread == "card"))
        self._counters = sorted(book.counters, key=lambda counter: counter not in read)
        self._buried = {table.tops: cells[table.buried] for table in book.tables}

    def numbers(self, values: CellValues) -> list[int]:
        """The new number of each card. A buried card goes by its top card's, which the first pass settles."""
        numbers = list(range(self._book.deck.span))
        for _ in range(2 if self._book.tables else 1):
            places = self._places(values, numbers)
            for face in self._book.deck.faces:
                copies = self._book.deck.named(face.name)
                for new, old in zip(copies, sorted(copies, key=places.__getitem__), strict=True):
                    numbers[old] = int(new)
        return numbers

    def _places(self, values: CellValues, numbers: list[int]) -> list[tuple[object, ...]]:
        places: list[tuple[object, ...]] = [(len(self._zones),)] * len(numbers)
        for position, zone in enumerate(self._zones):
            for copy, cell in enumerate(self._cells[zone]):
                where = numbers[copy] if zone.spread == "card" else copy
                for card in numbers_in(values.masks[cell]):
                    depth = values.orders[cell].index(card) if values.orders[cell] else 0
                    under = numbers_in(values.masks[self._buried[zone][card]] if zone in self._buried else 0)
                    stack = sorted((self._book.deck.copies_of(each)[0], self._notes(values, each)) for each in under)
                    places[card] = (position, where, depth, stack, self._notes(values, card))
        return places

    def _notes(self, values: CellValues, card: int) -> list[int]:
        """All that the counters say of one card."""
        notes: list[int] = []
        for counter in self._counters:
            if counter.spread == "card":
                notes.append(values.counters[self._cells[counter][card]])
            elif counter.holds == "card":
                notes += [values.counters[cell] != card + 1 for cell in self._cells[counter]]
        return notes

    def applied_to(self, values: CellValues) -> CellValues:
        return self.renumbered(values, self.numbers(values))

    def renumbered(self, values: CellValues, numbers: Sequence[int]) -> CellValues:
        """With each card replaced by the one that `numbers` has for it."""
        masks, counters, by_number = list(values.masks), list(values.counters), self._book.deck.by_number
        for item, cells in self._cells.items():
            for copy, cell in enumerate(cells):
                moved = cells[numbers[copy]] if item.spread == "card" else cell
                if isinstance(item, n.Zone):
                    masks[moved] = mask_of(numbers[card] for card in numbers_in(values.masks[cell]))
                else:
                    value = values.counters[cell]
                    counters[moved] = numbers[value - 1] + 1 if item.holds == "card" and value else value
        orders = tuple(tuple(by_number[numbers[card]] for card in order) for order in values.orders)
        return CellValues(tuple(masks), orders, tuple(counters))
