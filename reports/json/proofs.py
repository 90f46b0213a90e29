"""Invariants and failed proofs as JSON objects."""

from ...solvers.failed_induction import FailedInduction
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
