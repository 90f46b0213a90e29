"""The command that gives a result again."""

import shlex
from collections.abc import Iterable

from ..models import Game
from ..models.catalog import reference_to
from ..solvers.budget import RULES_MEMORY, RULES_SECONDS
from .setups import Wishes


def command_line(
    name: str, games: Iterable[Game], wishes: Wishes, seconds: float, memory: int, seed: int, *options: str
) -> str:
    budgets = [f"--seconds={seconds:g}"] * (seconds != RULES_SECONDS) + [f"--memory={memory}"] * (
        memory != RULES_MEMORY
    )
    files = [reference_to(game.book) for game in games]
    return shlex.join(["cardproof", name, *files, *wishes.options, *options, *budgets, f"--seed={seed}"])
