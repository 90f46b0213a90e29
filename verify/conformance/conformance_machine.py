"""A Hypothesis state machine that plays another implementation beside the model."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import ClassVar, Protocol

from hypothesis import strategies
from hypothesis.stateful import invariant, rule

from ...models import Deal, Step, legal_moves
from ...models.formats.locations import Location
from .differences import difference
from .game_machine import GameMachine
from .logs import cards_by_zone
from .near_misses import near_misses


class Implementation(Protocol):
    def play(self, move: str) -> object:
        """Makes a move and all that follows from it. For an illegal one it raises an exception, and changes nothing."""

    def zones(self) -> Mapping[str, Sequence[str]]:
        """The cards of any zones that it knows, by the model's names."""


class ConformanceMachine(GameMachine):
    build: ClassVar[Callable[[dict[str, list[str]]], Implementation]]

    def on_deal(self, deal: Deal) -> None:
        self.theirs = type(self).build(deal.to_json())

    def on_step(self, step: Step) -> None:
        self.theirs.play(str(step.move))

    @rule(seed=strategies.integers(0, 999))
    def illegal_moves(self, seed: int) -> None:
        for move, why in near_misses(self.state, list(islice(legal_moves(self.state), 200)), Random(seed), 20):
            accepted = False
            with suppress(Exception):
                self.theirs.play(str(move))
                accepted = True
            assert not accepted, f"the implementation accepts an illegal move: {why}"

    @invariant()
    def same_cards(self) -> None:
        zones = cards_by_zone(
            {zone: list(cards) for zone, cards in self.theirs.zones().items()},
            Location("zones()"),
            self.state.variant.book.deck,
        )
        steps = self.run.steps
        found = difference(self.run.state_after(max(len(steps) - 1, 0)), steps[-1] if steps else None, zones)
        assert found is None, f"{found.rule.name}: expected {found.expected}, but the implementation has {found.actual}"
