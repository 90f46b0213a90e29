"""Native code for each statement, inside a function that returns how the step ended."""

from typing import assert_never

from ...models.ir import nodes as n
from ...models.ir.walk import find
from .branch_distance import BranchDistance
from .env import FAULT, OVER
from .events import Events
from .expressions import Scope
from .layout import takes_first
from .patterns import count_taken
from .stacked import StackedState


def emit_body(body: n.Block, scope: Scope, events: Events, guide: BranchDistance | None) -> None:
    code = scope.code
    for let in find(body, n.Let):
        if let.var not in scope.vars:
            scope.bind(let.var, code.integer(0, {"truth": 1, "number": 64, "cards": scope.sets.bits}[let.var.sort]))
    _block(body, scope, events, guide)


def _block(block: n.Block, scope: Scope, events: Events, guide: BranchDistance | None) -> None:
    code = scope.code
    for statement in block:
        match statement:
            case n.Let(var, value):
                scope.vars[var].set(scope.value(value))
            case n.Assign(counter, index, value):
                scope.state.assign(counter, scope.index(index), scope.value(value))
            case n.AssignEach(counter, cards, plain):
                scope.state.assign_each(counter, scope.value(cards), plain)
            case n.Transfer():
                _transfer(statement, scope)
            case n.Exchange():
                _exchange(statement, scope)
            case n.If(condition, then, otherwise):
                if guide:
                    guide.at_branch(statement, scope)
                holds = scope.value(condition)
                with code.when(holds):
                    _block(then, scope, events, guide)
                if otherwise:
                    with code.when(~holds):
                        _block(otherwise, scope, events, guide)
            case n.Stop(fault):
                code.note(events.fault(fault))
                code.give(FAULT)
            case n.Finish():
                code.give(OVER)
            case _:
                assert_never(statement)


def _transfer(move: n.Transfer, scope: Scope) -> None:
    source, target, state = scope.index(move.source.index), scope.index(move.target.index), scope.state
    assert target is not None
    in_stacks = {move.source.zone, move.target.zone} <= state.target.stacked
    in_order = not (move.under or (move.turned and move.source.zone is move.target.zone))
    if in_stacks and in_order and (count := count_taken(move)):
        assert isinstance(state, StackedState) and source is not None
        state.move_top(move, source, target, scope.value(count))
        return
    cards = scope.value(move.cards)
    if move.target.zone.kind == "pile" and not isinstance(move.cards, n.Single):
        assert source is not None
        scope.state.move_run(move, source, target, cards)
    else:
        scope.state.remove(move.source.zone, source, cards, from_front=takes_first(move))
        scope.state.put(move.target.zone, target, cards, under=move.under)


def _exchange(exchange: n.Exchange, scope: Scope) -> None:
    state, code = scope.state, scope.code
    one, other = scope.value(exchange.first), scope.value(exchange.second)
    first, second = exchange.first_place.zone, exchange.second_place.zone
    first_index, second_index = scope.index(exchange.first_place.index), scope.index(exchange.second_place.index)
    assert first_index is not None and second_index is not None
    for zone, index in (first, first_index), (second, second_index):
        state.mask(zone, index).set(state.mask(zone, index).get() ^ scope.sets.bit(one) ^ scope.sets.bit(other))
    state.after_exchange(first, first_index, one, other, code.truth(True))
    state.after_exchange(second, second_index, one, other, first_index.ne(second_index) | (first is not second))
