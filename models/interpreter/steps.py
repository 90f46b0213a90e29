"""Whole moves: a step that someone chooses, and all that follows from it by itself."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..deal import Deal
from ..ir.rules import Rule
from ..move import Move
from ..variant import Variant
from .machine import Firing, machine_of
from .notation import choice_of, write_move
from .refusals import refusal
from .state import State, lay_out


@dataclass(frozen=True)
class Step:
    """A move, and the rules that fired for it: first the one chosen, then those that followed."""

    move: Move
    firings: tuple[Firing, ...]

    def __repr__(self) -> str:
        return f"<Step {self.move}>"

    @property
    def state(self) -> State:
        return self.firings[-1].state


def dealt(variant: Variant, deal: Deal, *, order_known: bool = True) -> State:
    """The cards as dealt, before any rule fires. Unless `order_known`, chance draws from the stock."""
    return machine_of(variant.book).opened(lay_out(variant.fitted_to(deal), deal.zones, order_known=order_known))


def settled(state: State) -> State:
    firings = machine_of(state.variant.book).settle(state)
    return firings[-1].state if firings else state


def start(variant: Variant, deal: Deal) -> State:
    """The state in which the first move is made. The deal sets the deck and the size."""
    return settled(dealt(variant, deal))


def legal_moves(state: State) -> Iterator[Move]:
    """Every legal move, one at a time, since a hand of 25 can be redrawn in 33 million ways."""
    return (move for _, _, move in _legal(state))


def legal_steps(state: State) -> Iterator[Step]:
    """Every legal move, played."""
    return (_played(rule, args, move, state) for rule, args, move in _legal(state))


def _legal(state: State) -> Iterator[tuple[Rule, tuple[int, ...], Move]]:
    """Choices that differ only in which of two equal cards they take are one move."""
    machine, listed = machine_of(state.variant.book), set()
    for rule in machine.in_force(state):
        for args in machine.choices(rule, state):
            move = write_move(rule, args, state)
            if state.variant.book.deck.has_duplicates:
                if str(move) in listed:
                    continue
                listed.add(str(move))
            yield rule, args, move


def step_by(rule: Rule, args: tuple[int, ...], state: State) -> Step:
    """Plays a choice that is known to be legal."""
    return _played(rule, args, write_move(rule, args, state), state)


def _played(rule: Rule, args: tuple[int, ...], move: Move, state: State) -> Step:
    machine = machine_of(state.variant.book)
    chosen = machine.fire(rule, args, state)
    return Step(move, (chosen, *machine.settle(chosen.state)))


def apply_move(state: State, move: Move) -> State:
    """The state after a move and all that it forces. Raises `IllegalMove`, with the reason."""
    return take_step(state, move).state


def take_step(state: State, move: Move) -> Step:
    if choice := choice_of(move, state):
        return step_by(*choice, state)
    raise refusal(state, move)


def mover(state: State) -> int | None:
    """Who makes the next move, from 1. None if chance does, or if play has ended."""
    due = machine_of(state.variant.book).due(state)
    return None if state.over or state.fault or (due and due.is_luck) else state.player
