"""Splits logs into their games, each of which is read ahead so that native code can take it whole."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from ...models import InputError
from ...models.formats.files import source_name
from ...models.formats.locations import Location
from .logs import RECORDS, Entry, lines_of, records_of

Log = str | os.PathLike[str]
# A longer game comes in parts, so that memory stays flat.
MOST_LINES = 5000


@dataclass
class LoggedGame:
    """The lines of one game, or of a part of it. An `error` is about the line after them."""

    source: str
    unit: str
    numbers: list[int] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    goes_on: bool = False
    error: InputError | None = None

    def place(self, index: int) -> Location:
        return Location(self.source, f"{self.unit} {self.numbers[index]}")


def recordings(logs: Log | Iterable[Log] | Iterable[Mapping[str, object]]) -> Iterator[LoggedGame]:
    """Nothing follows one that has an error."""
    given: Iterable[object] = [logs] if isinstance(logs, str | os.PathLike | Mapping) else logs
    for is_path, group in groupby(given, lambda each: isinstance(each, str | os.PathLike)):
        if is_path:
            paths = (path for path in group if isinstance(path, str | os.PathLike))
            sources = ((lines_of(path), source_name(path), "line", os.fspath(path)) for path in paths)
            games = (game for source in sources for game in _games(*source))
        else:
            games = (game for game in _games(records_of(group), RECORDS, "record", RECORDS))
        for game in games:
            yield game
            if game.error:
                return


def _games(lines: Iterator[tuple[int, Entry]], source: str, unit: str, name: str) -> Iterator[LoggedGame]:
    game = LoggedGame(source, unit)
    try:
        for number, entry in lines:
            if "deal" in entry or len(game.entries) == MOST_LINES:
                if game.entries:
                    game.goes_on = "deal" not in entry
                    yield game
                game = LoggedGame(source, unit)
            elif not game.entries:
                raise Location(source, f"{unit} {number}").error('a game starts with a line that has its "deal"')
            game.numbers.append(number)
            game.entries.append(entry)
        if not game.entries:
            raise InputError(f"{name}: there is no game in this log")
    except InputError as error:
        game.error = error
    yield game
