"""Finds a reading that removes a finding, and checks that it does."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from ...models import IllegalMove, InputError, Variant
from ...models.ir.rules import OpenPoint, Reading
from ...models.language.readings import UNREPAIRED
from ...solvers.budget import Budget
from ..witness.verification import shows_its_claim
from ..witness.witness import Witness
from .findings import Finding, Repair
from .survey import FaultKey, Survey

# A fault seen fewer times could be missed by luck. Then only a declared repair or the standard reading is believed.
_TOO_RARE_TO_MISS = 30


def _candidates(finding: Finding, fixed: Mapping[str, str]) -> Iterator[tuple[OpenPoint, Reading]]:
    """The readings to try: a point's standard one first, and repairs before others. Optional rules stay as they are."""
    variant = finding.witness.variant
    common = sum(share.count for _, share in finding.strikes) >= _TOO_RARE_TO_MISS
    ranked = []
    for point in variant.book.open_points:
        present = next(reading for reading in point.readings if reading.name == variant.readings[point.name])
        for reading in point.readings:
            standard, is_repair = reading is point.readings[0], reading.kind == "repair"
            if reading is present or "variant" in (reading.kind, present.kind) or point.name in fixed:
                continue
            if reading != UNREPAIRED and (standard or common or is_repair):
                ranked.append(((not standard, not is_repair), point, reading))
    for _, point, reading in sorted(ranked, key=lambda each: each[0]):
        yield point, reading


def _still_shows(witness: Witness, variant: Variant) -> bool:
    try:
        return shows_its_claim(replace(witness, variant=variant), witness.closed.leeway if witness.closed else 0)
    except (IllegalMove, InputError):
        return False


def repair_of(
    finding: Finding, fault: FaultKey, fixed: Mapping[str, str], survey_of: Callable[[Variant], Survey], budget: Budget
) -> Repair | None:
    """The witness must fail under the repair, and a new search must not meet the fault by another way."""
    for point, reading in _candidates(finding, fixed):
        repaired = finding.witness.variant.with_readings({point.name: reading.name})
        with budget.interpreting():
            if _still_shows(finding.witness, repaired):
                continue
        survey = survey_of(repaired)
        if survey.complete and not survey.shows(fault):
            checked = f"the witness fails under it, and {survey.games:,} random games did not meet the fault"
            return Repair(point.name, reading.name, reading.meaning, checked)
    return None
