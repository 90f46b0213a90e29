"""What the searches for a win share: their memory, their root and the best line that they have found."""

import ctypes
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from ...models import InputError, Variant
from ...models.ir.nodes import Origin
from ..codegen.compiled_game import CompiledGame
from ..codegen.env import FOR_EVER, NEVER, ActionRecord
from ..native.structs import Array, Half, Words, allocate
from .hash_table import MOST_SLOTS
from .kernels.best_first import KERNELS
from .kernels.children import WIN, Node, StateRing
from .kernels.dealing import DealingEnv
from .kernels.tree import Tree, follow_line

AnyTree = TypeVar("AnyTree", bound=Tree)
# Writes the first state, and the order of its stock.
Start = Callable[[CompiledGame, DealingEnv, Words], object]

NODE_BYTES = ctypes.sizeof(Node)
_MOST_CACHED_STATES = 1 << 17


def ring_of(states: int, state_words: int) -> StateRing:
    """For the greatest power of two that is at most so many."""
    size = 1 << max(states, 2).bit_length() - 1
    return StateRing(allocate(int, size * state_words, sparse=True), allocate(Half, size), size - 1)


class TreeSearch(Generic[AnyTree]):
    """It is used again from deal to deal. Its memory, in bytes, costs nothing until it is used."""

    def __init__(self, game: CompiledGame, env: AnyTree, variant: Variant, memory: int) -> None:
        self.game, self.env = game, game.set_up(env, variant)
        words = env.state_words
        env.root, env.current = allocate(int, words), allocate(int, words)
        env.passed = allocate(int, (len(variant.deck) + 1) * words, sparse=True)
        env.spare_keys, env.cache = (
            allocate(int, 2 * game.key_words),
            ring_of(min(memory // 64 // words, _MOST_CACHED_STATES), words),
        )
        self.memory = memory - memory // 8
        self._edge_room = self._log_room = 0
        self._hashes: Words = allocate(int, 0)

    def _allocate(self, nodes: int, keys: int, width: int) -> None:
        env, keys = self.env, min(max(keys, 2), MOST_SLOTS // 2)
        env.node_room, env.nodes, env.line = nodes, allocate(Node, nodes + 1), allocate(int, nodes + 1, sparse=True)
        # The largest table is filled to two thirds.
        env.key_room, env.most_slots = keys, keys * 3 // 2
        env.table.keys, env.table.slots = allocate(int, keys * width), allocate(Half, env.most_slots + 1)

    def _aim(self, start: Start, pruning: int, goal: int = WIN, best: int = NEVER, enough: int = NEVER) -> None:
        env = self.env
        env.fuel = NEVER
        start(self.game, env, env.root)
        env.pruning, env.goal, env.best, env.enough = pruning, goal, best, enough

    def stop(self) -> None:
        """From another thread. It stays stopped until it is told to `resume`."""
        self.env.stop = -1

    def resume(self) -> None:
        self.env.stop = 0

    @property
    def has_line(self) -> bool:
        return self.env.line_length >= 0

    def traced(self) -> tuple[Array[ActionRecord], int, Sequence[int]]:
        """The actions of the best line, how many they are, and a hash of the state after each of its edges."""
        env, edges = self.env, self.env.line_length
        if self._edge_room < edges:
            self._hashes, self._edge_room = allocate(int, 2 * edges), 2 * edges
        while True:
            env.fuel, env.stop, env.logged, env.log_room = NEVER, 0, 0, self._log_room
            KERNELS.run(follow_line, env, self._hashes)
            if env.logged <= self._log_room:
                env.log_room = 0
                return env.log, env.logged, self._hashes[:edges]
            env.log, self._log_room = allocate(ActionRecord, 2 * env.logged), 2 * env.logged

    def faulty_rule(self) -> Origin | None:
        """The first rule in which some play has stopped at a fault."""
        events, noted = self.game.events, self.env.events
        if noted[FOR_EVER].times:
            raise InputError("a must rule of this game fires for ever; `cardproof check` shows which, and where")
        return next((fault.rules[0] for fault in events.book.faults if noted[events.fault(fault)].times), None)
