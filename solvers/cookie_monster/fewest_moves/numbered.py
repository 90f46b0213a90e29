"""Par for numbered deals, under readings that the tuned search does not cover."""

import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError

from ....models import Position, numbered_deal, start
from ..lines import checked
from ..rules import Rules, covered_variant
from .workspace import MovesWorkspace

# The interpreter loads the game on first use, so the threads of a census take turns with it.
interpreting = threading.Lock()


def solve_each(
    space: MovesWorkspace, numbers: range, size: int, steps: int, readings: Mapping[str, str]
) -> Iterator[tuple[int, int]]:
    """Each deal's draws and bound. The native checker does not know these readings, so every line is replayed."""
    with interpreting:
        variant, rules = covered_variant(readings), Rules.of(readings)
    for number in numbers:
        deal = numbered_deal(number, size)
        space.set_position(Position.of(deal), rules, steps)
        space.fewest_draws()
        if space.stop:
            raise CancelledError
        with interpreting:
            line = space.line_found(start(variant, deal))
            draws = checked(deal, line, readings, "draws", space.bound).draws if line else space.most_draws + 1
        yield draws, space.bound
