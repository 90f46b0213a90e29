"""Looks for a win of any one-player game, depth first, in code generated from its rules."""

from dataclasses import dataclass

from ...models import InputError, InternalError, Move, State
from ...models.interpreter.play import legal_steps
from .. import fixed, kernels
from ..buffers import Buffer
from ..codegen.program import Program, exact_target
from ..effort import Effort
from ..kernels import descent as job_slots
from ..kernels import env as slots
from ..sightings import sighting

_FIRST_SLOTS, _STATES_BETWEEN_CLOCK_CHECKS = 1 << 12, 200_000


@dataclass(frozen=True)
class Descent:
    """With no `line`, and nothing that it was `stopped_by`, every state was searched."""

    line: tuple[Move, ...] | None
    states: int
    stopped_by: str | None = None


class DepthFirst:
    def __init__(self, first: State, effort: Effort) -> None:
        fixed.load(effort)
        self.first, self.effort, variant = first, effort, first.variant
        self.target = exact_target(first, judging=False, one_way=True)
        self.program = effort.loading(lambda told: Program(self.target, "descending", told))
        self.env = self.program.new_env(variant, first.zone(variant.book.dealing.stock.name))
        self.width = self.program.key_words
        self.entry_words = self.width + 1 + self.target.shape.size // 8
        # A quarter of the memory is set aside for the stack, which costs nothing until it is used.
        room = max((effort.memory << 18) // (8 * self.entry_words + 16), 1)
        self.stack, self.levels = Buffer(room * self.entry_words, sparse=True), Buffer(2 * room + 2, sparse=True)
        self.stack.write(0, [*self.key_of(first), 0, *memoryview(self.target.shape.encode(first)).cast("q")])
        self.levels.write(0, [0, 1])
        self.table, self.job = Buffer(_FIRST_SLOTS * self.width), Buffer(job_slots.DESCENT_WORDS)
        stack = [self.stack.address, room, self.entry_words, self.levels.address, 0]
        self.job.write(0, [*stack, variant.book.distance.declared, self.table.address, _FIRST_SLOTS - 1])

    @property
    def states(self) -> int:
        return self.job.words[job_slots.STATES]

    def key_of(self, state: State) -> tuple[int, ...]:
        held, key = Buffer.holding(self.target.shape.encode(state)), Buffer(self.width)
        self.program.function("key_of")(self.env.address, held.address, key.address)
        return key.read(0, self.width)

    def run(self) -> bool:
        """Whether there is a win. Raises `TimeoutError` or `MemoryError`."""
        while True:
            slot_count = self.job.words[job_slots.TABLE_MASK] + 1
            most = min(slot_count // 2, self.states + _STATES_BETWEEN_CLOCK_CHECKS)
            if (result := fixed.run(kernels.descend, self.env.address, self.job.address, most)) == slots.OUT_OF_ROOM:
                raise MemoryError
            if result != job_slots.PAUSED:
                return result == slots.WON_HERE
            if self.effort.is_spent:
                raise TimeoutError
            self.effort.tell(f"searching: {self.states:,} states")
            if self.states == slot_count // 2:
                self._grow(slot_count)

    def _grow(self, old_slots: int) -> None:
        affordable = [
            times for times in (4, 2) if 8 * self.width * old_slots * (times + 1) <= 3 * self.effort.memory << 18
        ]
        if not affordable:
            raise MemoryError
        mask, old = affordable[0] * old_slots - 1, self.table
        self.table = Buffer((mask + 1) * self.width)
        fixed.run(kernels.rehash, old.address, old_slots, self.table.address, mask, self.width)
        self.job.write(job_slots.TABLE, [self.table.address, mask])

    def line(self) -> tuple[Move, ...]:
        """The interpreter's moves along the keys on the stack, and then its winning one."""
        state, moves = self.first, []
        taken = [self.levels.words[2 * depth] - 1 for depth in range(1, self.job.words[job_slots.DEPTH] + 1)]
        for key in [*(self.stack.read(entry * self.entry_words, self.width) for entry in taken), None]:
            for step in legal_steps(state):
                ended = step.state.over or step.state.fault
                if step.state.winners if key is None else not ended and self.key_of(step.state) == key:
                    break
            else:
                raise InternalError("native code took a step that the interpreter does not have")
            state = step.state
            moves.append(step.move)
        return tuple(moves)


def descend(first: State, effort: Effort) -> Descent:
    """From a state whose stock is in a known order, in a game with no other luck."""
    if first.over or first.fault:
        return Descent(() if first.winners else None, 0)
    search = DepthFirst(first, effort)
    try:
        won = search.run()
    except (TimeoutError, MemoryError, KeyboardInterrupt) as stop:
        cause = "seconds" if isinstance(stop, TimeoutError) else "memory" if isinstance(stop, MemoryError) else "Ctrl-C"
        return Descent(None, search.states, cause)
    if not won and sighting([search.env], slots.FOR_EVER):
        raise InputError("a must rule of this game fires for ever; `cardproof check` shows which, and where")
    return Descent(search.line() if won else None, search.states)
