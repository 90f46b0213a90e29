"""Searches over deals and games."""

from .census import DEFAULT_STEPS, Census, census
from .solitaire import DEFAULT_MEMORY, DEFAULT_SECONDS, Solution, solve

__all__ = ["DEFAULT_MEMORY", "DEFAULT_SECONDS", "DEFAULT_STEPS", "Census", "Solution", "census", "solve"]
