"""The results of a census: one deal's `Score`, and the counts over many."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ...models.catalog import SOLITAIRE
from ...models.results import Result
from ..solution import Verdict

CensusGoal = Literal["par", "win"]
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
class Census(Result, shown="game first last winnable unwinnable unknown"):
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
    """Deals won in more draws than their bound. The goal "win" seeks no par, so there it is every win."""
    interrupted: bool = False
    retried: int = 0
    """Deals that needed the second, longer try."""
    replayed: int = 0
    """Lines that the interpreter replayed. Unless that is all of them, the native checker replayed them all."""
    hardest: tuple[Score, ...] = ()
    """The ten deals of highest proven par; among equals, the lowest numbers."""
    open: tuple[Score, ...] = ()
    """The first hundred unknown deals, with the unproven ones if the goal is "par"."""
    readings: Mapping[str, str] = field(default_factory=dict)
    """Those that are not the standard ones."""
    goal: CensusGoal = "par"
    game: str = SOLITAIRE
    """Its name."""
    ranks: str | None = None
    """Those of a smaller deck, such as "A,2,3"."""
    suits: int | None = None
    """How many a smaller deck has."""
    fingerprint: str | None = None
    """A digest of the rules. None for a game with a tuned solver."""
    lost: tuple[int, ...] = ()
    """For the goal "win", the numbers of the first hundred unwinnable deals."""
    assumes: tuple[str, ...] = ()
    """The declared pruning rules that `unwinnable` leans on."""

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
            lost=tuple(sorted(self.lost + other.lost)[:MOST_OPEN]),
            assumes=tuple(sorted({*self.assumes, *other.assumes})),
        )
