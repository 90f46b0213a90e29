"""What a set of test cases has covered."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...models import Variant
from .probes import Probe
from .scenarios import Scenarios


@dataclass(frozen=True)
class Coverage:
    """Of all the `mutants`, the search found a position for so many that are `exposable`, and the tests `exposed` some.

    A mutant for which it found none may well mean just what its rule does.
    """

    players: tuple[int, ...]
    rules: tuple[str, ...]
    missed_rules: tuple[str, ...]
    phases: tuple[str, ...]
    missed_phases: tuple[str, ...]
    endings: tuple[str, ...]
    mutants: int
    exposable: int
    exposed: int


class CoverageTally:
    def __init__(self, scenarios: Scenarios) -> None:
        self._scenarios = scenarios
        self._players, self._rules, self._shown = set[int](), set[str](), set[Probe]()

    def add(self, variant: Variant, rules: Iterable[str], shown: Iterable[Probe]) -> None:
        self._players.add(variant.players)
        self._rules.update(rules)
        self._shown.update(shown)

    def coverage(self) -> Coverage:
        probes, rules = self._scenarios.probes, dict.fromkeys(goal.name for goal in self._scenarios.rules)

        def names(kind: str, *, shown: bool) -> tuple[str, ...]:
            return tuple(probe.name for probe in probes if probe.kind == kind and (probe in self._shown) == shown)

        return Coverage(
            tuple(sorted(self._players)),
            tuple(rule for rule in rules if rule in self._rules),
            tuple(rule for rule in rules if rule not in self._rules),
            names("phase", shown=True),
            names("phase", shown=False),
            names("ending", shown=True),
            *(sum(probe.is_mutant for probe in each) for each in (probes, self._scenarios.reached, self._shown)),
        )
