"""From a search's edges to the interpreter's moves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...models import IllegalMove, InternalError, Replay, State, Step
from ...models.interpreter.notation import write_move
from ...models.interpreter.steps import take_step
from ...models.replay import replay_from
from ..codegen.env import args_of
from ..search.tree import TreeSearch


@dataclass(frozen=True)
class Line:
    """`actions` are rules, by their indexes, and arguments. `hashes` stand for the states that the search kept."""

    actions: tuple[tuple[int, tuple[int, ...]], ...]
    hashes: Sequence[int]
    value: int

    @classmethod
    def found_by(cls, search: TreeSearch[Any]) -> "Line":
        log, length, hashes = search.traced()
        return cls(tuple((each.rule, args_of(each, search.env)) for each in log[:length]), hashes, search.env.best)

    def replayed(self, first: State) -> Replay:
        """The interpreter writes each move, and then reads and plays what it wrote."""
        state, steps = first, list[Step]()
        for index, args in self.actions:
            rule = first.variant.book.rules[index]
            try:
                steps.append(take_step(state, write_move(rule, args[: len(rule.params)], state)))
            except IllegalMove as error:
                raise InternalError(f"the interpreter refuses the solver's line: {error}") from error
            state = steps[-1].state
        return replace(replay_from(state, ()), start=first, steps=tuple(steps))


def winning(line: Line, first: State) -> Replay:
    played = line.replayed(first)
    if played.verdict != "won":
        raise InternalError(f"the interpreter finds the solver's line {played.verdict}")
    return played
