"""Where every card is, and what every counter holds."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ..cards import Card, mask_of, numbers_in
from ..errors import unknown_name
from ..ir import nodes as n
from ..ir.rules import Rule, Rulebook, read_by
from ..variant import Variant, label
from .duplicates import CellValues, Renumbering


class CellLayout:
    """The cell that each copy of a zone or counter has in a state's tuples.

    `on_read` is given the mask of any cards whose faces a rule is about to read.
    """

    def __init__(self, book: Rulebook, on_read: Callable[[int], None] | None = None) -> None:
        self.on_read, self.deck = on_read, book.deck
        self.cells: dict[n.Zone | n.CounterSpec, range] = {}
        for group in book.zones, book.counters:
            start = 0
            for item in group:
                self.cells[item] = range(start, start := start + book.copies(item.spread, max(book.players)))
        self.zone_cells = {
            label(zone, index): cell for zone in book.zones for index, cell in enumerate(self.cells[zone])
        }
        self.counter_cells = {
            label(counter, index): cell for counter in book.counters for index, cell in enumerate(self.cells[counter])
        }
        self.bottom_first = {cell for zone in book.zones if zone.bottom_first for cell in self.cells[zone]}
        self.initial_counters = tuple(counter.initial for counter in book.counters for _ in self.cells[counter])
        read = read_by(book.rules) | {book.turn}
        self.read_zones = [cell for zone in book.zones if zone in read for cell in self.cells[zone]]
        self.read_counters = [cell for counter in book.counters if counter in read for cell in self.cells[counter]]
        self.renumbering = Renumbering(book, self.cells, read) if book.deck.has_duplicates else None


layout_of = lru_cache(maxsize=64)(CellLayout)


@dataclass(frozen=True, slots=True)
class State:
    """One moment of a play.

    `masks` has the cards of each zone's cell. `orders` has them again, first card first, for a pile and for a stock
    whose order is known; otherwise it is empty.
    """

    variant: Variant = field(compare=False, repr=False)
    masks: tuple[int, ...]
    orders: tuple[tuple[Card, ...], ...]
    counters: tuple[int, ...]
    fault: n.Fault | None = None
    # Empty until `Machine.due` has worked out its answer, which each step asks for several times.
    known_due: list[Rule | None] = field(default_factory=list, init=False, compare=False, repr=False)

    def __repr__(self) -> str:
        names = (name for name, cell in layout_of(self.variant.book).zone_cells.items() if self.masks[cell])
        zones = (" ".join([f"{name}:", *map(str, self.zone(name))]) for name in names)
        status = f"at a {self.fault.kind}" if self.fault else "over" if self.over else f"player {self.player} to move"
        return f"<State of {self.variant.book.name}, {'; '.join([status, *zones])}>"

    def zone(self, name: str) -> tuple[Card, ...]:
        """The cards of a zone such as `row` or `hand 2`: in the order of a deal file if it has one, else sorted."""
        cells = layout_of(self.variant.book).zone_cells
        if name not in cells:
            raise unknown_name("zone", name, cells)
        cards = self.orders[cells[name]] or tuple(self.variant.book.deck.cards_in(self.masks[cells[name]]))
        return cards[::-1] if cells[name] in layout_of(self.variant.book).bottom_first else cards

    def counter(self, name: str) -> int:
        cells = layout_of(self.variant.book).counter_cells
        if name not in cells:
            raise unknown_name("counter", name, cells)
        return self.counters[cells[name]]

    @property
    def player(self) -> int:
        """Whose turn it is, from 1."""
        return self.counters[0] + 1

    @property
    def over(self) -> bool:
        """Whether the game has reached one of its endings."""
        return bool(self.counters[1])

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat + 1 for seat in range(self.variant.players) if self.counters[2 + seat])

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat. In a game that keeps no score, a winner has 1 and everyone else 0."""
        book = self.variant.book
        cells = layout_of(book).cells[book.score or book.won]
        return self.counters[cells.start : cells.start + self.variant.players]

    @property
    def stock(self) -> tuple[Card, ...]:
        return self.zone(self.variant.book.dealing.stock.name)

    @property
    def order_known(self) -> bool:
        """Whether the stock's next card is settled, and not up to chance."""
        book = self.variant.book
        return bool(self.orders[layout_of(book).cells[book.dealing.stock][0]])

    @property
    def conserves_cards(self) -> bool:
        """Whether each card of the deck is in exactly one place."""
        found = [card for mask in self.masks if mask for card in numbers_in(mask)]
        return sorted(found) == list(self.variant.deck)

    @property
    def key(self) -> Hashable:
        """The state less all that no rule reads: states with one key have the same future."""
        layout = layout_of(self.variant.book)
        masks, orders, counters = canonical(self)
        zones = [orders[cell] or masks[cell] for cell in layout.read_zones]
        return (*zones, *(counters[cell] for cell in layout.read_counters))


def canonical(state: State) -> CellValues:
    """What the state holds, whichever of two equal cards lies where."""
    values, renumbering = (
        CellValues(state.masks, state.orders, state.counters),
        layout_of(state.variant.book).renumbering,
    )
    return renumbering.applied_to(values) if renumbering else values


def lay_out(variant: Variant, zones: Mapping[str, Sequence[Card]], *, order_known: bool = True) -> State:
    """The state with those cards in those zones, before any rule has fired."""
    layout = layout_of(variant.book)
    masks, orders = [], []
    for zone in variant.book.zones:
        for index in range(len(layout.cells[zone])):
            cards = tuple(zone.deck.by_number[card] for card in zones.get(label(zone, index), ()))
            cards = cards[::-1] if zone.bottom_first else cards
            masks.append(mask_of(cards))
            orders.append(cards if zone.kind == "pile" or (zone.kind == "stock" and order_known) else ())
    return State(variant, tuple(masks), tuple(orders), layout.initial_counters)
