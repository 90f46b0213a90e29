"""The findings that random play came upon."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...solvers.budget import Budget
from ...solvers.goals import Goal
from ..witness.witness import Witness
from .faults import finding_of
from .findings import Finding
from .plan import Trial
from .survey import Fault, Sighted, Survey

_LEADS_TRIED = 3


def _identity(fault: Fault, trial: Trial, surveys: dict[Trial, Survey]) -> tuple[Fault, str] | None:
    """What makes sightings one finding; None for one that only repeats a simpler one."""
    if isinstance(fault, frozenset):
        fewer = any(isinstance(seen, frozenset) and seen < fault for s in surveys.values() for seen in s.sighted)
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


def common_findings(surveys: Sequence[Survey], budget: Budget) -> Iterator[tuple[Finding, Fault]]:
    """Each fault once, under the fewest changed readings that it needs."""
    by_trial = {survey.trial: survey for survey in surveys}
    groups: dict[tuple[Fault, str], list[list[Sighted]]] = {}
    for survey in surveys:
        for fault, sightings in survey.sighted.items():
            if identity := _identity(fault, survey.trial, by_trial):
                groups.setdefault(identity, []).append(sightings)
    for (fault, point), trials in groups.items():
        budget.tell(f"shrinking a witness: {fault.kind if isinstance(fault, Goal) else 'endless'}")
        sightings = min(trials, key=lambda sightings: len(sightings[0].setup.changed_readings))
        # The shortest shut-out is a freak win; the telling one is where it is commonest.
        usual = fault == Goal("shut-out")
        best = sorted(sightings, key=lambda sighting: (-sighting.share.value * usual, sighting.lead.moves))
        leads = [sighting.lead for sighting in best[:_LEADS_TRIED]]
        play = None
        with budget.giving_up():
            play = next(filter(None, (lead.confirmed() for lead in leads)), None)
        if play:
            players = sorted({sighting.setup.players for trial in trials for sighting in trial})
            shares = {(sighting.setup.size, sighting.setup.players): sighting for sighting in _by_share(sightings)}
            strikes = tuple((sighting.setup, sighting.share) for _, sighting in sorted(shares.items()))
            finding = finding_of(Witness.of(play, leads[0].goal), point)
            yield replace(finding, players=tuple(players), strikes=strikes), fault


def _by_share(sightings: list[Sighted]) -> list[Sighted]:
    """Those with fair games behind them, the best founded last."""
    return sorted((each for each in sightings if each.share.of), key=lambda each: (each.share.of, each.share.count))
