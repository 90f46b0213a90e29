"""Proofs by induction over all deals, and bounded search, with Z3."""

from .bounded import Bounded, search
from .proving import Proof, prove

__all__ = ["Bounded", "Proof", "prove", "search"]
