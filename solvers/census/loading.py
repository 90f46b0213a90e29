"""Reads censuses back from their folders and their JSON."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from pathlib import Path

from ...models.formats.files import source_name
from ...models.formats.locations import Location
from .counts import Census
from .records import census_from, read_document


def read_censuses(paths: Iterable[str | os.PathLike[str]]) -> tuple[Census, ...]:
    """The censuses in folders, and in the JSON of censuses or reports, by game, readings and size.

    Ranges that adjoin become one, if all else is the same.
    """
    found = [census for path in paths for census in _read(path)]
    joined: list[Census] = []
    for census in sorted(found, key=lambda census: (_subject(census), census.first, census.last)):
        if joined and _subject(joined[-1]) == _subject(census) and joined[-1].last + 1 == census.first:
            joined[-1] = joined[-1].plus(census)
        else:
            joined.append(census)
    return tuple(joined)


def _subject(census: Census) -> tuple[object, ...]:
    deck = census.ranks or "", census.suits or 0
    return census.game, sorted(census.readings.items()), deck, census.size, census.goal, census.fingerprint or ""


def _read(path: str | os.PathLike[str]) -> Iterator[Census]:
    if os.path.isdir(path):
        from .folder import existing

        folder = existing(Path(path))
        job = folder.job
        total = reduce(Census.plus, folder.finished(), job.no_counts(job.numbers))
        yield replace(total, interrupted=total.deals <= job.last - job.first)
        return
    place = Location(source_name(path))
    document = read_document(path, place)
    records = document.get("censuses") if isinstance(document, dict) else None
    for record in records if isinstance(records, list) and records else [document]:
        yield census_from(record, place)
