"""Censuses, and the results of `find` and `construct`, as JSON objects."""

from collections.abc import Sequence

from ...solvers import Census, Construction, Found
from ...solvers.census.records import FORMATS, census_record, score_record
from ..census_figures import winnable_interval
from .deals import JsonObject, solution


def census(census: Census) -> JsonObject:
    return census_record(census) | {"winnable": census.winnable, "winnable_interval": list(winnable_interval(census))}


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
    version = max((FORMATS[one.goal] for one in censuses), default=FORMATS["par"])
    return {"censuses": list(map(census, censuses)), "format": version}
