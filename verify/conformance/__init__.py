"""Holding another program's play against the rules."""

from .cases import vectors
from .conforming import Conformance, conform
from .differences import Deviation

__all__ = ["Conformance", "Deviation", "conform", "vectors"]
