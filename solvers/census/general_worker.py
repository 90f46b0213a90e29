"""Settle numbered deals under readings that the tuned kernels do not cover."""

import threading
from concurrent.futures import CancelledError

from ...models import Position, numbered_deal, start
from ..cookie_monster.fewest_moves.workspace import MovesWorkspace
from ..cookie_monster.lines import checked
from ..cookie_monster.rules import Rules, covered_variant
from .job import Job

interpreting = threading.Lock()  # the first replay loads the game


def settle_each(space: MovesWorkspace, job: Job, numbers: range) -> tuple[list[int], list[int]]:
    """Each deal's draws and bound. There is no native checker for these readings, so every line is replayed."""
    with interpreting:
        variant, rules = covered_variant(job.readings), Rules.of(job.readings)
    draws, bounds = [], []
    for number in numbers:
        deal = numbered_deal(number, job.size)
        space.set_position(Position.of(deal), rules, job.general_steps)
        space.fewest_draws()
        if space.stop:
            raise CancelledError
        bounds.append(space.bound)
        with interpreting:
            line = space.line_found(start(variant, deal))
            draws.append(checked(deal, line, job.readings, "draws", bounds[-1]).draws if line else job.losing_draws)
    return draws, bounds
