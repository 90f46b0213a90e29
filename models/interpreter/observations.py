"""A state as someone at the table would describe it."""

from dataclasses import dataclass

from ..cards import Card
from ..ir import nodes as n
from ..ir.rules import TableSpec
from ..variant import Variant, label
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
            if book.deck.has_duplicates and tops:  # two equal top cards come in an order that their stacks decide
                stacks = zip(tops, buried, fields, strict=True)
                in_order = sorted(stacks, key=lambda stack: (book.deck.first_copies[stack[0]], str(stack)))
                tops, buried, fields = zip(*in_order, strict=True)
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
    """The game's own counters, where they say something, and the cards that lie face down."""
    book, notes = state.variant.book, []
    for counter in [counter for counter in book.counters[3:] if not counter.is_internal]:
        for index in range(0 if counter.spread == "card" else book.copies(counter.spread, state.variant.players)):
            name = label(counter, index)
            if (value := state.counter(name)) or counter.holds == "player" or counter.names:
                notes.append(_counter_words(counter, name, value))
    for counter in (each for each in book.counters if each.spread == "card"):
        if not counter.is_internal and counter not in book.fields:
            values = {card: state.counters[layout_of(book).cells[counter][card]] for card in state.variant.deck}
            noted = [card for card in values if values[card] != counter.initial]
            notes += sorted(_counter_words(counter, f"{counter.name} {card}", values[card]) for card in noted)
    if down := face_down(state):
        notes.append(f"face down: {' '.join(map(str, down))}")
    return notes


def face_down(state: State) -> tuple[Card, ...]:
    """The cards that the deal or a rule has turned face down."""
    book = state.variant.book
    cells = layout_of(book).cells[book.face_down] if book.face_down else range(0)
    return tuple(card for card in state.variant.deck if cells and state.counters[cells[card]])


def counters_by_label(variant: Variant) -> dict[str, n.CounterSpec]:
    """Those that an example or a log can name, such as `score 2`."""
    return {
        label(counter, index): counter
        for counter in variant.book.counters
        if not counter.is_internal and counter.spread != "card"
        for index in range(variant.book.copies(counter.spread, variant.players))
    }


def counter_value(counter: n.CounterSpec, value: int) -> int | str | None:
    """As people and logs give it: a seat from 1, the name of a card or of a value, true or false."""
    if counter.holds == "card":
        return str(counter.deck.by_number[value - 1]) if value else None
    if counter.holds == "flag":
        return bool(value)
    return counter.names[value] if counter.names else value + (counter.holds == "player")


def _counter_words(counter: n.CounterSpec, name: str, value: int) -> str:
    if counter.holds == "flag":
        return name
    return f"{name}: {'player ' * (counter.holds == 'player')}{counter_value(counter, value)}"


def outcome_of(state: State) -> str:
    """How the play ended; empty if it has not."""
    if state.fault:
        return f"{state.fault.kind}: {state.fault.message}"
    if not state.over:
        return ""
    scores = f", scoring {', '.join(map(str, state.scores))}" if state.variant.book.score else ""
    if state.variant.players == 1:
        return ("won" if state.winners else "lost") + scores
    winners = f"won by player {' and '.join(map(str, state.winners))}" if state.winners else "over, with no winner"
    return winners + scores
