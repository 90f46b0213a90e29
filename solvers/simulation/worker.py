"""The memory in which one thread plays games in native code."""

from dataclasses import dataclass
from typing import Literal

from ...models import Variant
from ...models.ir import nodes as n
from ...models.ir.rules import Rule
from ..codegen.compiled_game import CompiledGame
from ..codegen.dealing import undealt
from ..kernels import env as slots
from ..native.buffers import Buffer

Style = Literal["uniform", "swarm", "greedy"]
_STYLES = {"uniform": slots.UNIFORM, "swarm": slots.HUNTING, "greedy": slots.GREEDY}
ENTRY_WORDS = 1 + slots.ARG_WORDS


@dataclass(frozen=True)
class Sampling:
    """How games are played. `hunting` draws new weights for every rule and rank in each game, so its shares mean
    nothing. With a `rival`, each game is also played under those readings, until the two part.

    `fuel` is how many iterations of long loops, such as those over subsets, a game may take on average.
    """

    variant: Variant
    style: Style = "uniform"
    seed: int = 0
    most_moves: int = 2000
    watch_cycles: bool = False
    rival: Variant | None = None
    fuel: int = 500_000


def _traits(rule: Rule) -> int:
    drawn = next((index for index, param in enumerate(rule.params, 1) if param.notation == "drawn"), 0)
    kinds = {slots.PASSING: rule.passing, slots.FREE: rule.takes_a_turn}
    kinds |= {slots.BY_LUCK: rule.is_luck, slots.ONLY_DRAWS: rule.only_draws}
    return sum(flag for flag, has in kinds.items() if has) | drawn << slots.DRAWN_SHIFT


def _arg_kinds(rule: Rule) -> int:
    kinds = {n.EachCard: slots.A_CARD, n.EachSubset: slots.A_SUBSET, n.EachNumber: 0}
    return sum(kinds[type(param.over)] << 2 * index for index, param in enumerate(rule.params))


class PlayoutWorker:
    """For one set of readings. A trace has an entry for each move: its rule, and its arguments."""

    def __init__(self, program: CompiledGame, sampling: Sampling, variant: Variant, trace_room: int = 0) -> None:
        book, shape = program.target.book, program.target.shape
        self.env, self.tally = program.new_env(variant), Buffer(slots.TALLY_WORDS)
        self.state, self.trace = Buffer(shape.size // 8), Buffer(trace_room * ENTRY_WORDS)
        self._undealt = Buffer.holding(shape.encode(undealt(variant)))
        for slot, value in {
            slots.SEED: sampling.seed % (1 << 62),
            slots.STYLE: _STYLES[sampling.style],
            slots.MOST_MOVES: sampling.most_moves,
            slots.WATCH_CYCLES: sampling.watch_cycles,
            slots.STATE_WORDS: shape.size // 8,
            slots.RULE_COUNT: len(book.rules),
            slots.TURN_AT: shape.counter[book.turn],
            slots.WON_AT: shape.counter[book.won],
            slots.STOCK_AT: shape.mask[book.dealing.stock],
            slots.TOP_AT: shape.counter[book.top_card] if book.top_card else 0,
            slots.UNDEALT: self._undealt.address,
            slots.STATE: self.state.address,
            slots.TRACE: self.trace.address,
            slots.TRACE_ROOM: trace_room,
            slots.TALLY: self.tally.address,
        }.items():
            self.env.words[slot] = value
        self.env.write(slots.TRAITS, map(_traits, book.rules))
        self.env.write(slots.ARG_KINDS, map(_arg_kinds, book.rules))
        self.env.write(slots.RULE_WEIGHTS, [1] * len(book.rules))
        self._fuel = slots.NEVER

    def allow_fuel(self, total: int) -> None:
        """So much in all, counting what has been used."""
        used, self._fuel = self.fuel_used, min(total, slots.NEVER)
        self.env.words[slots.FUEL] = self._fuel - used

    @property
    def fuel_used(self) -> int:
        return self._fuel - self.env.words[slots.FUEL]

    def choices(self, trace: Buffer) -> list[tuple[int, tuple[int, ...]]]:
        """The moves of the last game."""
        entries = [trace.read(k * ENTRY_WORDS, ENTRY_WORDS) for k in range(self.env.words[slots.TRACE_LENGTH])]
        return [(entry[0], entry[1:]) for entry in entries]
