"""Results go to standard output, and everything else to standard error."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, TextIO

from ..reports.escaping import printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType


class OutputError(Exception):
    """Standard output can't be written, as on a full disk."""


def is_closed_pipe(error: Exception) -> bool:
    """Windows reports one as an invalid argument."""
    on_windows = sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or on_windows


def write(text: str) -> bool:
    """Write a result. False if the reader has left, as `head` does: no error, so the exit code stays the verdict's."""
    try:
        _write_to(sys.stdout, text)
    except OSError as error:
        abandon(sys.stdout)
        if not is_closed_pipe(error):
            raise OutputError(f"can't write the output: {error.strerror}") from None
        return False
    return True


def write_json(document: object) -> None:
    import json

    write(json.dumps(document) + "\n")


def write_report(report: RenderableType) -> None:
    write(rendered(report, sys.stdout))


def rendered(report: RenderableType, stream: TextIO) -> str:
    """The text of a report, in the width and the colours that suit `stream`."""
    console = _console(stream)
    console.begin_capture()
    console.print(report, crop=False)
    console.file = io.StringIO()  # to end a capture, Rich writes to the file, which may be on a full disk
    return console.end_capture()


def tell(message: str) -> None:
    """Write one line of warning or error."""
    try:
        _write_to(sys.stderr, printable(message) + "\n")
    except OSError:
        abandon(sys.stderr)


def tell_compiling() -> None:
    tell("Compiling for this machine, which only a first run needs...")


@contextmanager
def status() -> Iterator[tuple[Callable[[str], None] | None, Callable[[], None]]]:
    """Functions to call with what is being done, and when compiling starts. Only a terminal shows the former."""
    say_once = cache(tell_compiling)
    if not (sys.stderr and sys.stderr.isatty()):
        yield None, say_once
        return
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = (SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    # Rich would send results to standard error, above the progress. That is right only if both go to the screen.
    on_screen = bool(sys.stdout and sys.stdout.isatty())
    with Progress(
        *columns, console=_console(sys.stderr), transient=True, refresh_per_second=4, redirect_stdout=on_screen
    ) as progress:
        task = progress.add_task("searching")
        yield lambda doing: progress.update(task, description=printable(doing)), say_once


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[int], None] | None]:
    """A function to call with the count done so far, or None when standard error is no terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    count = "{task.completed:,} of {task.total:,} " + unit
    columns = (BarColumn(), TaskProgressColumn(), count, TimeRemainingColumn())
    with Progress(*columns, console=_console(sys.stderr), transient=True, refresh_per_second=4) as progress:
        task = progress.add_task(unit, total=total)
        yield lambda done: progress.update(task, completed=done)


def abandon(stream: TextIO) -> None:
    """Point a broken stream at nothing, or Python would fail on it again when it exits."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def _console(stream: TextIO) -> Console:
    from rich.console import Console

    # Rich keeps bold and dim under NO_COLOR; scripts that set it expect no escape codes at all.
    return Console(file=stream, color_system=None if os.environ.get("NO_COLOR") else "auto")


def _write_to(stream: TextIO | None, text: str) -> None:
    if stream is not None:
        encoding = stream.encoding or "utf-8"
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
