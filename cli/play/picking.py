"""Picks a winnable deal, graded by how play fares without seeing the stock."""

from collections.abc import Callable
from random import Random
from typing import Literal

from ...models import InputError, Position, Replay, numbered_deal
from ...models.numbering import MAX_DEAL
from ...solvers.census import census
from ...solvers.cookie_monster.hints.advice import hint
from ...solvers.cookie_monster.hints.players import by_hints, played_blind

Difficulty = Literal["easy", "medium", "hard"]
_MOST_TRIES = 300


def grade(played: Replay, par: int) -> Difficulty:
    """Hard if play by hints misses par. Otherwise easy if it takes at most two monsters and 25 steps."""
    if played.verdict != "won" or played.draws > par:
        return "hard"
    return "easy" if played.draws <= 2 and len(played.steps) <= 25 else "medium"


def pick_deal(
    size: int, difficulty: Difficulty | None, seed: int | None, on_compile: Callable[[], None] | None = None
) -> int:
    """The number of a deal that the solver has won. With no seed, another each time."""
    random = Random(seed)
    for _ in range(_MOST_TRIES):
        number = random.randint(1, MAX_DEAL)
        for par in census(number, number, size=size, workers=1, steps=1_000_000, on_compile=on_compile).par:
            deal = numbered_deal(number, size)
            hint(Position.of(deal), on_compile=on_compile)
            if difficulty is None or grade(played_blind(deal, by_hints), par) == difficulty:
                return number
    raise InputError(f"none of {_MOST_TRIES} deals of size {size} was {difficulty or 'won'}; try another size")
