"""What a solver says of a deal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..models import Position, Replay, State
from ..models.catalog import SOLITAIRE
from ..models.deal import Deal
from ..models.move import Move
from ..models.results import Result

Verdict = Literal["winnable", "unwinnable", "unknown"]
Objective = Literal["win", "draws", "moves", "score"]


@dataclass(frozen=True)
class Solution(Result, shown="verdict draws moves bound optimal line"):
    """A verdict, the best line found, and what is proven about it."""

    verdict: Verdict
    deal: Deal
    line: tuple[Move, ...]
    """Empty unless the deal is winnable, or the goal is "score"."""
    draws: int | None
    moves: int | None
    goal: Objective
    bound: int | None
    """No win has fewer draws or moves; None if there is no win. For "score", the best score if it is proved."""
    optimal: bool
    """Whether the line meets the bound, which for the goal "draws" makes `draws` par."""
    reason: str
    """One sentence: why no fewer can win, why there is no win, or what is left open."""
    interrupted: bool
    replay: Replay | None
    """The interpreter's replay of the line."""
    position: Position | None = None
    """Set in mid-game. `deal` then has its cards by zone, and draws and moves count from there."""
    readings: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Those that are not the standard ones."""
    game: str = SOLITAIRE
    """A shipped game's name, or the path of a rules file."""
    assumes: tuple[str, ...] = ()
    """The declared pruning rules that the verdict `unwinnable` leans on."""
    score: int | None = None
    """That of the line, if the goal is "score"."""
    start: State | None = field(default=None, compare=False, repr=False)
    """The state that was solved, in any game but Cookie Monster."""
    is_mid_game: bool = False
    """Whether that was given as a `State`. `deal` then has its cards by zone."""
