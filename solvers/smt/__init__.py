"""Proofs by induction over all deals, and bounded search, with Z3."""

from .proving import Proof, prove

__all__ = ["Proof", "prove"]
