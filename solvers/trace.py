"""A trace is a deal and its moves. Every engine hands one back, and the interpreter then replays it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..models import Deal, Move, State, Step, Variant
from ..models.interpreter.machine import Firing, machine_of
from ..models.interpreter.steps import dealt, step_by, take_step
from ..models.ir.rules import Rule

Action = tuple[Rule, tuple[int, ...]]


@dataclass(frozen=True)
class ReplayedTrace:
    """A trace with the states that it passes through. `opening` has the rules that fired before the first move."""

    dealt: State
    opening: tuple[Firing, ...]
    steps: tuple[Step, ...] = ()

    def state_after(self, moves: int) -> State:
        if moves:
            return self.steps[moves - 1].state
        return self.opening[-1].state if self.opening else self.dealt

    @property
    def final(self) -> State:
        return self.state_after(len(self.steps))

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.steps)

    @property
    def last_firings(self) -> tuple[Firing, ...]:
        """The rules that fired for the last move, or before the first."""
        return self.steps[-1].firings if self.steps else self.opening

    @property
    def last_states(self) -> tuple[State, ...]:
        """Each state that the last move, or the deal, passed through."""
        return (*(() if self.steps else (self.dealt,)), *(firing.state for firing in self.last_firings))

    def cut(self, moves: int) -> "ReplayedTrace":
        return replace(self, steps=self.steps[:moves])

    def then(self, moves: Iterable[Move]) -> "ReplayedTrace":
        """This trace with more moves. Raises `IllegalMove`."""
        steps, state = list(self.steps), self.final
        for move in moves:
            steps.append(take_step(state, move))
            state = steps[-1].state
        return replace(self, steps=tuple(steps))


@dataclass(frozen=True)
class Trace:
    """A deal and moves. Unless `order_known`, the stock's order means nothing and each card drawn is in a move."""

    variant: Variant
    deal: Deal
    moves: tuple[Move, ...] = ()
    order_known: bool = True
    # Whether it has been shown that no step can be left out.
    shrunk: bool = field(default=False, compare=False)

    def run(self) -> ReplayedTrace:
        """Replays it. Raises `IllegalMove`."""
        first = dealt(self.variant, self.deal, order_known=self.order_known)
        return ReplayedTrace(first, tuple(machine_of(self.variant.book).settle(first))).then(self.moves)

    def with_order(self) -> "Trace":
        """The same play from a real deal, whose stock is ordered to give the cards that chance gave."""
        if self.order_known:
            return self
        run, stock = self.run(), self.variant.book.dealing.stock.name
        firings = [*run.opening, *(firing for step in run.steps for firing in step.firings)]
        drawn = [
            self.variant.book.deck.by_number[value]
            for firing in firings
            for param, value in zip(firing.rule.params, firing.args, strict=True)
            if param.notation == "drawn" and value in self.deal[stock]
        ]
        ordered = Trace(
            self.variant, Deal({**self.deal.zones, stock: tuple(dict.fromkeys([*drawn, *self.deal[stock]]))})
        )
        start = ordered.run()
        moves, state, done = [], start.final, len(start.opening)
        while done < len(firings):
            step = step_by(firings[done].rule, firings[done].args, state)
            moves.append(step.move)
            state, done = step.state, done + len(step.firings)
        return replace(ordered, moves=tuple(moves))


def trace_of(variant: Variant, deal: Deal, choices: Iterable[Action], *, order_known: bool) -> Trace:
    """The trace of an engine's actions, which leave out the forced steps."""
    trace = Trace(variant, deal, order_known=order_known)
    moves, state = [], trace.run().final
    for rule, args in choices:
        step = step_by(rule, args, state)
        moves.append(step.move)
        state = step.state
    return replace(trace, moves=tuple(moves))
