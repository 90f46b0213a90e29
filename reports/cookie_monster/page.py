"""A solution as an HTML page that steps through its line."""

from pathlib import Path

from ...models import Position, load_game
from ...models.catalog import SOLITAIRE
from ...solvers import Solution
from ..html.frames import frames_from
from ..html.pages import render
from .narration import in_words


def solution(result: Solution) -> str:
    """If there is no winning line, the page shows only the starting position."""
    position = result.position or Position.of(result.deal)
    start = result.replay.start if result.replay else position.state(load_game(SOLITAIRE).variant(result.readings))
    frames = frames_from(start, result.replay.steps if result.replay else (), in_words)
    viewer = {"frames": frames, "cycleFrom": None, "opensAt": 0}
    return render(Path(__file__).with_name("solution.html"), solution=result, frames=viewer)
