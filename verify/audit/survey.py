"""Random play under one trial's readings, both fair and by swarm testing, and the faults that it meets."""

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
    """A goal for every fault that a play could show, except endless cycles."""
    claims = [claim.name for claim in variant.book.claims if claim.kind == "always" and not claim.lemma]
    violations = [Goal("violates", name) for name in (CARDS_CONSERVED, *claims)]
    stops = [*fault_goals(variant, "contradiction"), *fault_goals(variant, "gap")]
    return [*violations, *stops, Goal("deadlock"), Goal("trap"), *[Goal("shut-out")] * (variant.players > 1)]


@dataclass
class Survey:
    """`occurrences` has where each fault was met, and `covered` the rules and `sometimes` claims seen to apply."""

    trial: Trial
    occurrences: dict[FaultKey, list[Occurrence]] = field(default_factory=dict)
    covered: set[Goal] = field(default_factory=set)
    games: int = 0
    complete: bool = True

    def play(self, setups: Sequence[Variant], games: int, steered_games: int, seed: int, budget: Budget) -> None:
        """Plays `games` fair games and `steered_games` swarm games at each set-up."""
        wanted = coverage_goals(self.trial.variant)
        for variant in dealable_under(self.trial.variant.readings, setups):
            swarm = Swarm(variant, games, steered_games, seed, budget)
            self.games, self.complete = self.games + swarm.games, self.complete and not swarm.stopped_by
            self.covered |= {goal for goal in wanted if goal not in self.covered and swarm.candidate(goal)}
            for goal in goals_of(variant):
                with budget.giving_up():
                    if candidate := swarm.candidate(goal):
                        seen = self.occurrences.setdefault(goal, [])
                        seen.append(Occurrence(variant, candidate, Share(*swarm.frequency(goal))))
            for candidate, rules, fair_games in swarm.cycles():
                share = Share(fair_games, swarm.fair.games)
                self.occurrences.setdefault(rules, []).append(Occurrence(variant, candidate, share))

    def shows(self, fault: FaultKey) -> bool:
        """Whether the fault was met. A cycle counts as met if a cycle of some of its rules was."""
        if isinstance(fault, Goal):
            return fault in self.occurrences
        return any(isinstance(seen, frozenset) and seen <= fault for seen in self.occurrences)
