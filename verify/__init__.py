"""Questions about rules, put to the solvers."""

from .audit.auditor import audit
from .audit.findings import Audit, Finding
from .check.checker import Check, check
from .check.properties import PropertyResult
from .conformance.conform import Conformance, conform
from .conformance.coverage import Coverage
from .conformance.differences import Deviation
from .conformance.drive import DriveResult, drive
from .conformance.failed_game import FailedGame
from .conformance.implementations import Implementation
from .conformance.vectors import Vector, vectors
from .cookie_monster.certificate import Certificate
from .cookie_monster.certify import NoCertificate, certify
from .explore import Exploration, explore
from .graphs import state_graph
from .invariants import Invariants, invariants
from .rulebook import RulebookText, rules
from .simulate import Simulation, simulate
from .testing import claim_tests, state_machine
from .witness.file_format import witness_json
from .witness.verification import Verification, verify
from .witness.witness import Witness

__all__ = [
    "Audit",
    "Certificate",
    "Check",
    "Conformance",
    "Coverage",
    "Deviation",
    "DriveResult",
    "Exploration",
    "FailedGame",
    "Finding",
    "Implementation",
    "Invariants",
    "NoCertificate",
    "PropertyResult",
    "RulebookText",
    "Simulation",
    "Vector",
    "Verification",
    "Witness",
    "audit",
    "certify",
    "check",
    "claim_tests",
    "conform",
    "drive",
    "explore",
    "invariants",
    "rules",
    "simulate",
    "state_graph",
    "state_machine",
    "vectors",
    "verify",
    "witness_json",
]
