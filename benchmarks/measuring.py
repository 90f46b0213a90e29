"""Running a command to time it, and judging a figure."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import perf_counter

CARDPROOF = str(Path(sys.executable).with_name("cardproof"))


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def run(*command: object, environment: dict[str, str] | None = None) -> Run:
    """Run a command to its end, for its times, its peak memory and all that it printed."""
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
    if process.returncode:
        sys.exit(f"{' '.join(map(str, command))} exited {process.returncode}:\n{text}")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, text)


@cache
def _print_heading() -> None:
    print("\n| figure | measured | required |\n|---|---|---|")


def judge(name: str, figure: str, holds: bool, requirement: str) -> bool:
    """Print a row of a Markdown table."""
    _print_heading()
    print(f"| {name} | {figure} | {requirement}{'' if holds else ' (MISSED)'} |", flush=True)
    return holds
