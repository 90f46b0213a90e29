"""Running a command to time it, and printing a table of figures."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from time import perf_counter
from typing import NoReturn

CARDPROOF = str(Path(sys.executable).with_name("cardproof"))


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float


def run(*command: object, environment: dict[str, str] | None = None, highest_code: int = 0) -> Run:
    """Run a command to its end, for its time, its peak memory and all that it printed."""
    with tempfile.TemporaryFile("w+") as output:
        started = perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, env=os.environ | (environment or {})
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if not 0 <= process.returncode <= highest_code:
        sys.exit(f"{' '.join(map(str, command))} exited {process.returncode}:\n{text}")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Run(seconds, megabytes, text, usage.ru_utime + usage.ru_stime)


def fastest(runs: Iterable[Run]) -> Run:
    return min(runs, key=lambda done: done.seconds)


def compiled(source: str, folder: str) -> Path:
    """A program built from one of the C files here."""
    program = Path(folder, source).with_suffix("")
    run(os.environ.get("CC", "cc"), "-O2", "-march=native", Path(__file__).with_name(source), "-o", program)
    return program


@dataclass(frozen=True)
class Row:
    figure: str
    measured: str
    holds: bool = True
    required: str = ""


def report(*parts: Iterable[Row]) -> NoReturn:
    """Print a Markdown table, once all of it is measured, and exit with 1 if a requirement was missed."""
    rows = list(chain(*parts))
    print("| figure | measured | required |\n|---|---|---|")
    for row in rows:
        print(f"| {row.figure} | {row.measured} | {row.required}{'' if row.holds else ' (MISSED)'} |")
    sys.exit(0 if all(row.holds for row in rows) else 1)
