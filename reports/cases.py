"""A check or an audit as a list of test cases, which is how CI systems take results."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ..models import RulesError
from ..models.ir.nodes import Origin
from ..verify import Audit, Check, Finding, PropertyResult
from ..verify.audit.findings import Severity
from ..verify.check.evidence import ran_out
from . import phrases
from .findings import obstacle_in_words, remedy


@dataclass(frozen=True)
class Case:
    """A `known` case is a failure that the baseline already has. CI annotations point at the first of `rules`."""

    game: str
    name: str
    status: Literal["passed", "failed", "undecided", "known", "warning"]
    message: str
    details: str
    rules: tuple[Origin, ...]
    kind: str
    severity: Severity = "error"
    baseline_state: Literal["new", "unchanged"] | None = None


def _property(check: Check, result: PropertyResult) -> Case:
    witness, message = result.witness, f"{result.name} is {result.verdict}: {result.scope}"
    fault = witness.run.final.fault if witness and witness.run else None
    rules = fault.rules if fault and witness and witness.shows == fault.kind else (result.origin,)
    if result.verdict == "violated":
        details = f"{witness or message}\nTo repeat this: {check.command}"
        return Case(check.game, result.name, "failed", message, details, rules, result.verdict)
    if check.falls_short(result):
        message += f"; {check.required} is required"
        return Case(check.game, result.name, "undecided", message, "", rules, "unknown")
    if result.vacuous:
        return Case(check.game, result.name, "warning", f"{message}; but only vacuously", "", rules, "vacuous")
    return Case(check.game, result.name, "passed", message, "", rules, result.verdict)


def of_check(check: Check) -> list[Case]:
    idle = [
        Case(check.game, f"fires/{origin.name}", "warning", f"{origin.name} never fired", "", (origin,), "never-fired")
        for origin in check.never_fired
    ]
    return [*(_property(check, result) for result in check.properties), *idle]


def _finding(audit: Audit, finding: Finding, fail_on: Severity) -> Case:
    lines = [f"{phrases.place_of(origin)}: {origin.name}: {origin.text}" for origin in finding.rules]
    lines += [str(finding.witness), remedy(finding) and f"Repair: {remedy(finding)}"]
    lines += [obstacle_in_words(obstacle, finding) for obstacle in finding.obstacles]
    details = "\n".join([*filter(None, lines), f"To repeat this: {audit.command}"])
    name = f"{finding.kind}/{finding.subject}"
    case = Case(finding.game, name, "warning", finding.summary, details, finding.rules, finding.kind, finding.severity)
    if not audit.is_new(finding):
        return replace(case, status="known")
    return replace(case, status="failed") if finding in audit.failing(fail_on) else case


def of_audit(audit: Audit, fail_on: Severity = "note") -> list[Case]:
    cases = [_finding(audit, finding, fail_on) for finding in audit.findings]
    for game in audit.games:
        book, searched = game.variant.book, "\n".join(game.searched)
        case = Case(book.name, "searched", "passed", "the audit ran to its end", searched, (book.origin,), "audit")
        if not game.complete:
            case = replace(case, status="undecided", message=ran_out(game.cut_short), kind="unknown")
        cases.append(case)
    if audit.baseline is None:
        return cases
    known = audit.baseline.has
    return [replace(case, baseline_state="unchanged" if known(f"{case.game}/{case.name}") else "new") for case in cases]


def of_mistake(error: RulesError) -> list[Case]:
    """For rules that do not load."""
    origin = Origin(Path(error.file).name, "", error.file, error.line)
    return [Case(Path(error.file).stem, "not-loaded", "failed", str(error), "", (origin,), "not-loaded")]
