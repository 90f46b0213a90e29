"""Solvers that are written for Cookie Monster solitaire alone. docs/solver.md explains them."""
