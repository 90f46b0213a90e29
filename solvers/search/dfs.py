"""Looks for a win of any one-player game, depth first, in code generated from its rules."""

import sys
from dataclasses import dataclass
from functools import partial

from ...models import InputError, InternalError, Move, State
from ...models.interpreter.steps import legal_steps
from ...models.ir.nodes import Origin
from .. import fixed, kernels
from ..budget import Budget, OutOfBudget
from ..codegen.compiled_game import CompiledGame, exact_target, stop
from ..codegen.event_counts import sighting
from ..kernels import descent as job_slots
from ..kernels import env as slots
from ..native.buffers import Buffer
from .path import steps_along

_FIRST_SLOTS, _MOST_SLOTS, _STATES_BETWEEN_REPORTS = 1 << 12, 1 << 32, 200_000


@dataclass(frozen=True)
class DepthFirstResult:
    """With no `line`, and nothing that it was `stopped_by`, every state was searched.

    Some play may then have stopped at a fault of the rules, and `faulty` is the rule at fault.
    """

    line: tuple[Move, ...] | None
    states: int
    stopped_by: str | None = None
    faulty: Origin | None = None


class DepthFirst:
    def __init__(self, first: State, budget: Budget) -> None:
        fixed.load(budget)
        self.first, self.budget, variant = first, budget, first.variant
        self.target = exact_target(first, judging=False, one_way=True)
        self.program = budget.loading(lambda told: CompiledGame(self.target, "descending", told))
        self.env = self.program.new_env(variant, first.stock)
        self.width = self.program.key_words
        self.entry_words = self.width + 1 + self.target.shape.size // 8
        # A quarter of the memory is set aside for the stack, which costs nothing until it is used.
        room = max((budget.memory << 18) // (8 * self.entry_words + 16), 1)
        self.stack, self.levels = Buffer(room * self.entry_words, sparse=True), Buffer(2 * room + 2, sparse=True)
        encoded = self.target.shape.encode(first)
        self.stack.write(0, [*self.program.key_of(self.env, encoded), 0, *memoryview(encoded).cast("q")])
        self.levels.write(0, [0, 1])
        self.table, self.job = Buffer(_FIRST_SLOTS * self.width), Buffer(job_slots.DESCENT_WORDS)
        stack = [self.stack.address, room, self.entry_words, self.levels.address, 0]
        self.job.write(0, [*stack, variant.book.distance.declared, self.table.address, _FIRST_SLOTS])
        self.recent = Buffer(job_slots.RECENT_SLOTS * self.width)
        self.job.words[job_slots.RECENT] = self.recent.address
        self._room = _FIRST_SLOTS // 2

    @property
    def states(self) -> int:
        return self.job.words[job_slots.STATES]

    def run(self, most_states: int = sys.maxsize) -> bool | None:
        """Whether there is a win; None if it takes more states to tell. Raises `OutOfBudget` or `MemoryError`."""
        while True:
            most = min(self._room, self.states + _STATES_BETWEEN_REPORTS, most_states)
            search_on = partial(fixed.run, kernels.descend, self.env.address, self.job.address, most)
            if (result := self.budget.watch(search_on, lambda: stop([self.env]))) == slots.OUT_OF_ROOM:
                raise MemoryError
            if result != job_slots.PAUSED:
                return result == slots.WON_HERE
            if self.states == most_states:
                return None
            self.budget.check()
            self.budget.tell(f"searching: {self.states:,} states")
            if self.states == self._room:
                self._grow(self.job.words[job_slots.SLOT_COUNT])

    def _grow(self, old_slots: int) -> None:
        """A table is left at half full; the last that the memory allows is filled further."""
        affordable = min((3 * self.budget.memory << 18) // (8 * self.width) - old_slots, _MOST_SLOTS)
        if affordable <= old_slots:
            if self._room > old_slots // 2:
                raise MemoryError
            self._room = old_slots * 7 // 8
            return
        # If a fourfold table would leave no memory for a larger one, this one takes all that there is.
        slot_count, old = 4 * old_slots if affordable > 8 * old_slots else affordable, self.table
        self.table, self._room = Buffer(slot_count * self.width), slot_count // 2
        fixed.run(kernels.rehash, old.address, old_slots, self.table.address, slot_count, self.width)
        self.job.write(job_slots.TABLE, [self.table.address, slot_count])

    def line(self) -> tuple[Move, ...]:
        """The interpreter's moves along the keys on the stack, and then its winning one."""
        taken = [self.levels.words[2 * depth] - 1 for depth in range(1, self.job.words[job_slots.DEPTH] + 1)]
        keys = [self.stack.read(entry * self.entry_words, self.width) for entry in taken]
        steps = list(steps_along(keys, self.first, self.program, self.env))
        for last in legal_steps(steps[-1].state if steps else self.first):
            if last.state.winners:
                return tuple(step.move for step in [*steps, last])
        raise InternalError("native code made a winning move that the interpreter does not have")


def descend(first: State, budget: Budget, most_states: int = sys.maxsize) -> DepthFirstResult:
    """From a state whose stock is in a known order, in a game with no other luck."""
    if first.over or first.fault:
        return DepthFirstResult(() if first.winners else None, 0, faulty=first.fault.rules[0] if first.fault else None)
    search = DepthFirst(first, budget)
    try:
        if won := search.run(most_states):
            with budget.with_grace.interpreting():
                return DepthFirstResult(search.line(), search.states)
    except OutOfBudget as out:
        return DepthFirstResult(None, search.states, out.limit)
    except (MemoryError, KeyboardInterrupt) as error:
        return DepthFirstResult(None, search.states, "memory" if isinstance(error, MemoryError) else "Ctrl-C")
    if won is None:
        return DepthFirstResult(None, search.states, "steps")
    if sighting([search.env], slots.FOR_EVER):
        raise InputError("a must rule of this game fires for ever; `cardproof check` shows which, and where")
    met = [fault for fault in search.target.book.faults if sighting([search.env], search.program.events.fault(fault))]
    return DepthFirstResult(None, search.states, faulty=met[0].rules[0] if met else None)
