"""A mean over games, with its confidence interval."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import fsum, hypot, sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """The mean `value` of so many `games`. Its standard `error` is None if they are too few to tell."""

    value: float
    error: float | None
    games: int

    @classmethod
    def of(cls, counts: Mapping[int, int], divisor: int = 1) -> "Estimate | None":
        """From how often each value came, each divided by `divisor`. None if none did."""
        if not (games := sum(counts.values())):
            return None
        mean = sum(value * count for value, count in counts.items()) / games
        squares = fsum((value - mean) ** 2 * count for value, count in counts.items())
        return cls(mean / divisor, sqrt(squares / (games - 1) / games) / divisor if games > 1 else None, games)

    @property
    def interval(self) -> tuple[float, float] | None:
        """At 95%, by the normal approximation."""
        return None if self.error is None else (self.value - _Z * self.error, self.value + _Z * self.error)

    def less(self, other: "Estimate") -> "Estimate":
        """The difference from the mean of other games."""
        error = None if self.error is None or other.error is None else hypot(self.error, other.error)
        return Estimate(self.value - other.value, error, self.games)
