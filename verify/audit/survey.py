"""Random play over every trial and set-up, kept as the faults that each showed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...models import Variant
from ...solvers.budget import Budget
from ...solvers.goals import CARDS_CONSERVED, Goal
from ...solvers.simulation.swarm import Candidate, Swarm
from ...solvers.small_decks import live_rules
from ..check.properties import fault_goals
from ..shares import Share
from .plan import Trial

# What an endless circle is known by: the rules that go round it.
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
    sighted: dict[FaultKey, list[Occurrence]] = field(default_factory=dict)
    at_work: set[Goal] = field(default_factory=set)
    games: int = 0
    complete: bool = True

    def play(self, setups: Sequence[Variant], games: int, steered_games: int, seed: int, budget: Budget) -> None:
        """So many games at each set-up."""
        book = self.trial.variant.book
        wanted = [
            *live_rules(self.trial.variant),
            *(Goal("meets", c.name) for c in book.claims if c.kind == "sometimes"),
        ]
        for setup in setups:
            variant = replace(setup, readings=self.trial.variant.readings)
            if not variant.can_be_dealt:
                continue
            swarm = Swarm(variant, games, steered_games, seed, budget)
            self.games, self.complete = self.games + swarm.games, self.complete and not swarm.stopped_by
            self.at_work |= {goal for goal in wanted if goal not in self.at_work and swarm.candidate(goal)}
            for goal in goals_of(variant):
                with budget.giving_up():
                    if candidate := swarm.candidate(goal):
                        self.sighted.setdefault(goal, []).append(
                            Occurrence(variant, candidate, Share(*swarm.strikes(goal)))
                        )
            for candidate, rules, fair_games in swarm.cycles():
                self.sighted.setdefault(rules, []).append(
                    Occurrence(variant, candidate, Share(fair_games, swarm.fair.games))
                )

    def shows(self, fault: FaultKey) -> bool:
        """A circle counts as shown by any circle of fewer rules."""
        if isinstance(fault, Goal):
            return fault in self.sighted
        return any(isinstance(seen, frozenset) and seen <= fault for seen in self.sighted)
