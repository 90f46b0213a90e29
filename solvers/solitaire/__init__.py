"""The tuned solver for Cookie Monster solitaire."""

from .solution import Solution
from .solver import DEFAULT_MEMORY, DEFAULT_SECONDS, solve

__all__ = ["DEFAULT_MEMORY", "DEFAULT_SECONDS", "Solution", "solve"]
