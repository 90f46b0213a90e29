"""Turns the faults that random play met into findings, merging those that are the same fault."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from ...solvers.budget import Budget
from ...solvers.goals import Goal
from ...solvers.shrink import MOST_STATES_TO_SHRINK
from ...solvers.simulation.swarm import Candidate
from ..witness.witness import Witness
from .faults import finding_of
from .findings import Finding
from .plan import Trial
from .shut_outs import cause_of
from .survey import FaultKey, Occurrence, Survey

_CANDIDATES_TRIED = 12
# Nobody follows a longer play, and shrinking takes a time that grows with its square.
_LONGEST_TYPICAL = 60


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
        for fault, by_setup in survey.occurrences.items():
            if identity := _identity(fault, survey.trial, by_trial):
                groups.setdefault(identity, []).append(list(by_setup.values()))
    for (fault, point), trials in groups.items():
        budget.tell(f"shrinking a witness: {fault.kind if isinstance(fault, Goal) else 'endless'}")
        occurrences = min(trials, key=partial(_plainness, fault))
        found = None
        with budget.giving_up():
            found = _typical(fault, occurrences, budget)
        if found:
            players = sorted({occurrence.setup.players for trial in trials for occurrence in trial})
            strikes = tuple((each.setup, each.share) for each in occurrences if each.share.of)
            finding = finding_of(found, point)
            yield replace(finding, players=tuple(players), strikes=strikes), fault


def _plainness(fault: FaultKey, occurrences: list[Occurrence]) -> tuple[int, float]:
    """Sorts first the trial with the fewest changed readings, and among those the one where the fault is commonest."""
    # Two readings may break one claim by different rules. The file's first is shown, so that luck does not choose.
    is_claim = isinstance(fault, Goal) and fault.kind == "violates"
    commonness = 0 if is_claim else max(each.share.interval[0] for each in occurrences)
    return len(occurrences[0].setup.changed_readings), -commonness


def _typical(fault: FaultKey, occurrences: list[Occurrence], budget: Budget) -> Witness | None:
    """The shortest of a few fair games at the set-up where the fault is commonest, unless it is too long to follow."""
    at_least = max(each.share.interval[0] for each in occurrences)
    tied = [each for each in occurrences if each.share.value >= at_least]
    commonest = max(tied, key=lambda each: (each.setup.size == occurrences[0].setup.size, each.share.value))
    shortest = sorted((each for at in occurrences for each in at.candidates), key=lambda candidate: candidate.length)
    samples: list[Candidate] = []
    if isinstance(fault, Goal):
        swarm = max(commonest.swarms, key=lambda each: each.frequency(fault)[0])
        samples = sorted(swarm.samples(fault, fair=True), key=lambda candidate: candidate.moves)
        samples = _of_the_usual_cause(samples, budget) if fault.kind == "shut-out" else samples
        if fault.kind == "rule-order":  # the shortest are the likeliest to be false alarms
            shortest = [*shortest[:2], *commonest.swarms[0].samples(fault, fair=False), *shortest[2:]]
    typical = [sample for sample in samples if sample.moves <= _LONGEST_TYPICAL]
    candidates = islice([*typical[: _CANDIDATES_TRIED // 2], *shortest], _CANDIDATES_TRIED)
    return next(filter(None, (_confirmed(each, budget) for each in candidates)), None)


def _confirmed(candidate: Candidate, budget: Budget) -> Witness | None:
    if candidate.size <= MOST_STATES_TO_SHRINK:
        return Witness.of(trace, candidate.goal) if (trace := candidate.confirmed()) else None
    # A large trap is not shrunk, so the interpreter need list its states only once, for the witness.
    with budget.with_grace.interpreting():
        witness = Witness.of(candidate.trace().with_order(), candidate.goal)
        return witness if candidate.goal.is_met_in(witness.closed) else None


def _of_the_usual_cause(samples: list[Candidate], budget: Budget) -> list[Candidate]:
    """The shortest game that shuts a player out is often a lucky win, and not what usually happens."""
    with budget.with_grace.interpreting():
        causes = [cause_of(each.trace().run()).rule for each in samples]
    usual = max(causes, key=causes.count, default=None)
    return [each for each, cause in zip(samples, causes, strict=True) if cause == usual]
