"""From a search's edges to the interpreter's moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...models import InternalError, Move, Replay, State
from ...models.replay import replay_from
from ..codegen.env import args_of
from ..search.path import Edge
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
        state, moves = first, list[Move]()
        for index, args in self.actions:
            rule = first.variant.book.rules[index]
            step = Edge(rule, args[: len(rule.params)], None if rule.is_luck else 1).step_from(state)
            moves.append(step.move)
            state = step.state
        played = replay_from(first, moves)
        if played.verdict == "illegal":
            raise InternalError(f"the interpreter refuses the solver's line: {played.error}")
        return played


def winning(line: Line, first: State) -> Replay:
    played = line.replayed(first)
    if played.verdict != "won":
        raise InternalError(f"the interpreter finds the solver's line {played.verdict}")
    return played
