"""The native half of the solitaire solver. docs/solver.md explains the method."""

from .numbered import tally
from .par import most_food, settle, shorten
from .referee import draws_to_win

__all__ = ["draws_to_win", "most_food", "settle", "shorten", "tally"]
