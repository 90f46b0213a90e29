"""Invariants and failed proofs as JSON objects."""

from ...models.formats.versions import FORMAT_VERSION
from ...solvers.failed_induction import FailedInduction
from ...verify import Invariants
from ..phrases import path_of
from .deals import JsonObject


def failed_induction(failed: FailedInduction | None) -> JsonObject | None:
    if failed is None:
        return None
    rule = failed.rule and {"name": failed.rule.name, "file": path_of(failed.rule), "line": failed.rule.line}
    return {
        "cause": failed.cause,
        "summary": failed.summary,
        "setup": failed.setup,
        "rule": rule,
        "arguments": dict(failed.arguments),
        "state": dict(failed.state),
    }


def invariants(found: Invariants) -> JsonObject:
    return {
        "game": found.variant.book.name,
        "readings": dict(found.variant.readings),
        "invariants": [{"text": each.text, "scope": each.scope} for each in found.invariants],
        "unfinished": list(found.unfinished),
        "cut_short": list(found.cut_short),
        "format": FORMAT_VERSION,
    }
