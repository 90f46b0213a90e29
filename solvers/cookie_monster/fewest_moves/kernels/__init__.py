"""Kernels for either goal, from any position, under any covered reading. docs/solver.md explains the method."""

from .goals import fewest_draws, fewest_moves

__all__ = ["fewest_draws", "fewest_moves"]
