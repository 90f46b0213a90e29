"""What is public is documented, and changes only on purpose.

`data/public-api.txt` is what programs may count on. A line may be added, or gain an optional keyword; none may go.
Record it again with RECORD_API=1.
"""

import inspect
import os
import re
import subprocess
import sys
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path

import pytest
import typer

from cardproof.cli.app import app
from cardproof.models import Game, language

RECORD = Path(__file__).parent / "data" / "public-api.txt"
PAGE = (Path(__file__).parent.parent / "docs" / "python.md").read_text("utf-8")
MODULES = ["cardproof.models", "cardproof.solvers", "cardproof.verify"]


def documented(module):
    """Each name in the module's table, with the attributes listed for it."""
    section = PAGE.split(f"## {module}\n")[1].split("\n## ")[0]
    rows = [line.split("|") for line in section.splitlines() if line.startswith("| `")]
    return {name: re.findall(r"`(\w+)`", row[3]) for row in rows for name in re.findall(r"`(\w+)`", row[1])}


def call_of(function):
    """Its parameters and defaults. Annotations print differently from one Python to the next."""
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def member(owner, name):
    if is_dataclass(owner) and name in [field.name for field in fields(owner)]:
        return ""
    found = getattr(owner, name) if hasattr(owner, name) or owner is not Game else getattr(Game("any"), name)
    return call_of(found) if inspect.isfunction(found) or inspect.ismethod(found) else ""


def public_lines():
    for module in MODULES:
        for name, attributes in documented(module).items():
            yield f"{module}.{name}{member(import_module(module), name)}"
            owner = getattr(import_module(module), name)
            yield from (f"{module}.{name}.{attribute}{member(owner, attribute)}" for attribute in attributes)
    yield from (f"{language.__name__}.{name}{member(language, name)}" for name in language.__all__)
    for name, command in typer.main.get_command(app).commands.items():
        flags = [flag for parameter in command.params for flag in parameter.opts if flag.startswith("-")]
        yield from (f"cardproof {name} {flag}" for flag in flags)


@pytest.mark.parametrize("module", MODULES)
def test_the_page_lists_every_public_name(module):
    assert sorted(documented(module)) == sorted(import_module(module).__all__)


def test_the_public_surface_is_the_recorded_one():
    lines = sorted(public_lines())
    if os.environ.get("RECORD_API"):
        RECORD.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    assert lines == RECORD.read_text("utf-8").splitlines()


def test_the_folder_of_games_does_not_replace_the_function():
    program = "from cardproof import models; models.load_game('freecell'); print(len(models.games()) > 9)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "True\n"
