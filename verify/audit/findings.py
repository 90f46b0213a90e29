"""What an audit hands back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from ...models import Variant
from ...models.ir.nodes import Origin
from ...solvers.budget import Limit
from ..shares import Share
from ..simulate import Results, Simulation
from ..witness.witness import Witness

Kind = Literal[
    "contradiction", "gap", "deadlock", "trap", "impossible-setup",
    "bad-example", "shut-out", "endless", "dead-rule", "ambiguity",
]  # fmt: skip
MOST_SERIOUS_FIRST: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Repair:
    """A reading that removes a finding, and how that was `checked`."""

    point: str
    reading: str
    meaning: str
    checked: str


@dataclass(frozen=True)
class Comparison:
    """One reading of an open point against the standard one.

    If they differ, `touched` is the share of fair random games at `setup` in which they diverge. Otherwise `verdict`
    says whether they are `proved` alike or were only `searched`.
    """

    point: str
    reading: str
    standard: str
    verdict: Literal["differs", "proved", "searched"]
    witness: Witness | None = None
    players: tuple[int, ...] = ()
    setup: str = ""
    touched: Share | None = None
    under_standard: Results | None = None
    under_reading: Results | None = None
    games: int = 0


@dataclass(frozen=True)
class Finding:
    """One fault, however many plays reach it.

    `subject` is the rule, claim or point at fault. `readings` are those that it needs, and `players` the counts at
    which it was seen. `strikes` has its share of fair random games, for each set-up.
    """

    game: str
    kind: Kind
    subject: str
    summary: str
    rules: tuple[Origin, ...]
    witness: Witness
    players: tuple[int, ...] = ()
    strikes: tuple[tuple[Variant, Share], ...] = ()
    repair: Repair | None = None
    comparisons: tuple[Comparison, ...] = ()
    small_deck_only: bool = False

    @property
    def id(self) -> str:
        return f"{self.game}/{self.kind}/{self.subject}"

    @property
    def readings(self) -> dict[str, str]:
        variant = self.witness.variant
        return {**variant.with_readings(self.witness.rival).changed_readings, **variant.changed_readings}

    @property
    def seriousness(self) -> tuple[bool, int, float, str]:
        """Sorts the most serious first."""
        commonest = max((share.value for _, share in self.strikes), default=0.0)
        return self.small_deck_only, MOST_SERIOUS_FIRST.index(self.kind), -commonest, self.id


@dataclass(frozen=True)
class GameAudit:
    """`needed_repairs` has, for each repair of the standard game, the findings that return if it is dropped.

    `alike` has the readings for which no difference was found. `cut_short` has the budgets that ran out before the end.
    """

    variant: Variant
    findings: tuple[Finding, ...]
    needed_repairs: Mapping[str, tuple[str, ...]]
    alike: tuple[Comparison, ...]
    searched: tuple[str, ...]
    simulation: Simulation | None
    cut_short: tuple[Limit, ...] = ()

    @property
    def complete(self) -> bool:
        return not self.cut_short


@dataclass(frozen=True)
class Audit:
    """`baseline` has the ids and summaries of an earlier audit's findings in these games."""

    games: tuple[GameAudit, ...]
    command: str
    baseline: Mapping[str, str] | None = None

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(sorted((f for game in self.games for f in game.findings), key=lambda f: f.seriousness))

    @property
    def complete(self) -> bool:
        return all(game.complete for game in self.games)

    def is_new(self, finding: Finding) -> bool:
        """Whether the baseline lacks it. With no baseline, every finding is new."""
        return finding.id not in (self.baseline or {})

    @property
    def new(self) -> tuple[Finding, ...]:
        return tuple(filter(self.is_new, self.findings))

    @property
    def fixed(self) -> dict[str, str]:
        """The baseline's findings that are gone. An audit that was cut short calls nothing fixed."""
        present = {finding.id for finding in self.findings}
        done = tuple(f"{game.variant.book.name}/" for game in self.games if game.complete)
        return {id: words for id, words in (self.baseline or {}).items() if id not in present and id.startswith(done)}
