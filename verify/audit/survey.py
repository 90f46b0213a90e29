"""Random play over every trial and set-up, kept as the faults that each showed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...models import Variant
from ...solvers.budget import Budget
from ...solvers.goals import CARDS_CONSERVED, Goal
from ...solvers.simulation.swarm import Hunt, Lead
from ...solvers.small_decks import live_rules
from ..check.properties import fault_goals
from ..shares import Share
from .plan import Trial

# What an endless circle is known by: the rules that go round it.
Fault = Goal | frozenset[str]


@dataclass(frozen=True)
class Sighted:
    setup: Variant
    lead: Lead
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
    sighted: dict[Fault, list[Sighted]] = field(default_factory=dict)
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
            hunt = Hunt(variant, games, steered_games, seed, budget)
            self.games, self.complete = self.games + hunt.games, self.complete and not hunt.stopped_by
            self.at_work |= {goal for goal in wanted if goal not in self.at_work and hunt.lead(goal)}
            for goal in goals_of(variant):
                with budget.giving_up():
                    if lead := hunt.lead(goal):
                        self.sighted.setdefault(goal, []).append(Sighted(variant, lead, Share(*hunt.strikes(goal))))
            for lead, rules, fair_games in hunt.cycles():
                self.sighted.setdefault(rules, []).append(Sighted(variant, lead, Share(fair_games, hunt.fair.games)))

    def shows(self, fault: Fault) -> bool:
        """A circle counts as shown by any circle of fewer rules."""
        if isinstance(fault, Goal):
            return fault in self.sighted
        return any(isinstance(seen, frozenset) and seen <= fault for seen in self.sighted)
