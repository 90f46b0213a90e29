"""Playing Cookie Monster solitaire without seeing the stock."""

from .advice import Hint, hint

__all__ = ["Hint", "hint"]
