"""The results of `check`, `audit`, `explore`, `verify`, `vectors` and `conform` as JSON objects."""

from collections.abc import Iterable

from ...models.formats.versions import FORMAT_VERSION
from ...models.ir.nodes import Origin
from ...verify import (
    Audit,
    Check,
    Conformance,
    Exploration,
    Finding,
    PropertyResult,
    Vector,
    Verification,
    Witness,
    witness_json,
)
from ...verify.audit.findings import KINDS, Comparison, GameAudit
from ...verify.audit.obstacles import Obstacle
from ...verify.shares import Share
from ..phrases import path_of
from .deals import JsonObject
from .proofs import failed_induction
from .simulation import results_json

_COMPARED = ("wins_by_seat", "intervals", "unfinished", "turns")


def _witness(witness: Witness | None) -> JsonObject | None:
    return witness_json(witness) if witness else None


def _origin(origin: Origin) -> JsonObject:
    return {"name": origin.name, "text": origin.text, "file": path_of(origin), "line": origin.line}


def _share(share: Share) -> JsonObject:
    return {"share": share.value, "interval": list(share.interval), "games": share.of}


def property_result(result: PropertyResult) -> JsonObject:
    return {
        **_origin(result.origin),
        "verdict": result.verdict,
        "scope": result.scope,
        "witness": _witness(result.witness),
        "vacuous": result.vacuous,
        "covers": result.covers,
        "cut_short": list(result.cut_short),
        "failed_induction": failed_induction(result.failed_induction),
    }


def check(check: Check) -> JsonObject:
    return {
        "game": check.game,
        "readings": dict(check.readings),
        "verdict": check.verdict,
        "properties": list(map(property_result, check.properties)),
        "never_fired": [origin.name for origin in check.never_fired],
        "missed_by_search": [origin.name for origin in check.missed_by_search],
        "seed": check.seed,
        "command": check.command,
        "format": FORMAT_VERSION,
    }


def exploration(found: Exploration) -> JsonObject:
    return {
        "positions": found.positions,
        "complete": found.complete,
        "winnable": found.winnable,
        "deadlocks": found.deadlocks,
        "traps": found.traps,
        "cycles": found.cycles,
        "can_force_win": found.can_force_win and list(found.can_force_win),
        "can_force_win_seeing_all": found.can_force_win_seeing_all and list(found.can_force_win_seeing_all),
        "states": found.states,
        "depth": found.depth,
        "up_to_suits": found.up_to_suits,
        "verdict": "exhaustive" if found.complete else "unknown",
        "stopped_by": found.stopped_by,
    }


def verification(result: Verification) -> JsonObject:
    about = {"setup": result.witness.scope} if result.witness else {"deal": result.deal and result.deal.to_json()}
    return {"valid": result.valid, "claim": result.claim, "reason": result.reason, **about}


def vectors(made: Iterable[Vector]) -> JsonObject:
    return {"vectors": list(made)}


def conformance(result: Conformance) -> JsonObject:
    faults = [
        {
            "game": fault.game,
            "step": fault.step,
            "rule": fault.rule.name,
            "expected": fault.expected,
            "actual": fault.actual,
            "invariant": fault.invariant,
            "message": fault.message,
            "place": fault.place,
        }
        for fault in result.faults
    ]
    counts = {"games": result.games, "steps": result.steps, "faulty": result.faulty, "unfinished": result.unfinished}
    return {**counts, "faults": faults, "compared": dict(result.compared), "unchecked": list(result.unchecked)}


def _comparison(comparison: Comparison) -> JsonObject:
    named = {"point": comparison.point, "reading": comparison.reading, "against": comparison.standard}
    found: JsonObject = {**named, "verdict": comparison.verdict, "games": comparison.games}
    if comparison.touched and comparison.under_standard and comparison.under_reading:
        found |= {"setup": comparison.setup, "touched": _share(comparison.touched)}
        found["witness"] = _witness(comparison.witness)
        for side, results in ("before", comparison.under_standard), ("after", comparison.under_reading):
            found[side] = {key: value for key, value in results_json(results).items() if key in _COMPARED}
    return found


def _obstacle(obstacle: Obstacle) -> JsonObject:
    failed = obstacle.requirement and _origin(obstacle.requirement)
    return {
        "rule": obstacle.rule.name,
        "players": list(obstacle.players),
        "ban" if obstacle.is_ban else "requirement": failed,
        "argument": obstacle.argument or None,
        "cards": list(obstacle.cards),
    }


def _skilled(finding: Finding) -> JsonObject | None:
    if not (found := finding.skilled):
        return None
    return {"bots": list(found.bots), "players": found.setup.players, "size": found.setup.size, **_share(found.share)}


def finding(finding: Finding) -> JsonObject:
    repair = finding.repair
    strikes = [{"players": setup.players, "size": setup.size, **_share(share)} for setup, share in finding.strikes]
    return {
        "id": finding.id,
        "game": finding.game,
        "kind": finding.kind,
        "severity": finding.severity,
        "cause": finding.cause,
        "point": finding.subject if finding.kind == "ambiguity" else None,
        "summary": finding.summary,
        "rules": [_origin(origin) for origin in finding.rules],
        "players": list(finding.players),
        "readings": finding.readings,
        "strikes": strikes,
        "skilled": _skilled(finding),
        "comparisons": [_comparison(comparison) for comparison in finding.comparisons],
        "obstacles": [_obstacle(obstacle) for obstacle in finding.obstacles],
        "small_deck_only": finding.small_deck_only,
        "witness": _witness(finding.witness),
        "repair": {repair.point: repair.reading} if repair else None,
        "repair_checked": repair.checked if repair else None,
    }


def _game(game: GameAudit) -> JsonObject:
    return {
        "name": game.variant.book.name,
        "complete": game.complete,
        "cut_short": list(game.cut_short),
        "searched": list(game.searched),
        "not_searched": list(game.not_searched),
        "repairs": {repair: list(ids) for repair, ids in game.needed_repairs.items()},
        "alike": [_comparison(comparison) for comparison in game.alike],
    }


def audit(result: Audit) -> JsonObject:
    return {
        "findings": [{**finding(each), "new": result.is_new(each)} for each in result.findings],
        "new": [finding.id for finding in result.new],
        "fixed": list(result.fixed),
        "of_new_kinds": [finding.id for finding in result.of_new_kinds],
        "kinds": list(KINDS),
        "games": [_game(game) for game in result.games],
        "complete": result.complete,
        "command": result.command,
        "format": FORMAT_VERSION,
    }
