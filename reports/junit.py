"""JUnit XML: a suite for each game, and a test case for each claim or finding."""

from collections.abc import Sequence
from xml.etree import ElementTree

from .cases import Case
from .escaping import printable
from .phrases import path_of

_ELEMENTS = {"failed": "failure", "undecided": "error", "known": "skipped"}


def _lines(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return "\n".join(map(printable, text.split("\n")))


def _counts(cases: Sequence[Case]) -> dict[str, str]:
    totals = {"failures": "failed", "errors": "undecided", "skipped": "known"}
    counts = {name: sum(case.status == status for case in cases) for name, status in totals.items()}
    return {name: str(count) for name, count in {"tests": len(cases), **counts}.items()}


def report(cases: Sequence[Case]) -> str:
    root = ElementTree.Element("testsuites", {"name": "cardproof", **_counts(cases)})
    for game in dict.fromkeys(case.game for case in cases):
        own = [case for case in cases if case.game == game]
        suite = ElementTree.SubElement(root, "testsuite", {"name": printable(game), **_counts(own)})
        for case in own:
            rule = case.rules[0]
            names = {"classname": game, "name": case.name, "file": path_of(rule), "line": str(rule.line)}
            test = ElementTree.SubElement(suite, "testcase", {key: printable(text) for key, text in names.items()})
            if tag := _ELEMENTS.get(case.status):
                outcome = ElementTree.SubElement(test, tag, message=printable(case.message), type=case.kind)
                outcome.text = _lines(case.details)
            else:
                ElementTree.SubElement(test, "system-out").text = _lines(f"{case.message}\n{case.details}".strip())
    ElementTree.indent(root)
    body = ElementTree.tostring(root, "unicode").encode("ascii", "xmlcharrefreplace").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'
