"""The Z3 engine: proofs by induction over every deal, and bounded model checking. docs/proofs.md is the overview."""

from .bmc import Bounded, can_search_for, search
from .prover import Proof, Prover, prove
from .summary import proved_facts
from .vacuity import cannot_fail

__all__ = ["Bounded", "Proof", "Prover", "can_search_for", "cannot_fail", "prove", "proved_facts", "search"]
