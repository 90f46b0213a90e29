"""The results of a census: one deal's `Score`, and the counts over many."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..solution import Verdict

MOST_HARDEST = 10
MOST_OPEN = 100


@dataclass(frozen=True)
class Score:
    """What is known of one numbered deal."""

    number: int
    draws: int | None
    """The draws of the best line. None without one."""
    bound: int | None
    """No win has fewer draws. None when the deal is unwinnable."""

    @property
    def verdict(self) -> Verdict:
        return "winnable" if self.draws is not None else "unwinnable" if self.bound is None else "unknown"

    @property
    def par(self) -> int | None:
        """None unless it is proven."""
        return self.draws if self.draws == self.bound else None


@dataclass(frozen=True)
class Census:
    """Counts over numbered deals. `par`, `unwinnable`, `unknown` and `unproven` add up to `deals`."""

    first: int
    last: int
    size: int
    deals: int = 0
    """How many were counted: all from `first` to `last`, unless interrupted."""
    par: Mapping[int, int] = field(default_factory=dict)
    """Deals by proven par."""
    unwinnable: int = 0
    unknown: int = 0
    """Deals that the budget left undecided."""
    unproven: int = 0
    """Deals won in more draws than their bound."""
    interrupted: bool = False
    retried: int = 0
    """Deals that needed the second, longer try."""
    replayed: int = 0
    """Lines that the interpreter replayed. Unless that is all of them, the native checker replayed them all."""
    hardest: tuple[Score, ...] = ()
    """The ten deals of highest proven par; among equals, the lowest numbers."""
    open: tuple[Score, ...] = ()
    """The first hundred unknown or unproven deals."""
    readings: Mapping[str, str] = field(default_factory=dict)
    """Those that are not the standard ones."""

    @property
    def winnable(self) -> int:
        return self.deals - self.unwinnable - self.unknown

    def plus(self, other: "Census") -> "Census":
        """With the counts of other deals too. The order of adding makes no difference."""
        hardest = sorted(self.hardest + other.hardest, key=lambda score: (-(score.par or 0), score.number))
        return replace(
            self,
            first=min(self.first, other.first),
            last=max(self.last, other.last),
            deals=self.deals + other.deals,
            par=dict(sorted((Counter(self.par) + Counter(other.par)).items())),
            unwinnable=self.unwinnable + other.unwinnable,
            unknown=self.unknown + other.unknown,
            unproven=self.unproven + other.unproven,
            interrupted=self.interrupted or other.interrupted,
            retried=self.retried + other.retried,
            replayed=self.replayed + other.replayed,
            hardest=tuple(hardest[:MOST_HARDEST]),
            open=tuple(sorted(self.open + other.open, key=lambda score: score.number)[:MOST_OPEN]),
        )
