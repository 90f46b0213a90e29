"""SARIF 2.1.0, with all that GitHub's code scanning requires: a result for each failure or warning, at its rule."""

import linecache
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from ..models.ir.nodes import Origin
from .cases import Case
from .json.deals import JsonObject

_LEVELS = {"undecided": "warning", "warning": "warning", "known": "note"}
_ESCAPES = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})
# GitHub takes up to 1,024 characters, and escaping can double them.
_LONGEST_DESCRIPTION = 512


def _text(words: str, longest: int | None = None) -> JsonObject:
    """In SARIF, braces would make a placeholder and square brackets a link."""
    return {"text": words[:longest].translate(_ESCAPES)}


def _artifact(file: Path) -> JsonObject:
    """From the root of the working folder's repository; or from that folder, if it is in none."""
    here = Path.cwd()
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    if (path := file.resolve()).is_relative_to(root):
        return {"uri": quote(path.relative_to(root).as_posix()), "uriBaseId": "%SRCROOT%"}
    return {"uri": path.as_uri()}


def _location(origin: Origin) -> JsonObject:
    line = max(origin.line, 1)
    width = len(linecache.getline(origin.file, line).rstrip())
    region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": width + 1}
    where = {"artifactLocation": _artifact(Path(origin.file)), "region": region}
    return {"physicalLocation": where, "message": _text(": ".join(filter(None, [origin.name, origin.text])))}


def _rule(case: Case) -> JsonObject:
    """It describes the fault, which is what an alert is headed with."""
    quoted = (f"{origin.name}: {origin.text}" for origin in case.rules if origin.text)
    return {
        "id": f"{case.game}/{case.name}",
        "shortDescription": _text(case.message, _LONGEST_DESCRIPTION),
        "fullDescription": _text(" ".join([case.message, *quoted]), _LONGEST_DESCRIPTION),
        "help": _text(case.details or case.message),
    }


def _result(case: Case) -> JsonObject:
    result: JsonObject = {
        "ruleId": f"{case.game}/{case.name}",
        "level": case.severity if case.status == "failed" else _LEVELS[case.status],
        "message": _text(f"{case.message}\n{case.details}".strip()),
        "locations": [_location(case.rules[0])],
        "relatedLocations": [{"id": number, **_location(origin)} for number, origin in enumerate(case.rules[1:], 1)],
        "partialFingerprints": {"cardproof/v1": f"{case.game}/{case.name}"},
    }
    return {**result, "baselineState": case.baseline_state} if case.baseline_state else result


def report(cases: Sequence[Case]) -> JsonObject:
    failing = [case for case in cases if case.status != "passed"]
    run = {
        "tool": {"driver": {"name": "cardproof", "version": version("cardproof"), "rules": list(map(_rule, cases))}},
        "invocations": [{"executionSuccessful": all(case.kind != "not-loaded" for case in cases)}],
        "columnKind": "unicodeCodePoints",
        "results": list(map(_result, failing)),
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
