"""A state as someone at the table would describe it."""

from dataclasses import dataclass

from ..cards import FULL_DECK, Card
from ..ir import nodes as n
from ..ir.rules import TableSpec
from ..variant import label
from .state import State, layout_of


@dataclass(frozen=True)
class ZoneView:
    """One copy of a zone. On a table, `cards` are the tops, each with its buried cards and its fields."""

    name: str
    kind: str
    player: int | None
    cards: tuple[Card, ...]
    buried: tuple[tuple[Card, ...], ...] = ()
    fields: tuple[str, ...] = ()
    spent: bool = False  # no rule reads it

    @property
    def words(self) -> str:
        if self.kind != "table":
            return " ".join(map(str, self.cards))
        stacks = []
        for top, buried, fields in zip(self.cards, self.buried, self.fields, strict=True):
            notes = "; ".join(filter(None, ["on " + " ".join(map(str, buried)) if buried else "", fields]))
            stacks.append(f"{top} ({notes})" if notes else str(top))
        return ", ".join(stacks)


def zones_of(state: State) -> list[ZoneView]:
    book, layout, views = state.variant.book, layout_of(state.variant.book), []
    tables = {table.tops: table for table in book.tables}
    for zone in book.zones:
        if table := tables.get(zone):
            tops = state.zone(zone.name)
            buried = tuple(state.zone(label(table.buried, top)) for top in tops)
            fields = tuple(_fields_of(table, top, state) for top in tops)
            views.append(ZoneView(zone.name, "table", None, tops, buried, fields))
        elif zone.spread != "card":
            spent = layout.cells[zone][0] not in layout.read_zones
            for index in range(book.copies(zone.spread, state.variant.players)):
                name, player = label(zone, index), index + 1 if zone.spread == "player" else None
                views.append(ZoneView(name, zone.kind, player, state.zone(name), spent=spent))
    return views


def _fields_of(table: TableSpec, top: Card, state: State) -> str:
    """By cell, not by name: two tables may each have a field of one name."""
    cells = layout_of(state.variant.book).cells
    return ", ".join(f"{field.name} {state.counters[cells[field][top]]}" for field in table.fields)


def counters_of(state: State) -> list[str]:
    """The game's own counters, where they say something."""
    book, notes = state.variant.book, []
    for counter in [counter for counter in book.counters[3:] if counter is not book.top_card]:
        for index in range(0 if counter.spread == "card" else book.copies(counter.spread, state.variant.players)):
            name = label(counter, index)
            if (value := state.counter(name)) or counter.holds == "player":
                notes.append(_counter_words(counter, name, value))
    return notes


def _counter_words(counter: n.CounterSpec, name: str, value: int) -> str:
    if counter.holds == "flag":
        return name
    if counter.holds == "card":
        return f"{name}: {FULL_DECK[value - 1]}"
    return f"{name}: player {value + 1}" if counter.holds == "player" else f"{name}: {value}"


def outcome_of(state: State) -> str:
    """How the play ended; empty if it has not."""
    if state.fault:
        return f"{state.fault.kind}: {state.fault.message}"
    if not state.over:
        return ""
    if state.variant.players == 1:
        return "won" if state.winners else "lost"
    return f"won by player {' and '.join(map(str, state.winners))}" if state.winners else "over, with no winner"
