"""What an audit hands back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from ...models import Variant
from ...models.errors import unknown_name
from ...models.ir.nodes import Origin
from ...models.results import Result
from ...solvers.budget import Limit
from ..results import Results
from ..shares import Share
from ..simulate import Simulation
from ..witness.witness import Witness
from .baseline import Baseline, lasting_part
from .obstacles import Obstacle

Kind = Literal[
    "contradiction", "gap", "deadlock", "trap", "impossible-setup", "forced-win",
    "rule-order", "bad-example", "shut-out", "endless", "dead-rule", "ambiguity",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)
Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
# A refuted claim is a contradiction too, but play goes on. So these are what a witness shows, and not kinds.
_STOPPING = ("contradiction", "gap", "deadlock", "trap", "impossible-setup")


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
class SkilledShare:
    """The share of those bots' games at one set-up that meet a fault."""

    bots: tuple[str, ...]
    setup: Variant
    share: Share


@dataclass(frozen=True)
class Finding(Result, shown="id severity summary"):
    """One fault, however many plays reach it.

    `subject` is the rule, claim or point at fault. `readings` are those that it needs, and `players` the counts at
    which it was seen. `strikes` has its share of fair random games, for each set-up. `obstacles` say why play is stuck.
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
    obstacles: tuple[Obstacle, ...] = ()
    skilled: SkilledShare | None = None

    @property
    def id(self) -> str:
        return f"{self.game}/{self.kind}/{self.subject}"

    @property
    def readings(self) -> dict[str, str]:
        variant = self.witness.variant
        return {**variant.with_readings(self.witness.rival).changed_readings, **variant.changed_readings}

    @property
    def severity(self) -> Severity:
        """An `error` stops play, or keeps it from starting."""
        if self.small_deck_only or self.kind in ("endless", "ambiguity"):
            return "note"
        return "error" if self.witness.shows in _STOPPING else "warning"

    @property
    def frequency(self) -> float:
        """Its greatest share of fair games. What is wrong before any game is played counts as in all."""
        shares = [*(share for _, share in self.strikes), *(each.touched for each in self.comparisons if each.touched)]
        return max((share.value for share in shares), default=float(self.witness.deal is None))

    @property
    def seriousness(self) -> tuple[int, bool, float, str]:
        """Sorts the most serious first."""
        return SEVERITIES.index(self.severity), bool(self.readings), -self.frequency, self.id

    @property
    def cause(self) -> str:
        """Findings with one cause are reported together: those that one reading repairs, or that are of one pattern."""
        if self.kind == "rule-order":
            return f"{self.game}/{self.kind}/{self.rules[0].name}"
        if self.repair and self.repair.point in self.readings:
            return f"{self.game}/{self.repair.point}"
        return f"{self.game}/{self.kind}" if self.kind in ("endless", "bad-example") and not self.readings else self.id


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
    not_searched: tuple[Kind, ...]
    cut_short: tuple[Limit, ...] = ()

    @property
    def entries(self) -> list[list[Finding]]:
        """The findings other than open points, by cause, the most serious first."""
        by_cause: dict[str, list[Finding]] = {}
        for finding in (finding for finding in self.findings if finding.kind != "ambiguity"):
            by_cause.setdefault(finding.cause, []).append(finding)
        return list(by_cause.values())

    @property
    def open_points(self) -> list[Finding]:
        """Those that change the most games first."""
        return sorted((each for each in self.findings if each.kind == "ambiguity"), key=lambda each: -each.frequency)

    @property
    def complete(self) -> bool:
        return not self.cut_short


@dataclass(frozen=True)
class Audit(Result, shown="findings complete"):
    """`simulate` plays one of its games, for a report that has charts."""

    games: tuple[GameAudit, ...]
    command: str
    simulate: Callable[[GameAudit], Simulation | None]
    baseline: Baseline | None = None

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(sorted((f for game in self.games for f in game.findings), key=lambda f: f.seriousness))

    @property
    def complete(self) -> bool:
        return all(game.complete for game in self.games)

    def is_new(self, finding: Finding) -> bool:
        """Whether the baseline lacks it, though it knew its kind. With no baseline, every finding is new."""
        return self.baseline is None or (self.baseline.knew(finding.kind) and not self.baseline.has(finding.id))

    @property
    def of_new_kinds(self) -> tuple[Finding, ...]:
        """Those of a kind that the baseline's version did not look for."""
        return tuple(each for each in self.findings if self.baseline and not self.baseline.knew(each.kind))

    def failing(self, severity: Severity = "note") -> tuple[Finding, ...]:
        """The new findings that are at least so severe."""
        if severity not in SEVERITIES:
            raise unknown_name("severity", str(severity), SEVERITIES)
        return tuple(each for each in self.new if SEVERITIES.index(each.severity) <= SEVERITIES.index(severity))

    @property
    def new(self) -> tuple[Finding, ...]:
        return tuple(filter(self.is_new, self.findings))

    @property
    def fixed(self) -> dict[str, str]:
        """The baseline's findings that are gone. An audit that was cut short calls nothing fixed."""
        present = {lasting_part(finding.id) for finding in self.findings}
        done = tuple(f"{game.variant.book.name}/" for game in self.games if game.complete)
        earlier = self.baseline.summaries.items() if self.baseline else ()
        return {id: words for id, words in earlier if lasting_part(id) not in present and id.startswith(done)}
