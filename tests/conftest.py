"""Settings and fixtures for all tests."""

import io
import json
import os
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from cardproof.cli import main

# The same examples on every run, and no verdict that depends on the clock.
settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")
# OpenSpiel has no wheel for the newest Python, or for an Intel Mac.
collect_ignore_glob = [] if find_spec("pyspiel") else ["*/test_open_spiel*.py"]
os.environ["CARDPROOF_NO_CACHE"] = "1"  # no test may get another's result


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    """Output must not depend on the terminal that runs the tests, and `cardproof` must be this installation's."""
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@dataclass(frozen=True)
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def prose(self):
        """Standard output without its line breaks."""
        return " ".join(self.out.split())


@pytest.fixture
def cardproof(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder: `cardproof("solve", "-", stdin=text)`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        code = main([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run
