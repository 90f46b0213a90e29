"""Path reconstruction: from the keys along a path to its edges, and from those to the interpreter's steps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...models import InternalError, State, Step
from ...models.interpreter.machine import machine_of
from ...models.interpreter.steps import step_by
from ...models.ir.rules import Rule
from ..budget import Budget
from ..codegen.compiled_game import CompiledGame
from ..codegen.env import args_of
from ..codegen.interface import CHANCE
from ..native.structs import allocate
from .kernels.expansion import FOUND, Expansion

_FUEL_AN_EDGE = 1 << 28


@dataclass(frozen=True)
class Edge:
    """A move, and who makes it: a player from 1, or None for chance."""

    rule: Rule
    args: tuple[int, ...]
    mover: int | None

    @classmethod
    def kept_in(cls, env: Expansion, rules: Sequence[Rule]) -> "Edge":
        rule = rules[env.action.rule]
        return cls(rule, args_of(env.action, env)[: len(rule.params)], None if env.mover == CHANCE else env.mover + 1)

    def step_from(self, state: State) -> Step:
        machine, mover = machine_of(state.variant.book), None if self.rule.is_luck else state.player
        refused = self.rule not in machine.in_force(state) or machine.objection(self.rule, self.args, state) is not None
        if refused or mover != self.mover:
            raise InternalError(f"native code made a move by `{self.rule.name}` that the interpreter refuses")
        return step_by(self.rule, self.args, state)


def steps_along(
    keys: Iterable[Sequence[int]], state: State, game: CompiledGame, stock: tuple[int, ...], budget: Budget
) -> Iterator[Step]:
    """A key may stand for a state with its suits renamed, so each edge is looked up from the real state."""
    env, width = game.set_up(Expansion(), state.variant, stock), game.key_words
    wanted, entry = allocate(int, width), allocate(int, width)
    env.wanted, env.room = wanted, 1
    for key in keys:
        wanted[:], env.fuel = key, budget.at_least(_FUEL_AN_EDGE)
        found = game.kernel(env, game.encode(state), entry) == FOUND
        if env.fuel < 0:
            raise budget.out_of("work")
        if not found:
            raise InternalError("native code reached a state that none of its moves leads to")
        yield (step := Edge.kept_in(env, state.variant.book.rules).step_from(state))
        state = step.state
