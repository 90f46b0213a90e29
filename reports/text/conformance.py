"""The results of `conform` and `drive`, as text and as test cases."""

from collections.abc import Iterator

from rich.console import group

from ...verify import Conformance, Coverage, Deviation, DriveResult
from ...verify.conformance.differences import plain
from ..cases import Case
from ..phrases import place_of
from .prose import BAD, GOOD, Paragraph, counted


def _details(fault: Deviation) -> dict[str, str]:
    lines = {"rule": f"{fault.rule.name}, {place_of(fault.rule)}: {fault.rule.text}", "breaks": fault.invariant or ""}
    if fault.actual is not None:
        lines |= {"expected": plain(fault.expected), "actual": plain(fault.actual)}
    return {name: words for name, words in lines.items() if words}


def _summary(result: Conformance) -> str:
    read = f"{counted(result.games, 'game')}, {counted(result.steps, 'step')}"
    return f"{read}: {result.faulty:,} with a fault." if result.faulty else f"{read}: all conform."


def notes_on(result: Conformance) -> Iterator[str]:
    if result.unchecked:
        keys = " and ".join(f'"{key}"' for key in result.unchecked)
        yield f'Not checked: {keys}. To have "legal", "scores" and "counters" checked, give each deal "format": 2.'


@group()
def as_text(result: Conformance) -> Iterator[Paragraph]:
    for fault in result.faults:
        yield Paragraph(f"Game {fault.game}, step {fault.step} ({fault.place}): {fault.message}", style="bold")
        yield from (Paragraph(words, f"  {name:<9}") for name, words in _details(fault).items())
    yield Paragraph(_summary(result), style=BAD if result.faulty else GOOD)
    if result.unfinished:
        yield Paragraph(f"The log stops before the end of {counted(result.unfinished, 'game')}.", style="dim")


def as_cases(result: Conformance) -> list[Case]:
    rules, cases = result.rules, []
    for fault in result.faults:
        name, message = f"game {fault.game}, step {fault.step}", f"{fault.place}: {fault.message}"
        details = "\n".join(f"{label}: {words}" for label, words in _details(fault).items())
        cases.append(Case(rules.name, name, "failed", message, details, (fault.rule,), "deviation"))
    return [*cases, Case(rules.name, "read", "passed", _summary(result), "", (rules,), "conform")]


def coverage_lines(coverage: Coverage) -> dict[str, str]:
    def share(covered: tuple[str, ...], missed: tuple[str, ...]) -> str:
        return f"{len(covered)} of {len(covered) + len(missed)}" + f"; not {', '.join(missed)}" * bool(missed)

    others = coverage.mutants - coverage.exposable
    lines = {
        "players": ", ".join(map(str, coverage.players)),
        "rules": share(coverage.rules, coverage.missed_rules),
        "phases": share(coverage.phases, coverage.missed_phases) if coverage.phases or coverage.missed_phases else "",
        "endings": ", ".join(coverage.endings),
        "mutants": f"{coverage.exposed} of {coverage.exposable} exposed"
        + f"; the search found no position for {others} more" * bool(others),
    }
    return {name: words for name, words in lines.items() if words}


def _drive_summary(result: DriveResult) -> str:
    played = f"{counted(result.games, 'game')} ({result.finished:,} finished), {counted(result.steps, 'move')}"
    return f"{played}: {'the implementation breaks the rules' if result.failure else 'no difference found'}."


def _drive_details(result: DriveResult) -> dict[str, str]:
    made = ", ".join(f"{key} {times:,}" for key, times in result.compared.items() if times)
    never = ", ".join(key for key, times in result.compared.items() if not times)
    return coverage_lines(result.coverage) | {"compared": (made or "nothing") + f"; never {never}" * bool(never)}


@group()
def drive_as_text(result: DriveResult) -> Iterator[Paragraph]:
    if failure := result.failure:
        yield Paragraph(failure.headline, style="bold")
        lines = _details(failure.deviation) | failure.details
        yield from (Paragraph(words, f"  {name:<9}") for name, words in lines.items())
    yield Paragraph(_drive_summary(result), style=BAD if failure else GOOD)
    yield from (Paragraph(words, f"  {name:<9}") for name, words in ({} if failure else _drive_details(result)).items())


def drive_as_cases(result: DriveResult) -> list[Case]:
    rules, failure = result.rules, result.failure
    lines = _details(failure.deviation) | failure.details if failure else _drive_details(result)
    details = "\n".join(f"{label}: {words}" for label, words in lines.items())
    if failure:
        return [Case(rules.name, "drive", "failed", failure.headline, details, (failure.deviation.rule,), "deviation")]
    return [Case(rules.name, "drive", "passed", _drive_summary(result), details, (rules,), "drive")]
