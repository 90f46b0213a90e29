"""A solver and rules verifier for card games. Its functions are in `models`, `solvers` and `verify`."""

__version__ = "0.2.0"
