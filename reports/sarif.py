"""SARIF 2.1.0: a result for each failure or warning, at its rule's file and line."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from ..models.ir.nodes import Origin
from .cases import Case
from .json.deals import JsonObject
from .phrases import path_of

_LEVELS = {"failed": "error", "undecided": "warning", "warning": "warning", "known": "note"}


def _text(words: str) -> JsonObject:
    """In a SARIF message, square brackets would make a link."""
    return {"text": words.replace("[", "\\[").replace("]", "\\]")}


def _location(origin: Origin) -> JsonObject:
    path = Path(path_of(origin))
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix())
    where = {"artifactLocation": {"uri": uri}, "region": {"startLine": origin.line}}
    return {"physicalLocation": where, "message": _text(f"{origin.name}: {origin.text}")}


def _result(case: Case) -> JsonObject:
    result: JsonObject = {
        "ruleId": f"{case.game}/{case.name}",
        "level": case.severity if case.status == "failed" else _LEVELS[case.status],
        "message": _text(f"{case.message}\n{case.details}".strip()),
        "locations": [_location(case.rules[0])],
        "relatedLocations": [{"id": number, **_location(origin)} for number, origin in enumerate(case.rules[1:], 1)],
        "partialFingerprints": {"cardproof/v1": f"{case.game}/{case.name}"},
    }
    return {**result, "baselineState": "unchanged"} if case.status == "known" else result


def report(cases: Sequence[Case]) -> JsonObject:
    rules = [
        {"id": f"{case.game}/{case.name}", "shortDescription": {"text": case.rules[0].text or case.name}}
        for case in cases
    ]
    driver = {"name": "cardproof", "version": version("cardproof"), "rules": rules}
    run = {"tool": {"driver": driver}, "results": [_result(case) for case in cases if case.status != "passed"]}
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
