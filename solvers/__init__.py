"""Searches over deals and games."""

from .bots.hints import BotHint
from .census import Census, Score, census, read_censuses
from .cookie_monster.construct import Construction, construct
from .cookie_monster.hints import Hint
from .find import Found, find
from .hint import hint
from .open_spiel import open_spiel_game
from .solitaire.hints import SolitaireHint
from .solution import Solution
from .solve import solve

__all__ = [
    "BotHint",
    "Census",
    "Construction",
    "Found",
    "Hint",
    "Score",
    "SolitaireHint",
    "Solution",
    "census",
    "construct",
    "find",
    "hint",
    "open_spiel_game",
    "read_censuses",
    "solve",
]
