"""Looks for a win of any one-player game, depth first."""

import sys
from dataclasses import dataclass
from functools import partial

from ...models import InputError, Move, State
from ...models.ir.nodes import Origin
from ..budget import Budget, OutOfBudget
from ..codegen.compiled_game import CompiledGame, stop
from ..codegen.env import FOR_EVER
from ..codegen.targets import exact_target
from ..native.structs import allocate
from . import hash_table
from .kernels.dfs import KERNELS, PAUSED, RECENT_KEYS, Descent, Level, descend
from .kernels.expansion import OUT_OF_ROOM, WON_HERE, children
from .path import Edge, steps_along

_FIRST_SLOTS, _STATES_BETWEEN_REPORTS = 1 << 12, 200_000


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
        budget.loading(KERNELS.load)
        budget.loading(hash_table.KERNELS.load)
        self.first, self.budget = first, budget
        self.game = game = CompiledGame(
            exact_target(first, judging=False, one_way=True), budget, children, judging=False
        )
        self.env = env = game.set_up(Descent(), first.variant, first.stock)
        env.guided, env.entry_words = first.variant.book.distance.declared, game.key_words + 1 + env.state_words
        # The stack gets a quarter of the memory and the table the rest. Neither costs anything until it is used.
        quarter = budget.memory << 18
        env.stack_room = room = max(quarter // (8 * env.entry_words + 16), 1)
        self._most_states = min(3 * quarter // (8 * game.key_words + 6), hash_table.MOST_SLOTS // 2)
        stack, state = allocate(int, room * env.entry_words, sparse=True), game.encode(first)
        stack[: env.entry_words] = [*game.key_of(env, state)[:], 0, *state[:]]
        env.stack, env.levels = stack, allocate(Level, room + 1, sparse=True)
        env.levels[0].end, env.recent = 1, allocate(int, RECENT_KEYS * game.key_words)
        env.table.keys = allocate(int, self._most_states * game.key_words)
        self._resize(_FIRST_SLOTS)

    @property
    def states(self) -> int:
        return self.env.table.key_count

    def run(self, most_states: int = sys.maxsize) -> bool | None:
        """Whether there is a win; None if it takes more states to tell. Raises `OutOfBudget` or `MemoryError`."""
        while True:
            most = min(self._room, self.states + _STATES_BETWEEN_REPORTS, most_states)
            result = self.budget.watch(partial(KERNELS.run, descend, self.env, most), lambda: stop([self.env]))
            if result not in (PAUSED, OUT_OF_ROOM):
                return result == WON_HERE
            if result == OUT_OF_ROOM or self.states == self._most_states:
                raise MemoryError
            if self.states == most_states:
                return None
            self.budget.check()
            self.budget.tell(f"searching: {self.states:,} states")
            if self.states == self._room:
                self._resize(4 * self.env.table.slot_count)

    def _resize(self, slot_count: int) -> None:
        """A table is left when it is half full. The largest that the memory allows is filled to two thirds."""
        most_slots = self._most_states * 3 // 2
        self._room = slot_count // 2 if slot_count < most_slots else self._most_states
        hash_table.resize(self.env.table, min(slot_count, most_slots), self.game.key_words)

    def line(self) -> tuple[Move, ...]:
        """The interpreter's moves along the keys on the stack, and then the winning one."""
        env = self.env
        entries = [(level.next - 1) * env.entry_words for level in env.levels[1 : env.depth + 1]]
        keys = [env.stack[entry : entry + env.key_words] for entry in entries]
        steps = list(steps_along(keys, self.first, self.game, self.first.stock, self.budget))
        last = Edge.kept_in(env, self.first.variant.book.rules).step_from(steps[-1].state if steps else self.first)
        return tuple(step.move for step in [*steps, last])


def find_win(first: State, budget: Budget, most_states: int = sys.maxsize) -> DepthFirstResult:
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
    if search.env.events[FOR_EVER].times:
        raise InputError("a must rule of this game fires for ever; `cardproof check` shows which, and where")
    events = search.game.events
    met = [fault for fault in events.book.faults if search.env.events[events.fault(fault)].times]
    return DepthFirstResult(None, search.states, faulty=met[0].rules[0] if met else None)
