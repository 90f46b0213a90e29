"""Files that a command writes: checked before the work, and never written over an input."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ..models import InputError
from ..models.formats.files import STANDARD_INPUT
from . import output


def check_writable(path: str, inputs: Iterable[str | None]) -> None:
    """Asked before a search, so that its result is not lost. An input may be a folder, or `-`."""
    folder = Path(path).parent
    try:
        os.stat(path)
    except OSError as error:
        # From Python 3.14 on, `is_dir` keeps quiet about this.
        if error.errno == errno.ENAMETOOLONG:
            raise
    if Path(path).is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not folder.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {folder}")
    _check_not_among(path, [file for each in inputs if each for file in _files_of(each)])
    if not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")


def check_apart(one: str | None, other: str | None) -> None:
    """Two outputs cannot be one file."""
    if one is not None and other is not None:
        to_be_made = not os.path.exists(one) and os.path.realpath(one) == os.path.realpath(other)
        if to_be_made or _identity(one) == (_identity(other) or ()):
            raise InputError(f"cannot write both {one} and {other}: they are the same file")


def write_file(path: str, text: str) -> None:
    """An earlier file stays whole until the new one is."""
    # Only now is it known which modules the rules file imports.
    modules = (vars(module).get("__file__") for module in list(sys.modules.values()) if hasattr(module, "__dict__"))
    _check_not_among(path, (file for file in modules if isinstance(file, str)))
    target = Path(path)
    in_place = target.is_symlink() or (target.exists() and not target.is_file())
    draft = target if in_place else target.with_name(f".{target.name[:50]}.{os.getpid()}.part")
    try:
        draft.write_text(text, encoding="utf-8", errors="backslashreplace")
        if not in_place:
            draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            if not in_place:
                draft.unlink()
        raise output.OutputError(f"cannot write {path}: {error.strerror}") from None


def _check_not_among(path: str, inputs: Iterable[str]) -> None:
    written = _identity(path)
    for each in inputs if written else ():
        if _identity(each, read=True) == written:
            name = "standard input" if each == STANDARD_INPUT else each
            raise InputError(f"cannot write {path}: that would overwrite {name}, which this command reads")


def _files_of(path: str) -> Iterator[str]:
    """Of a census's folder, its own files: a report may be kept beside them."""
    yield path
    for pattern in ("_census.json", "*.parquet") if os.path.isdir(path) else ():
        yield from map(str, Path(path).glob(pattern))


def _identity(path: str, *, read: bool = False) -> tuple[int, int] | None:
    """The same for every name and link of one file. None for a terminal or a pipe, which holds nothing to lose."""
    try:
        found = os.stat(sys.stdin.fileno() if read and path == STANDARD_INPUT and sys.stdin else path)
    except (OSError, ValueError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
