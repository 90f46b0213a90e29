"""Finds the `eventually` claims that random play refutes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...solvers.budget import Budget
from ...solvers.simulation.swarm import Swarm
from ..check.liveness import goals_against, monitored, without_monitor
from ..witness.witness import Witness
from .faults import finding_of
from .findings import Finding
from .survey import Survey
from .surveying import Surveys

_MOVES = 250_000


def unmet_claims(trials: Sequence[Survey], surveys: Surveys, seed: int, budget: Budget) -> Iterator[Finding]:
    """Each claim once, under the first readings and at the first set-up where it fails."""
    variants = [
        (replace(setup, readings=survey.trial.variant.readings), games)
        for survey in trials
        for setup, games in surveys.games_in(_MOVES).items()
    ]
    for claim in variants[0][0].book.eventualities:
        budget.tell(f"random play against {claim.name}")
        swarms = (
            Swarm(watched, games, games, seed, budget)
            for variant, games in variants
            for watched in monitored(claim, [variant] * variant.can_be_dealt)
        )
        candidates = (each for swarm in swarms for goal in goals_against(claim) if (each := swarm.candidate(goal)))
        with budget.giving_up():
            for candidate in candidates:
                if trace := candidate.confirmed():
                    yield finding_of(without_monitor(Witness.of(trace, candidate.goal), variants[0][0]))
                    break
