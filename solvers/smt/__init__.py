"""Proofs by induction over all deals, and bounded search, with Z3."""

from .bmc import Bounded, can_search_for, search
from .prover import Proof, prove
from .vacuity import cannot_fail

__all__ = ["Bounded", "Proof", "can_search_for", "cannot_fail", "prove", "search"]
