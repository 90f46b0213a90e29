"""The shell command that reproduces a result."""

import shlex
from collections.abc import Iterable

from ..models import Game
from ..models.catalog import reference_to
from ..solvers.budget import RULES_MEMORY


def command_line(
    name: str, games: Iterable[Game], options: list[str], seconds: float | None, memory: int, work: float, seed: int
) -> str:
    budgets = [] if seconds is None else [f"--seconds={seconds:g}"]
    budgets += [f"--memory={memory}"] * (memory != RULES_MEMORY) + [f"--work={work:g}"] * (work != 1)
    files = [reference_to(game.book) for game in games]
    return shlex.join(["cardproof", name, *files, *options, *budgets, f"--seed={seed}"])
