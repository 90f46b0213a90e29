"""Censuses, and the results of `find` and `construct`, as JSON objects."""

from collections.abc import Sequence

from ...models.formats.versions import FORMAT_VERSION
from ...solvers import Census, Construction, Found
from ...solvers.census.records import census_record, score_record
from ..census_figures import winnable_interval
from .deals import JsonObject, solution

census = census_record


def found(found: Found) -> JsonObject:
    return {
        "deals": list(map(score_record, found.deals)),
        "undecided": list(map(score_record, found.undecided)),
        "size": found.size,
        "first": found.first,
        "scanned": found.scanned,
        "ended_by": found.ended_by,
    }


def construction(made: Construction) -> JsonObject:
    return {
        **(solution(made.solution) if made.solution else {"verdict": "unknown", "deal": None}),
        "granted": made.granted,
        "facts": list(made.facts),
        "tried": made.tried,
        "undecided": made.undecided,
        "interrupted": made.interrupted,
    }


def report(censuses: Sequence[Census]) -> JsonObject:
    entries = [census(one) | {"winnable_interval": list(winnable_interval(one))} for one in censuses]
    return {"censuses": entries, "format": FORMAT_VERSION}
