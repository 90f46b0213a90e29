"""The native half of the solitaire solver. docs/solver.md explains the method."""

from .numbered import tally
from .par import most_food, settle, shorten

__all__ = ["most_food", "settle", "shorten", "tally"]
