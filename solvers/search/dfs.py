"""A complete search for a win of a one-player game, depth first."""

from ...models import Variant
from ..budget import Budget
from ..codegen.compiled_game import CompiledGame
from ..codegen.env import NEVER
from ..native.structs import allocate
from .kernels.children import WIN
from .kernels.dfs import KERNELS, RECENT_KEYS, Descent, Level, begin_descent, descend
from .tree import NODE_BYTES, Start, TreeSearch

# A search that is so deep for its states is going round a large space of reversible moves, and is unlikely to end.
_WANDERING = 20


class DepthFirst(TreeSearch[Descent]):
    def __init__(self, game: CompiledGame, variant: Variant, memory: int, budget: Budget) -> None:
        budget.loading(KERNELS.load)
        super().__init__(game, Descent(), variant, memory)
        env, key_bytes = self.env, 8 * game.key_words
        nodes = max(self.memory // 3 // (NODE_BYTES + key_bytes + 16), 2)
        self._allocate(nodes, self.memory * 2 // 3 // (key_bytes + 6), game.key_words)
        env.keys, env.order = allocate(int, (nodes + 2) * game.key_words), allocate(int, nodes + 1)
        env.levels, env.recent = allocate(Level, nodes + 1, sparse=True), allocate(int, RECENT_KEYS)
        env.guided = game.target.book.distance.declared

    def begin(self, start: Start, pruning: int, goal: int = WIN, best: int = NEVER, enough: int = NEVER) -> None:
        self._aim(start, pruning, goal, best, enough)
        KERNELS.run(begin_descent, self.env)

    def run(self, most_states: int) -> int:
        """Goes on until it has met so many in all. Returns `FOUND`, `EXHAUSTED`, `OUT_OF_ROOM` or `PAUSED`."""
        return KERNELS.run(descend, self.env, most_states)

    @property
    def states(self) -> int:
        return self.env.table.key_count

    @property
    def wanders(self) -> bool:
        return self.env.depth * _WANDERING > self.states
