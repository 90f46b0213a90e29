"""The result of `conform`, as text and as test cases."""

import json
from collections.abc import Iterator

from rich.console import group

from ...verify import Conformance, Deviation
from ..cases import Case
from ..phrases import place_of
from .prose import BAD, GOOD, Paragraph, counted


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_plain(each)}" for key, each in value.items())
    return ", ".join(map(_plain, value)) or "nothing" if isinstance(value, list) else json.dumps(value).strip('"')


def _details(fault: Deviation) -> dict[str, str]:
    lines = {"rule": f"{fault.rule.name}, {place_of(fault.rule)}: {fault.rule.text}", "breaks": fault.invariant or ""}
    if fault.actual is not None:
        lines |= {"expected": _plain(fault.expected), "actual": _plain(fault.actual)}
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
