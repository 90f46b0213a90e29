"""Questions about rules, put to the solvers."""

from .auditing import Audit, Finding, audit
from .checking import Check, check
from .exploring import Exploration, explore
from .graphs import state_graph
from .properties import PropertyResult
from .simulation import Simulation, simulate
from .testing import claim_tests, state_machine
from .verification import Verification, verify
from .witness import Witness

__all__ = [
    "Audit",
    "Check",
    "Exploration",
    "Finding",
    "PropertyResult",
    "Simulation",
    "Verification",
    "Witness",
    "audit",
    "check",
    "claim_tests",
    "explore",
    "simulate",
    "state_graph",
    "state_machine",
    "verify",
]
