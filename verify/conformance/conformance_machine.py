"""A Hypothesis state machine that plays another implementation beside the model."""

from collections.abc import Callable
from itertools import chain, islice
from random import Random
from typing import ClassVar

from hypothesis import strategies
from hypothesis.stateful import rule

from ...models import Deal, Move, Step, legal_moves
from .differences import Deviation
from .game_machine import GameMachine
from .implementations import Implementation, PythonSubject
from .near_misses import near_misses, refused_choices
from .side_by_side import SideBySide


class ConformanceMachine(GameMachine):
    build: ClassVar[Callable[..., Implementation]]

    @property
    def theirs(self) -> Implementation:
        return self._subject.game

    def on_deal(self, deal: Deal) -> None:
        self._subject = PythonSubject(type(self).build)
        self._pair = SideBySide(self._subject)
        self._judge(None if self.state.fault else self._pair.deal(deal, self.state))

    def on_step(self, step: Step) -> None:
        self._judge(None if step.state.fault else self._pair.move(self.run.state_after(len(self.run.steps) - 1), step))

    @rule(seed=strategies.integers(0, 999))
    def illegal_moves(self, seed: int) -> None:
        state, random, steps = self.state, Random(seed), self.run.steps
        legal = list(islice(legal_moves(state), 200))
        moves = chain(refused_choices(state, random, 10), near_misses(state, legal, random, 20))
        self._judge(*(self._pair.illegal_moves(state, moves) or (None,)))
        self._judge(self._pair.compare(self.run.state_after(max(len(steps) - 1, 0)), steps[-1] if steps else None))

    def _judge(self, found: Deviation | None, tried: Move | None = None) -> None:
        if found:
            self.fail(found, tried)
