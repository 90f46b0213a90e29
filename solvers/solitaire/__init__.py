"""Solves the deals of any one-player game, from its rules alone."""

from .game import Solitaire

__all__ = ["Solitaire"]
