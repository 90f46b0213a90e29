"""Turns a path of stored keys back into the interpreter's moves."""

from collections.abc import Iterable, Iterator

from ...models import InternalError, State, Step
from ...models.interpreter.steps import legal_steps
from ..codegen.compiled_game import CompiledGame
from ..native.buffers import Buffer


def steps_along(keys: Iterable[tuple[int, ...]], state: State, program: CompiledGame, env: Buffer) -> Iterator[Step]:
    for key in keys:
        for step in legal_steps(state):
            ongoing = not (step.state.over or step.state.fault)
            if ongoing and program.key_of(env, program.target.shape.encode(step.state)) == key:
                break
        else:
            raise InternalError("native code reached a state that no move of the interpreter leads to")
        state = step.state
        yield step
