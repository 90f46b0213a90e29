"""The findings of an earlier audit."""

import json
import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ...models.formats.files import decode
from ...models.formats.locations import Location
from ...models.formats.versions import check_version

_MOST_BYTES = 200_000_000
# A baseline with no list of `kinds` was written before these were looked for.
_LATER_KINDS = ("rule-order", "forced-win")


@dataclass(frozen=True)
class Baseline:
    """Each finding's summary by its id, and the kinds that the audit knew, if it says."""

    summaries: Mapping[str, str]
    kinds: Collection[object] | None

    def knew(self, kind: str) -> bool:
        return kind not in _LATER_KINDS if self.kinds is None else kind in self.kinds

    def has(self, id: str) -> bool:
        return lasting_part(id) in map(lasting_part, self.summaries)


def lasting_part(id: str) -> str:
    """A game has one shut-out, which is named after whichever ending its witness has."""
    return re.sub("/shut-out/.*", "/shut-out", id)


def read_baseline(baseline: Mapping[str, object] | str | os.PathLike[str]) -> Baseline:
    """From the JSON of `audit`."""
    place = Location("the baseline" if isinstance(baseline, Mapping) else os.fspath(baseline))
    document = baseline if isinstance(baseline, Mapping) else _load(baseline, place)
    findings = document.get("findings") if isinstance(document, Mapping) else None
    if not isinstance(document, Mapping) or not isinstance(findings, list):
        raise place.error('a baseline is the JSON of an earlier audit, and this has no list of "findings"')
    check_version(document.get("format", 1), place)
    for number, finding in enumerate(findings, 1):
        if not isinstance(finding, dict) or not isinstance(finding.get("id"), str):
            raise place.error(f'finding {number} has no "id"')
    if not isinstance(kinds := document.get("kinds"), list | None):
        raise place.error('its "kinds" must be a list')
    return Baseline({finding["id"]: str(finding.get("summary", "")) for finding in findings}, kinds)


def _load(path: str | os.PathLike[str], place: Location) -> object:
    try:
        with open(path, "rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise place.error(f"cannot read the baseline: {error.strerror}") from None
    if len(data) > _MOST_BYTES:
        raise place.error(f"a baseline has at most {_MOST_BYTES // 1_000_000} MB")
    text = decode(data, place, _MOST_BYTES)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Location(place.source, f"line {error.lineno}").error(f"this is not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise place.error("this JSON is nested too deeply or holds too long a number") from None
