"""A census's settings, and its division into chunks. The same settings give the same counts on any machine."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ...models.catalog import SOLITAIRE
from ..solitaire import Solitaire
from .counts import Census, CensusGoal

Keep = Literal["all", "exceptional"]

# What a folder records, for each goal.
PAR_SETTINGS = ("first", "last", "size", "steps", "readings", "keep", "chunk")
WIN_SETTINGS = ("goal", "game", *PAR_SETTINGS, "ranks", "suits", "fingerprint")
_SAMPLED_LINES = 10
_WIDEST_SAMPLING = 1_000_000


@dataclass(frozen=True)
class Job:
    """The fields that a `Census` has too mean the same here."""

    first: int
    last: int
    size: int
    steps: int
    readings: Mapping[str, str]
    keep: Keep | None
    """Which deals get a row. None when no rows are written."""
    chunk: int
    goal: CensusGoal = "par"
    game: str = SOLITAIRE
    ranks: str | None = None
    suits: int | None = None
    fingerprint: str | None = None
    solitaire: Solitaire | None = field(default=None, compare=False, repr=False)
    """The traced rules, unless the game has a tuned solver. They go with each task, so a worker needs no rules file."""

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (PAR_SETTINGS if self.goal == "par" else WIN_SETTINGS)}

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)

    def no_counts(self, numbers: range) -> Census:
        return Census(
            numbers[0],
            numbers[-1],
            self.size,
            readings=self.readings,
            goal=self.goal,
            game=self.game,
            ranks=self.ranks,
            suits=self.suits,
            fingerprint=self.fingerprint,
        )

    def chunk_at(self, start: int) -> range:
        return range(start, min(start + self.chunk, self.last + 1))

    def chunk_of(self, number: int) -> range:
        return self.chunk_at(number - (number - self.first) % self.chunk)

    @property
    def starts(self) -> range:
        return range(self.first, self.last + 1, self.chunk)

    def chunks(self) -> Iterator[range]:
        return map(self.chunk_at, self.starts)

    def sample_in(self, numbers: range) -> range:
        """The deals of `numbers` whose lines the interpreter replays as a spot check, however easy they are."""
        stride = min(max((self.last - self.first + 1) // _SAMPLED_LINES, 1), _WIDEST_SAMPLING)
        return numbers[(self.first - numbers.start) % stride :: stride]
