"""The effect of each statement."""

from collections.abc import Callable
from typing import TypeAlias, assert_never

from ..cards import numbers_in
from ..ir import nodes as n
from .expressions import Frame, Value, cell_of, cells_of, value_of
from .state import CellLayout

# An effect returns the statement that ended the step early, if one did.
Effect: TypeAlias = Callable[[Frame], n.Stop | n.Finish | None]


def effect_of(block: n.Block, layout: CellLayout) -> Effect:
    effects = [_effect(statement, layout) for statement in block]

    def run(frame: Frame) -> n.Stop | n.Finish | None:
        for effect in effects:
            if halt := effect(frame):
                return halt
            frame.known.clear()
        return None

    return run


def _effect(statement: n.Statement, layout: CellLayout) -> Effect:
    match statement:
        case n.Let(var):
            value = value_of(statement.value, layout)
            return lambda frame: frame.values.update({var: value(frame)})
        case n.Assign():
            return _assign(statement, layout)
        case n.AssignEach():
            return _assign_each(statement, layout)
        case n.Transfer():
            return _transfer(statement, layout)
        case n.Exchange():
            return _exchange(statement, layout)
        case n.If():
            condition = value_of(statement.condition, layout)
            then, otherwise = effect_of(statement.then, layout), effect_of(statement.otherwise, layout)
            return lambda frame: then(frame) if condition(frame) else otherwise(frame)
        case n.Stop() | n.Finish():
            return lambda frame: statement
        case _:
            assert_never(statement)


def _cell(place: n.Place, layout: CellLayout) -> Value:
    assert place.index is not None
    return cell_of(layout.cells[place.zone], place.index, layout)


def _assign(assign: n.Assign, layout: CellLayout) -> Effect:
    cells, value = cells_of(layout.cells[assign.counter], assign.index, layout), value_of(assign.value, layout)

    def run(frame: Frame) -> None:
        new = int(value(frame))
        for cell in cells(frame):
            frame.counters[cell] = new

    return run


def _assign_each(assign: n.AssignEach, layout: CellLayout) -> Effect:
    cells, cards = layout.cells[assign.counter], value_of(assign.cards, layout)

    def run(frame: Frame) -> None:
        for card in numbers_in(cards(frame)):
            frame.counters[cells[card]] = assign.value

    return run


def _transfer(transfer: n.Transfer, layout: CellLayout) -> Effect:
    cards = value_of(transfer.cards, layout)
    sources = cells_of(layout.cells[transfer.source.zone], transfer.source.index, layout)
    target, kind = _cell(transfer.target, layout), transfer.target.zone.kind

    def run(frame: Frame) -> None:
        moved, to = cards(frame), target(frame)
        laid = tuple(transfer.target.zone.deck.cards_in(moved)) if kind == "pile" else ()
        for cell in sources(frame):
            held, frame.masks[cell] = frame.masks[cell], frame.masks[cell] & ~moved
            if frame.orders[cell] and held & moved:
                laid = tuple(sorted(laid, key=frame.orders[cell].index, reverse=transfer.turned))
                frame.orders[cell] = tuple(card for card in frame.orders[cell] if not moved >> card & 1)
        frame.masks[to] = moved if kind == "slot" else frame.masks[to] | moved
        if kind != "pile":
            frame.orders[to] = ()
        else:
            frame.orders[to] = frame.orders[to] + laid if transfer.under else laid + frame.orders[to]

    return run


def _exchange(exchange: n.Exchange, layout: CellLayout) -> Effect:
    first, first_cell = value_of(exchange.first, layout), _cell(exchange.first_place, layout)
    second, second_cell = value_of(exchange.second, layout), _cell(exchange.second_place, layout)
    by_number = exchange.first_place.zone.deck.by_number

    def run(frame: Frame) -> None:
        one, other = by_number[first(frame)], by_number[second(frame)]
        cells = first_cell(frame), second_cell(frame)
        for cell in cells:
            frame.masks[cell] ^= 1 << one ^ 1 << other
        for cell in set(cells):
            frame.orders[cell] = tuple({one: other, other: one}.get(card, card) for card in frame.orders[cell])

    return run
