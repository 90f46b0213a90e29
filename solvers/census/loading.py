"""Reads censuses back from their folders and their JSON."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from pathlib import Path

from ...models.errors import InputError
from ...models.formats.documents import json_document
from ...models.formats.files import read_text, source_name
from ...models.formats.locations import Location
from .counts import Census
from .records import census_from


def read_censuses(paths: Iterable[str | os.PathLike[str]]) -> tuple[Census, ...]:
    """The censuses in folders, and in the JSON of censuses or reports, by size. Ranges that adjoin become one."""
    found = [census for path in paths for census in _read(path)]
    joined: list[Census] = []
    for census in sorted(found, key=lambda census: (census.size, census.first, census.last)):
        if census.readings != found[0].readings:
            raise InputError("these censuses are under different readings, so one report can't hold them")
        if joined and joined[-1].size == census.size and joined[-1].last + 1 == census.first:
            joined[-1] = joined[-1].plus(census)
        else:
            joined.append(census)
    return tuple(joined)


def _read(path: str | os.PathLike[str]) -> Iterator[Census]:
    if os.path.isdir(path):
        from .folder import existing

        folder = existing(Path(path))
        job = folder.job
        total = reduce(Census.plus, folder.finished(), Census(job.first, job.last, job.size, readings=job.readings))
        yield replace(total, interrupted=total.deals <= job.last - job.first)
        return
    place = Location(source_name(path))
    document = json_document(read_text(path), place.source)
    records = document.get("censuses") if isinstance(document, dict) else None
    for record in records if isinstance(records, list) and records else [document]:
        yield census_from(record, place)
