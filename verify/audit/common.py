"""Turns the faults that random play met into findings, merging those that are the same fault."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...solvers.budget import Budget
from ...solvers.goals import Goal
from ..witness.witness import Witness
from .faults import finding_of
from .findings import Finding
from .plan import Trial
from .survey import FaultKey, Occurrence, Survey

_CANDIDATES_TRIED = 3


def _identity(fault: FaultKey, trial: Trial, surveys: dict[Trial, Survey]) -> tuple[FaultKey, str] | None:
    """The key by which occurrences are merged: the fault, and what it is blamed on. None if a simpler one covers it."""
    if isinstance(fault, frozenset):
        fewer = any(isinstance(seen, frozenset) and seen < fault for s in surveys.values() for seen in s.occurrences)
        return None if fewer else (fault, "")
    if fault.is_momentary:
        return fault, ""
    while trial.base and surveys[trial.base].shows(fault):
        trial = trial.base
    if trial.base and not trial.point:  # every repair was dropped at once
        elsewhere = any(other is not trial and survey.shows(fault) for other, survey in surveys.items())
        if elsewhere:
            return None
    return fault, trial.blamed


def common_findings(surveys: Sequence[Survey], budget: Budget) -> Iterator[tuple[Finding, FaultKey]]:
    """Each fault once, under the fewest changed readings that it needs."""
    by_trial = {survey.trial: survey for survey in surveys}
    groups: dict[tuple[FaultKey, str], list[list[Occurrence]]] = {}
    for survey in surveys:
        for fault, occurrences in survey.occurrences.items():
            if identity := _identity(fault, survey.trial, by_trial):
                groups.setdefault(identity, []).append(occurrences)
    for (fault, point), trials in groups.items():
        budget.tell(f"shrinking a witness: {fault.kind if isinstance(fault, Goal) else 'endless'}")
        occurrences = min(trials, key=lambda occurrences: len(occurrences[0].setup.changed_readings))
        # The shortest shut-out is a freak win, so for a shut-out prefer the set-up where it is commonest.
        usual = fault == Goal("shut-out")
        best = sorted(occurrences, key=lambda occurrence: (-occurrence.share.value * usual, occurrence.candidate.moves))
        candidates = [occurrence.candidate for occurrence in best[:_CANDIDATES_TRIED]]
        trace = None
        with budget.giving_up():
            trace = next(filter(None, (candidate.confirmed() for candidate in candidates)), None)
        if trace:
            players = sorted({occurrence.setup.players for trial in trials for occurrence in trial})
            by_setup = {(each.setup.size, each.setup.players): each for each in _by_share(occurrences)}
            strikes = tuple((each.setup, each.share) for _, each in sorted(by_setup.items()))
            finding = finding_of(Witness.of(trace, candidates[0].goal), point)
            yield replace(finding, players=tuple(players), strikes=strikes), fault


def _by_share(occurrences: list[Occurrence]) -> list[Occurrence]:
    """The occurrences that were measured in fair games, those with the most games last."""
    return sorted((each for each in occurrences if each.share.of), key=lambda each: (each.share.of, each.share.count))
