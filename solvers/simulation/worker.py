"""What one thread needs to play games in native code."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import shake_128
from typing import Literal

from ...models import Card, Variant
from ...models.ir.rules import Rulebook
from ..budget import Budget
from ..codegen.compiled_game import CompiledGame
from ..codegen.dealing import undealt, with_dealing
from ..codegen.env import NEVER, ActionRecord, args_of
from ..codegen.layout import Target
from ..codegen.targets import general_target
from ..native.structs import allocate, words_in, words_of
from .kernels.records import MOST_RECORDED, SAMPLES, SWARM, UNIFORM, Playout

Style = Literal["uniform", "swarm"]
_STYLES = {"uniform": UNIFORM, "swarm": SWARM}


@dataclass(frozen=True)
class Sampling:
    """How games are played. With a `rival`, each is also played under those readings, until the two diverge.

    The style `swarm` draws new weights for every rule and rank in each game, so its shares mean nothing.
    `fuel` is how many iterations of long loops, such as those over subsets, a game may take on average.
    """

    variant: Variant
    style: Style = "uniform"
    seed: int = 0
    most_moves: int = 2000
    watch_cycles: bool = False
    rival: Variant | None = None
    fuel: int = 500_000
    watch_order: bool = False


_GAMES: dict[Target, CompiledGame] = {}


def game_for_playouts(variant: Variant, budget: Budget) -> CompiledGame:
    """One serves for all readings and set-ups."""
    if (target := general_target(with_dealing(variant.book))) not in _GAMES:
        _GAMES.clear()
        _GAMES[target] = CompiledGame(target, budget, judging=True)
    return _GAMES[target]


@lru_cache(maxsize=8)
def _undealt(target: Target, book: Rulebook, deck: tuple[Card, ...]) -> bytes:
    """It is the same for all readings, players and sizes."""
    return target.shape.encode(undealt(Variant(book, {}, book.players[0], book.sizes[0], deck)))


@lru_cache(maxsize=8)
def _multipliers(count: int) -> bytes:
    """Odd words that look random, and are always the same."""
    return bytes(byte | 1 for byte in shake_128().digest(8 * count))


class PlayoutWorker:
    """For one set of readings."""

    def __init__(self, game: CompiledGame, sampling: Sampling, variant: Variant, trace_room: int = 0) -> None:
        self.env = env = game.set_up(Playout(), variant)
        env.seed, env.style = sampling.seed % (1 << 62), _STYLES[sampling.style]
        env.most_moves, env.watch_cycles = sampling.most_moves, sampling.watch_cycles
        env.undealt, env.state = (
            words_of(_undealt(game.target, variant.book, variant.deck)),
            allocate(int, env.state_words),
        )
        env.multipliers = words_of(_multipliers(env.state_words))
        env.trace, env.trace_room = allocate(ActionRecord, trace_room), trace_room
        env.samples = allocate(int, SAMPLES * env.event_count)
        self._fuel = NEVER

    def watch_order(self, game: CompiledGame, spare: "PlayoutWorker") -> None:
        """Has each two musts that are due together tried in both orders, by `spare`."""
        self.env.watches_order, self.env.spare = 1, words_in(spare.env)
        self.env.position_mask, self.env.ending_mask = map(words_of, game.target.shape.result_masks)
        spare.env.other_state = allocate(int, self.env.state_words)
        spare.env.recorded = allocate(ActionRecord, MOST_RECORDED)

    def allow_fuel(self, total: int) -> None:
        """So much in all, counting what has been used."""
        used, self._fuel = self.fuel_used, min(total, NEVER)
        self.env.fuel = self._fuel - used

    @property
    def fuel_used(self) -> int:
        return self._fuel - self.env.fuel

    @property
    def actions(self) -> list[tuple[int, tuple[int, ...]]]:
        """Those of the last game."""
        return [(action.rule, args_of(action, self.env)) for action in self.env.trace[: self.env.trace_length]]
