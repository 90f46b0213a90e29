"""A census as a JSON object, and back. `census --json`, a report and a folder's chunks all use these forms.

A census for par is format 1, and one for the goal win is format 2.
"""

import json
import os
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...models.errors import InputError
from ...models.formats.documents import json_document
from ...models.formats.files import read_text
from ...models.formats.locations import Location
from ...models.formats.versions import check_version
from ...models.numbering import check_deal_range, check_size
from .counts import Census, CensusGoal, Score

FORMATS: dict[CensusGoal, int] = {"par": 1, "win": 2}
_COUNTS = ("first", "last", "size", "deals", "unwinnable", "unknown", "retried", "replayed")


def read_document(path: str | os.PathLike[str], place: Location) -> object | None:
    text = read_text(path)
    document = None
    with suppress(ValueError, RecursionError):
        document = json.loads(text)
    if isinstance(document, dict) and document.get("format", 1) != 1:
        check_version(document["format"], place, FORMATS["win"])
        return document
    return json_document(text, place.source)  # it knows format 1 only, and words the errors


def score_record(score: Score) -> dict[str, object]:
    return {"number": score.number, "par": score.par, "draws": score.draws, "bound": score.bound}


def census_record(census: Census) -> dict[str, object]:
    common = {
        "first": census.first,
        "last": census.last,
        "size": census.size,
        "interrupted": census.interrupted,
        "retried": census.retried,
        "replayed": census.replayed,
    }
    if census.goal == "par":
        return {
            "deals": census.deals,
            "par": {str(par): count for par, count in sorted(census.par.items())},
            "unwinnable": census.unwinnable,
            "unknown": census.unknown,
            "unproven": census.unproven,
            **common,
            "hardest": list(map(score_record, census.hardest)),
            "open": list(map(score_record, census.open)),
            "readings": dict(census.readings),
            "format": FORMATS[census.goal],
        }
    return {
        "deals": census.deals,
        "winnable": census.winnable,
        "unwinnable": census.unwinnable,
        "unknown": census.unknown,
        "game": census.game,
        "goal": census.goal,
        "readings": dict(census.readings),
        "ranks": census.ranks,
        "suits": census.suits,
        **common,
        "assumes": list(census.assumes),
        "unwinnable_deals": list(census.lost),
        "unknown_deals": [score.number for score in census.open],
        "fingerprint": census.fingerprint,
        "format": FORMATS[census.goal],
    }


def census_from(record: Any, place: Location) -> Census:
    if not isinstance(record, dict):
        raise place.error("this is not the JSON of a census")
    check_version(version := record.get("format", 1), place, FORMATS["win"])
    try:
        counts: dict[str, Any] = {key: _count(record[key]) for key in _COUNTS}
        check_deal_range(counts["first"], counts["last"])
        common = Census(**counts, readings={point: str(reading) for point, reading in record["readings"].items()})
        census = (_with_par if version == FORMATS["par"] else _with_wins)(common, record)
    except KeyError as error:
        raise place.error(f"this is not the JSON of a census: it has no key {error}") from None
    except InputError as error:
        raise place.error(error) from None
    except (AttributeError, TypeError, ValueError):
        raise place.error("this is not the JSON of a census: a value is of the wrong kind") from None
    whole = census.last - census.first + 1
    if not sum(census.par.values()) + census.unwinnable + census.unknown + census.unproven == census.deals <= whole:
        raise place.error(f"the counts do not add up to {census.deals:,} deals of {census.first}..{census.last}")
    return replace(census, interrupted=census.deals < whole)


def _with_par(census: Census, record: Any) -> Census:
    check_size(census.size)
    return replace(
        census,
        unproven=_count(record["unproven"]),
        par={_count(int(draws)): _count(count) for draws, count in record["par"].items()},
        hardest=tuple(map(_score, record["hardest"])),
        open=tuple(map(_score, record["open"])),
    )


def _with_wins(census: Census, record: Any) -> Census:
    return replace(
        census,
        goal="win",
        unproven=_count(record["winnable"]),
        game=_text(record["game"]),
        ranks=None if record["ranks"] is None else _text(record["ranks"]),
        suits=None if record["suits"] is None else _count(record["suits"]),
        fingerprint=None if record["fingerprint"] is None else _text(record["fingerprint"]),
        assumes=tuple(map(_text, record["assumes"])),
        lost=tuple(map(_count, record["unwinnable_deals"])),
        open=tuple(Score(_count(number), None, 0) for number in record["unknown_deals"]),
    )


def _count(value: object) -> int:
    if type(value) is not int or value < 0:
        raise InputError(f"a count is a whole number, not {str(value)[:40]!r}")
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def _score(record: Any) -> Score:
    draws, bound = (None if record[key] is None else _count(record[key]) for key in ("draws", "bound"))
    return Score(_count(record["number"]), draws, bound)
