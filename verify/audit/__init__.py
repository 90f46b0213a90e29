"""`audit`: what is wrong with the rules as written?"""

from .auditor import audit
from .findings import Audit, Comparison, Finding, GameAudit, Repair

__all__ = ["Audit", "Comparison", "Finding", "GameAudit", "Repair", "audit"]
