"""Holding another program's play against the rules."""

from .conform import Conformance, conform
from .differences import Deviation
from .vectors import vectors

__all__ = ["Conformance", "Deviation", "conform", "vectors"]
