"""Random play under one trial's readings, both fair and by swarm testing, and the faults that it meets."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...models import Variant
from ...models.ir import build as b
from ...solvers.budget import Budget
from ...solvers.goals import CARDS_CONSERVED, Goal
from ...solvers.rule_order import pair_name
from ...solvers.simulation.swarm import Candidate, Swarm
from ..check.properties import fault_goals
from ..shares import Share
from ..witness.dead_rules import coverage_goals
from .plan import Trial

# What identifies a fault: the goal that shows it or, for an endless cycle, the names of the rules that make it up.
FaultKey = Goal | frozenset[str]
_STALLS_TRIED = 3


@dataclass
class Occurrence:
    """A fault at one set-up: the rounds that met it, and the shortest game of each."""

    setup: Variant
    candidates: list[Candidate] = field(default_factory=list)
    swarms: list[Swarm] = field(default_factory=list)
    share: Share = field(default_factory=lambda: Share(0, 0))


def goals_of(variant: Variant) -> list[Goal]:
    """A goal for every fault that a play could show, except endless cycles. Where nobody chooses, none is shut out."""
    book = variant.under_readings
    claims = [claim.name for claim in book.claims if claim.kind == "always" and not claim.lemma]
    goals = [Goal("violates", name) for name in (CARDS_CONSERVED, *claims)]
    goals += [*fault_goals(variant, "contradiction"), *fault_goals(variant, "gap"), Goal("deadlock"), Goal("trap")]
    live = [rule for rule in book.rules if not b.is_const(rule.enabled, False)]
    goals += [Goal("shut-out")] * (max(book.players) > 1 and any(rule.is_chosen and not rule.is_luck for rule in live))
    return goals + [Goal("rule-order", pair_name(rule, rival)) for rule in live for rival in book.rivals_of(rule)]


@dataclass
class Survey:
    """`covered` has the rules and `sometimes` claims seen to apply. `moves` counts those of the fair games."""

    trial: Trial
    occurrences: dict[FaultKey, dict[Variant, Occurrence]] = field(default_factory=dict)
    covered: set[Goal] = field(default_factory=set)
    games: int = 0
    complete: bool = True
    moves: Counter[Variant] = field(default_factory=Counter)
    fair_games: Counter[Variant] = field(default_factory=Counter)
    _rounds: int = 0
    _watched_for_traps: Counter[Variant] = field(default_factory=Counter)

    def play(
        self, games: Mapping[Variant, int], seed: int, budget: Budget, *, fair: bool = True, cycles: bool = True
    ) -> None:
        """One round: so many swarm games at each set-up, and as many `fair` ones."""
        wanted, goals = coverage_goals(self.trial.variant), goals_of(self.trial.variant)
        seed, self._rounds = seed + self._rounds, self._rounds + 1
        for setup, count in games.items():
            if not (variant := replace(setup, readings=self.trial.variant.readings)).can_be_dealt:
                continue
            swarm = Swarm(
                variant, count * fair, count, seed, budget, cycles=cycles, orders=fair, patience=_STALLS_TRIED
            )
            self.games, self.complete = self.games + swarm.games, self.complete and not swarm.stopped_by
            self.moves[setup] += swarm.fair.steps
            self.fair_games[setup] += swarm.fair.games
            self.covered |= {goal for goal in wanted if goal not in self.covered and swarm.candidate(goal)}
            for goal in goals:
                with budget.giving_up():
                    met, of = swarm.frequency(goal)
                    self._watched_for_traps[setup] += of * (goal.kind == "trap")
                    if candidate := swarm.candidate(goal):
                        self._note(goal, setup, swarm, candidate, met)
            for candidate, rules, met in swarm.cycles():
                self._note(rules, setup, swarm, candidate, met)
        for fault, by_setup in self.occurrences.items():
            played = self._watched_for_traps if fault == Goal("trap") else self.fair_games
            for setup, occurrence in by_setup.items():
                occurrence.share = Share(occurrence.share.count, played[setup])

    def _note(self, fault: FaultKey, setup: Variant, swarm: Swarm, candidate: Candidate, fair_games: int) -> None:
        occurrence = self.occurrences.setdefault(fault, {}).setdefault(setup, Occurrence(swarm.variant))
        occurrence.candidates.append(candidate)
        occurrence.swarms.append(swarm)
        occurrence.share = Share(occurrence.share.count + fair_games, occurrence.share.of)

    def shows(self, fault: FaultKey) -> bool:
        """Whether the fault was met. A cycle counts as met if a cycle of some of its rules was."""
        if isinstance(fault, Goal):
            return fault in self.occurrences
        return any(isinstance(seen, frozenset) and seen <= fault for seen in self.occurrences)
