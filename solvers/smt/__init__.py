"""Proofs by induction over all deals, and bounded search, with Z3."""

from .bounded import Bounded, can_search_for, search
from .proving import Proof, prove
from .vacuity import cannot_fail

__all__ = ["Bounded", "Proof", "can_search_for", "cannot_fail", "prove", "search"]
