"""A proportion of games, with its confidence interval."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    @property
    def value(self) -> float:
        return self.count / self.of if self.of else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sound for a share near 0 or 1."""
        if not self.of:
            return 0.0, 1.0
        middle = (self.count + _Z**2 / 2) / (self.of + _Z**2)
        reach = _Z * sqrt(self.count * (1 - self.value) + _Z**2 / 4) / (self.of + _Z**2)
        return (middle - reach if self.count else 0.0), (middle + reach if self.count < self.of else 1.0)
