"""The result of `drive` as a JSON object."""

from dataclasses import asdict

from ...models.formats.versions import FORMAT_VERSION
from ...verify import DriveResult, FailedGame
from .deals import JsonObject


def _failure(failure: FailedGame) -> JsonObject:
    fault, variant = failure.deviation, failure.variant
    return {
        "rule": fault.rule.name,
        "message": fault.message,
        "expected": fault.expected,
        "actual": fault.actual,
        "readings": dict(variant.readings),
        "players": variant.players,
        "deal": failure.deal.to_json(),
        "moves": list(map(str, failure.moves)),
        "tried": str(failure.tried) if failure.tried else None,
        "repeatable": failure.repeatable,
    }


def drive(result: DriveResult) -> JsonObject:
    coverage = {key: list(each) if isinstance(each, tuple) else each for key, each in asdict(result.coverage).items()}
    return {
        "format": FORMAT_VERSION,
        "games": result.games,
        "finished": result.finished,
        "steps": result.steps,
        "failure": _failure(result.failure) if result.failure else None,
        "coverage": coverage,
        "compared": dict(result.compared),
    }
