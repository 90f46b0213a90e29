"""What a worker finds of consecutive deals, deal by deal."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..solution import Verdict
from .counts import Score

VERDICTS: tuple[Verdict, ...] = ("winnable", "unwinnable", "unknown")


@dataclass(frozen=True)
class Scores:
    """For the goal par. `losing_draws` stands for "no line" in `draws` and for "no win" in `bounds`."""

    numbers: range
    losing_draws: int
    draws: NDArray[np.uint8]
    bounds: NDArray[np.uint8]
    retried: int
    replayed: int

    @property
    def codes(self) -> NDArray[np.uint8]:
        """As in `Verdicts`."""
        no_line, no_win = self.draws == self.losing_draws, self.bounds == self.losing_draws
        return np.asarray(2 * no_line.astype(np.uint8) - no_win, np.uint8)

    def where(self, chosen: NDArray[np.bool_], most: int) -> tuple[Score, ...]:
        return tuple(
            Score(self.numbers[index], self._real(self.draws[index]), self._real(self.bounds[index]))
            for index in np.flatnonzero(chosen)[:most].tolist()
        )

    def _real(self, draws: np.uint8) -> int | None:
        return int(draws) if draws < self.losing_draws else None


@dataclass(frozen=True)
class Verdicts:
    """For the goal win. A deal's code is the place of its verdict in `VERDICTS`."""

    numbers: range
    codes: NDArray[np.uint8]
    retried: int = 0
    replayed: int = 0
    assumes: tuple[str, ...] = ()

    def indices_of(self, verdict: Verdict) -> NDArray[np.intp]:
        return np.flatnonzero(self.codes == VERDICTS.index(verdict))


def joined(parts: Sequence[Verdicts]) -> Verdicts:
    """The parts must adjoin, and may come in any order."""
    parts = sorted(parts, key=lambda part: part.numbers.start)
    return Verdicts(
        range(parts[0].numbers.start, parts[-1].numbers.stop),
        np.concatenate([part.codes for part in parts]),
        sum(part.retried for part in parts),
        sum(part.replayed for part in parts),
        parts[0].assumes,
    )
