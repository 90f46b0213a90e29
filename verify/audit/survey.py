"""Random play over every trial and set-up, kept as the faults that each showed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...models import Variant
from ...solvers.budget import Budget
from ...solvers.goals import CARDS_CONSERVED, Goal
from ...solvers.simulation.swarm import Candidate, Swarm
from ..check.properties import fault_goals
from ..setups import dealable_under
from ..shares import Share
from ..witness.dead_rules import coverage_goals
from .plan import Trial

# What identifies a fault: the goal that shows it or, for an endless cycle, the names of the rules that make it up.
FaultKey = Goal | frozenset[str]


@dataclass(frozen=True)
class Occurrence:
    setup: Variant
    candidate: Candidate
    share: Share


def goals_of(variant: Variant) -> list[Goal]:
    """Every fault that a play could show, but endless ones."""
    claims = [claim.name for claim in variant.book.claims if claim.kind == "always" and not claim.lemma]
    violations = [Goal("violates", name) for name in (CARDS_CONSERVED, *claims)]
    stops = [*fault_goals(variant, "contradiction"), *fault_goals(variant, "gap")]
    return [*violations, *stops, Goal("deadlock"), Goal("trap"), *[Goal("shut-out")] * (variant.players > 1)]


@dataclass
class Survey:
    """One trial."""

    trial: Trial
    occurrences: dict[FaultKey, list[Occurrence]] = field(default_factory=dict)
    covered: set[Goal] = field(default_factory=set)
    games: int = 0
    complete: bool = True

    def play(self, setups: Sequence[Variant], games: int, steered_games: int, seed: int, budget: Budget) -> None:
        """So many games at each set-up."""
        wanted = coverage_goals(self.trial.variant)
        for variant in dealable_under(self.trial.variant.readings, setups):
            swarm = Swarm(variant, games, steered_games, seed, budget)
            self.games, self.complete = self.games + swarm.games, self.complete and not swarm.stopped_by
            self.covered |= {goal for goal in wanted if goal not in self.covered and swarm.candidate(goal)}
            for goal in goals_of(variant):
                with budget.giving_up():
                    if candidate := swarm.candidate(goal):
                        seen = self.occurrences.setdefault(goal, [])
                        seen.append(Occurrence(variant, candidate, Share(*swarm.strikes(goal))))
            for candidate, rules, fair_games in swarm.cycles():
                share = Share(fair_games, swarm.fair.games)
                self.occurrences.setdefault(rules, []).append(Occurrence(variant, candidate, share))

    def shows(self, fault: FaultKey) -> bool:
        """A circle counts as shown by any circle of fewer rules."""
        if isinstance(fault, Goal):
            return fault in self.occurrences
        return any(isinstance(seen, frozenset) and seen <= fault for seen in self.occurrences)
