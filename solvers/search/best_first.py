"""Best-first searches of a one-player game: for any win, for a shorter one, and for the shortest."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...models import Variant
from ...models.ir import nodes as n
from ...models.ir.shortfall import shortfall_of
from ...models.ir.walk import find
from ..budget import Budget
from ..codegen.compiled_game import CompiledGame
from ..codegen.env import NEVER
from ..native.structs import Half, allocate
from .kernels.best_first import KERNELS, Frontier, advance, begin_frontier, fill_corridor
from .kernels.children import WIN
from .tree import NODE_BYTES, Start, TreeSearch, ring_of

_MOST_CHILDREN = 1024


@dataclass(frozen=True)
class Weights:
    """What a priority adds up: a state's distance, its moves, and a random number below `noise`.

    `features` are the weights within a derived distance, in the order of `codegen/env.py`.
    """

    distance: int
    moves: int
    noise: int = 0
    features: tuple[int, ...] = ()


class BestFirst(TreeSearch[Frontier]):
    """If it is `exact`, it is A*."""

    def __init__(
        self, game: CompiledGame, variant: Variant, memory: int, budget: Budget, *, exact: bool = False
    ) -> None:
        budget.loading(KERNELS.load)
        super().__init__(game, Frontier(), variant, memory)
        env, width = self.env, game.key_words if exact else 1
        nodes = max(self.memory // (NODE_BYTES + 8 * width + 26), 2 * _MOST_CHILDREN)
        self._allocate(nodes, nodes, width)
        env.heap, env.costs, env.is_exact = allocate(int, nodes), allocate(Half, nodes), exact
        env.waiting, env.stock_words = allocate(int, nodes, sparse=True), game.target.set_bits // 64
        env.child_keys = allocate(int, (_MOST_CHILDREN + 2) * game.key_words)
        env.children = ring_of(_MOST_CHILDREN, env.state_words)
        in_stock = len(variant.deck) - sum(count for _, _, count in variant.shares)
        drawing = [move for move in find(game.target.book.rules, n.Transfer) if move.source.zone.kind == "stock"]
        self._draws = in_stock // len(drawing) if drawing else 0
        shortfall = shortfall_of(game.target.book)
        self._is_bounded = bool(shortfall and shortfall.one_a_move)

    def begin(
        self,
        start: Start,
        pruning: int,
        weights: Weights,
        *,
        seed: int = 0,
        in_stages: int = 0,
        goal: int = WIN,
        best: int = NEVER,
        enough: int = NEVER,
    ) -> None:
        """It looks for a line with a value below `best`, and ends at one that is at most `enough`.

        So many expansions `in_stages` are shared out between one draw from the stock and the next.
        """
        self._aim(start, pruning, goal, best, enough)
        env = self.env
        env.distance_weight, env.move_weight, env.noise, env.seed = weights.distance, weights.moves, weights.noise, seed
        env.stage_quota = -(-in_stages // (self._draws + 2)) if self._draws else 0
        env.weights[: len(weights.features)] = weights.features
        env.is_bounded, env.reach = self._is_bounded and goal == WIN and (best != NEVER or env.is_exact), 0
        KERNELS.run(begin_frontier, env)

    def keep_near(self, line: Sequence[int], reach: int) -> None:
        """After `begin`: it goes by the fewest moves, less than `reach` edges from the states with these hashes."""
        env, hashes = self.env, allocate(int, len(line))
        hashes[:] = line
        env.reach, env.corridor.keys = reach, allocate(int, len(line))
        env.corridor.slots = allocate(Half, 4 * len(line) + 1)
        KERNELS.run(fill_corridor, env, hashes, len(line))

    def run(self, most_expansions: int) -> int:
        """Goes on until it has expanded so many in all. Returns `FOUND`, `EXHAUSTED`, `OUT_OF_ROOM` or `PAUSED`."""
        return KERNELS.run(advance, self.env, most_expansions)

    @property
    def states(self) -> int:
        return self.env.expanded
