"""The result of `conform`."""

import json
from collections.abc import Iterator

from rich.console import group

from ...verify import Conformance
from ...verify.conformance import Deviation
from ..cases import Case
from ..json.deals import JsonObject
from ..phrases import place_of
from .prose import BAD, GOOD, Paragraph, counted


def as_json(result: Conformance) -> JsonObject:
    faults = [
        {
            "game": fault.game,
            "step": fault.step,
            "rule": fault.rule.name,
            "expected": fault.expected,
            "actual": fault.actual,
            "invariant": fault.invariant,
            "message": fault.message,
            "place": fault.place,
        }
        for fault in result.faults
    ]
    return {"games": result.games, "steps": result.steps, "faulty": result.faulty, "faults": faults}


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


@group()
def as_text(result: Conformance) -> Iterator[Paragraph]:
    for fault in result.faults:
        yield Paragraph(f"Game {fault.game}, step {fault.step} ({fault.place}): {fault.message}", style="bold")
        yield from (Paragraph(words, f"  {name:<9}") for name, words in _details(fault).items())
    yield Paragraph(_summary(result), style=BAD if result.faulty else GOOD)


def as_cases(result: Conformance) -> list[Case]:
    rules = result.rules
    cases = [
        Case(
            rules.name,
            f"game {fault.game}, step {fault.step}",
            "failed",
            f"{fault.place}: {fault.message}",
            "\n".join(f"{name}: {words}" for name, words in _details(fault).items()),
            (fault.rule,),
            "deviation",
        )
        for fault in result.faults
    ]
    return [*cases, Case(rules.name, "read", "passed", _summary(result), "", (rules,), "conform")]
