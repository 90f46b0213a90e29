"""The JSON of any result, for its `to_json`."""

from collections.abc import Callable
from typing import Any

from .. import models, solvers, verify
from . import bot_hint
from .cookie_monster import hint
from .json import census, conformance, deals, proofs, rulebook, rules, simulation
from .json.deals import JsonObject

_WRITERS: dict[type, Callable[[Any], JsonObject]] = {
    models.Replay: deals.replay,
    solvers.Solution: deals.solution,
    solvers.Found: census.found,
    solvers.Census: census.census,
    solvers.Construction: census.construction,
    solvers.Hint: hint.as_json,
    solvers.SolitaireHint: deals.hint,
    solvers.BotHint: bot_hint.as_json,
    verify.Check: rules.check,
    verify.PropertyResult: rules.property_result,
    verify.Invariants: proofs.invariants,
    verify.Exploration: rules.exploration,
    verify.Audit: rules.audit,
    verify.Finding: rules.finding,
    verify.Simulation: simulation.simulation,
    verify.RulebookText: rulebook.rulebook,
    verify.Witness: verify.witness_json,
    verify.Verification: rules.verification,
    verify.Conformance: rules.conformance,
    verify.DriveResult: conformance.drive,
}


def to_json(result: object) -> JsonObject:
    return _WRITERS[type(result)](result)
