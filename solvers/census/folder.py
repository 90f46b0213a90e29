"""A census's folder: its settings, and a file for each finished chunk.

A file gets its name only when all of it is on the disk, so a kill at any moment leaves each chunk whole or absent.
Parquet readers pass over the names that start with `_` or `.`, and see the folder as one table.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from ...models.errors import InputError
from ...models.formats.locations import Location
from ...models.numbering import check_deal_range
from .counts import Census
from .job import PAR_SETTINGS, WIN_SETTINGS, Job
from .parquet import read_counts
from .records import FORMATS, census_from, census_record, read_document

_SETTINGS, _LOCK, _DRAFT = "_census.json", ".lock", ".draft"
_CHUNK_NAME = re.compile(r"([0-9]{10})\.parquet")


class Folder:
    def __init__(self, path: Path, job: Job) -> None:
        self.path, self.job = path, job

    def finished(self) -> Iterator[Census]:
        """The counts of each chunk whose file is sound."""
        for name in _names_in(self.path):
            if named := _CHUNK_NAME.fullmatch(name):
                start = int(named[1])
                if start not in self.job.starts:
                    raise Location(str(self.path / name)).error("this is no chunk of this census; move it out")
                if counts := read_counts(self.path / name, self.job, self.job.chunk_at(start)):
                    yield counts

    def add(self, number: int, file: bytes) -> None:
        """Keeps the file of the chunk that has this deal."""
        self.write(f"{self.job.chunk_of(number).start:010}.parquet", file)

    def write(self, name: str, content: bytes) -> None:
        draft = self.path / _DRAFT  # one name will do, since one process holds the lock
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path / name)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise InputError(
                f"cannot write {self.path / name}: {error.strerror}. Finished chunks are safe; the same command resumes"
            ) from None


def existing(path: Path) -> Folder:
    """A folder to read. That needs no lock."""
    place = Location(str(path / _SETTINGS))
    if _SETTINGS not in _names_in(path):
        raise InputError(f"{path} is not the folder of a census: it has no {_SETTINGS}")
    saved = read_document(path / _SETTINGS, place)
    try:
        if not isinstance(saved, dict):
            raise TypeError
        names = WIN_SETTINGS if saved.get("format") == FORMATS["win"] else PAR_SETTINGS
        job = Job(**{name: saved[name] for name in names})
        if any(type(number) is not int or number < 1 for number in (job.chunk, job.steps)):
            raise TypeError
        check_deal_range(job.first, job.last)
        census_from(census_record(job.no_counts(job.numbers)), place)  # checks the kind of every other setting
    except (AttributeError, KeyError, TypeError, ValueError):
        raise place.error("these are not the settings of a census; the file is damaged") from None
    return Folder(path, job)


@contextmanager
def claimed(path: Path, job: Job) -> Iterator[Folder]:
    """A new folder, or one that `job` began, for this run alone. The system drops the lock when a process dies."""
    if path.exists() and not path.is_dir():
        raise InputError(f"cannot keep a census in {path}: it is a file, not a folder")
    if path.exists():
        _begun_by(job, path)  # before the lock's file is added to a folder that may not be ours
    with ExitStack() as held:
        try:
            path.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path / _LOCK, blocking=False))
        except Timeout:
            raise InputError(f"another census is running in {path}; wait for it, or use another folder") from None
        except OSError as error:
            raise InputError(f"cannot keep a census in {path}: {error.strerror}") from None
        folder = _begun_by(job, path)
        if folder is None:
            folder = Folder(path, job)
            folder.write(_SETTINGS, json.dumps({"format": FORMATS[job.goal], **job.settings}).encode() + b"\n")
        yield folder


def _begun_by(job: Job, path: Path) -> Folder | None:
    """The folder, if it holds a census with the settings of `job`. None if it is empty; anything else is an error."""
    names = set(_names_in(path)) - {_LOCK, _DRAFT, "lost+found"}
    if not names:
        return None
    if _SETTINGS not in names:
        raise InputError(f"{path} holds other files, such as {min(names)}; a census needs a new or empty folder")
    folder = existing(path)
    # The length of a chunk changes no count, so a resumed census just keeps the folder's.
    old, new = folder.job, replace(job, chunk=folder.job.chunk)
    changed = [name for name in WIN_SETTINGS if getattr(old, name) != getattr(new, name)]
    if settings := ["game"] if "game" in changed else [name for name in changed if name != "fingerprint"]:
        changes = "; ".join(f"{name} {_shown(old, name)}, not {_shown(new, name)}" for name in settings)
        raise InputError(f"{path} holds a census with other settings ({changes}); use those, or another folder")
    if changed:
        advice = "restore them, or use another folder"
        raise InputError(f"the rules of {job.game} have changed since the census in {path} began; {advice}")
    return Folder(path, new)


def _shown(job: Job, setting: str) -> object:
    value = getattr(job, setting)
    return "all" if value is None else value


def _names_in(path: Path) -> list[str]:
    try:
        return sorted(os.listdir(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
