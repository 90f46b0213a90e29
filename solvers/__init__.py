"""Searches over deals and games."""

from .any_solitaire import GameDeals, GameSolution, find_game_deals, solve_game
from .constructing import Construction, construct
from .hints import Hint, hint
from .ranges import DEFAULT_STEPS, Census, Found, Score, census, find, read_censuses
from .solitaire import DEFAULT_MEMORY, DEFAULT_SECONDS, Solution, solve

__all__ = [
    "DEFAULT_MEMORY",
    "DEFAULT_SECONDS",
    "DEFAULT_STEPS",
    "Census",
    "Construction",
    "Found",
    "GameDeals",
    "GameSolution",
    "Hint",
    "Score",
    "Solution",
    "census",
    "construct",
    "find",
    "find_game_deals",
    "hint",
    "read_censuses",
    "solve",
    "solve_game",
]
