"""What the solver says of a deal."""

from dataclasses import dataclass
from typing import Literal

from ...models import Replay
from ...models.deal import Deal
from ...models.moves import Move

Verdict = Literal["winnable", "unwinnable", "unknown"]


@dataclass(frozen=True)
class Solution:
    """A verdict, the best line found, and what is proven about it."""

    verdict: Verdict
    deal: Deal
    line: tuple[Move, ...]
    """Empty unless the deal is winnable."""
    draws: int | None
    moves: int | None
    goal: Literal["draws"]
    bound: int | None
    """No win has fewer draws. None when the deal is unwinnable."""
    optimal: bool
    """Whether the line meets the bound, which makes `draws` the deal's par."""
    reason: str
    """One sentence: why no fewer draws can win, why there is no win, or what is left open."""
    interrupted: bool
    replay: Replay | None
    """The interpreter's replay of the line."""
