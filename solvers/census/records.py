"""A census as a JSON object, and back. `census --json`, a report and a folder's chunks all use this one form."""

from typing import Any

from ...models.errors import InputError
from ...models.formats.locations import Location
from ...models.formats.versions import FORMAT_VERSION, check_version
from ...models.numbering import check_deal_range, check_size
from .counts import Census, Score

_COUNTS = ("first", "last", "size", "deals", "unwinnable", "unknown", "unproven", "retried", "replayed")


def score_record(score: Score) -> dict[str, object]:
    return {"number": score.number, "par": score.par, "draws": score.draws, "bound": score.bound}


def census_record(census: Census) -> dict[str, object]:
    return {
        "deals": census.deals,
        "par": {str(par): count for par, count in sorted(census.par.items())},
        "unwinnable": census.unwinnable,
        "unknown": census.unknown,
        "unproven": census.unproven,
        "first": census.first,
        "last": census.last,
        "size": census.size,
        "interrupted": census.interrupted,
        "retried": census.retried,
        "replayed": census.replayed,
        "hardest": list(map(score_record, census.hardest)),
        "open": list(map(score_record, census.open)),
        "readings": dict(census.readings),
        "format": FORMAT_VERSION,
    }


def census_from(record: Any, place: Location) -> Census:
    if not isinstance(record, dict):
        raise place.error("this is not the JSON of a census")
    check_version(record.get("format", 1), place)
    try:
        first, last, size, deals, unwinnable, unknown, unproven, retried, replayed = (
            _count(record[key]) for key in _COUNTS
        )
        check_deal_range(first, last)
        check_size(size)
        par = {_count(int(draws)): _count(count) for draws, count in record["par"].items()}
        hardest, still_open = (tuple(map(_score, record[key])) for key in ("hardest", "open"))
        readings = {point: str(reading) for point, reading in record["readings"].items()}
    except KeyError as error:
        raise place.error(f"this is not the JSON of a census: it has no key {error}") from None
    except InputError as error:
        raise place.error(error) from None
    except (AttributeError, TypeError, ValueError):
        raise place.error("this is not the JSON of a census: a value is of the wrong kind") from None
    if not sum(par.values()) + unwinnable + unknown + unproven == deals <= last - first + 1:
        raise place.error(f"the counts do not add up to {deals:,} deals of {first}..{last}")
    interrupted = deals <= last - first
    return Census(
        first,
        last,
        size,
        deals,
        par,
        unwinnable,
        unknown,
        unproven,
        interrupted,
        retried=retried,
        replayed=replayed,
        hardest=hardest,
        open=still_open,
        readings=readings,
    )


def _count(value: object) -> int:
    if type(value) is not int or value < 0:
        raise InputError(f"a count is a whole number, not {str(value)[:40]!r}")
    return value


def _score(record: Any) -> Score:
    draws, bound = (None if record[key] is None else _count(record[key]) for key in ("draws", "bound"))
    return Score(_count(record["number"]), draws, bound)
