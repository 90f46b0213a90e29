"""The audit of each shipped game, held against its known faults and its page in docs/games/.

After a change to a game or to the audit, RECORD_FINDINGS=1 rewrites the generated tables of the pages.
"""

import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from cardproof.cli.output import rendered
from cardproof.models import games, load_game
from cardproof.models.catalog import FIRST_GAMES
from cardproof.reports.text import audit as audit_text
from cardproof.verify import audit, check, verify
from cardproof.verify.audit.findings import KINDS
from cardproof.verify.witness.examples import what_is_wrong
from cardproof.verify.witness.file_format import witness_json

PAGES = Path(__file__).parents[3] / "docs" / "games"
NAMES = FIRST_GAMES
AMPLE_SECONDS = 3600


@dataclass(frozen=True)
class Known:
    """It must be seen at these player counts at least, and need exactly these readings unless they are None."""

    id: str
    players: tuple[int, ...] | range = ()
    readings: dict[str, str] | None = field(default_factory=dict)


def unrepaired(point):
    return {point: "as-written"}


def ambiguities(*points):
    return [Known(f"ambiguity/{point}", readings=None) for point in points]


BOTH_MONSTERS = [
    Known("contradiction/equal-at-all-times", readings={"equal-when": "always"}),
    Known("contradiction/hand-equals-cookies", readings={"new-monster": "hand-or-row"}),
    Known("endless/swap"),
    *ambiguities("ace", "empty-stock", "settle", "discard", "equal-when", "early-swap", "new-monster", "pass"),
]
FULL_BAN = {"lucky": "on", "lucky-ban": "all"}

# Model-labelled, from a simulator of each game that shares nothing with cardproof. The audit finds more than these.
KNOWN = {
    "cookie-monster-solitaire": BOTH_MONSTERS,
    "cookie-monster": [
        *BOTH_MONSTERS,
        *ambiguities("first-turn", "trade", "swaps", "tie", "lucky-ban", "lucky-lasts"),
        Known("impossible-setup/deal", (6, 7)),
        Known("shut-out/name-worst-loser", (5, 6)),
        Known("gap/name-worst-loser", range(2, 7), unrepaired("tie")),
        Known("contradiction/discard", readings=FULL_BAN),
        Known("deadlock/trade=none", readings={**FULL_BAN, "trade": "none"}),
        Known("trap/trade=none", readings={**FULL_BAN, "trade": "none"}),
    ],
    "hell": [
        Known("gap/shed", range(2, 7), unrepaired("short-seven")),
        Known("gap/take-card", readings=unrepaired("empty-stock")),
        Known("deadlock/stalemate", readings=unrepaired("stalemate")),
    ],
    "junkie": [
        Known("gap/take-card", range(2, 6), unrepaired("empty-stock")),
        Known("deadlock/stalemate", range(2, 6), unrepaired("stalemate")),
        Known("trap/holding-back", readings={"holding-back": "forbidden"}),
        Known("contradiction/every-stack-is-a-pair", range(2, 6), {"three-reason": "no-pair"}),
        *ambiguities("king"),
    ],
    "cookie-witch": [
        Known("gap/lose-round", range(3, 7), unrepaired("leftover")),
        Known("gap/score", range(3, 7), unrepaired("tie")),
        Known("bad-example/third-pile"),
    ],
    "container": [
        Known("contradiction/draw", (3, 4), unrepaired("rest")),
        Known("impossible-setup/deal", (5,)),
        Known("contradiction/ace-opens", (3, 4), unrepaired("ace-and-king")),
    ],
    "loss-of-goods": [
        Known("gap/extra-turn-without-cards", range(2, 5), unrepaired("last-card")),
        Known("endless/solo"),
        Known("forced-win/player-1", (2,), {"exact-hand": "emptied"}),
        Known("rule-order/extra-turn-without-cards+win", range(2, 5), unrepaired("last-card")),
        *ambiguities("forced-cards", "exact-hand"),
    ],
    "brain-injury": [Known("gap/first-card", range(2, 9), unrepaired("first-ace")), *ambiguities("spent-ace")],
    "memory-loss": [Known("deadlock/stalemate", readings=unrepaired("stalemate"))],
}
# Compulsory choices that look as if they could have nothing to choose from.
NOT_GAPS = {"memory-loss": "lay", "container": "rebuild"}
WRONG_EXAMPLES = {
    ("cookie-witch", "third-pile"): "the pile 3 holds a card '1', and no deck has one",
    ("cookie-witch", "scored-game"): "it uses 3 more often than the deck has it",
}


def table(*rows):
    head, *body = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body]) + "\n"


def assert_page_has(name, section, expected):
    page = PAGES / f"{name}.md"
    text = page.read_text(encoding="utf-8")
    marked = re.search(rf"(?s)<!-- {section}: generated -->\n(.*?)<!-- end -->", text)
    if os.environ.get("RECORD_FINDINGS"):
        page.write_text(text[: marked.start(1)] + expected + text[marked.end(1) :], encoding="utf-8")
    else:
        assert marked[1] == expected


def findings_table(findings):
    def row(finding):
        readings = ", ".join(f"`{point}={reading}`" for point, reading in finding.readings.items())
        repair = f"`{finding.repair.point}={finding.repair.reading}`" if finding.repair else ""
        return f"`{finding.id}`", finding.summary, readings or "standard", repair

    # Not by seriousness, which follows sampled shares.
    ordered = sorted(findings, key=lambda finding: (KINDS.index(finding.kind), finding.id))
    return table(("id", "summary", "readings needed", "repair"), *map(row, ordered))


def assert_is_brief(result):
    """The six-player finding is on the first screen, with its cause."""
    lines = rendered(audit_text.audit(result), io.StringIO()).splitlines()
    assert len(lines) <= 150
    assert "with 6 players the deal leaves a stock of only 4" in " ".join(" ".join(lines[:24]).split())
    assert "cookie-monster/ambiguity/lucky" not in [finding.id for finding in result.findings]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_the_audit_finds_what_is_known_and_what_the_page_says(name):
    result = audit(name, seconds=AMPLE_SECONDS)
    assert result.complete
    found = {finding.id.removeprefix(f"{name}/"): finding for finding in result.findings}
    for known in KNOWN[name]:
        assert known.id in found
        assert not found[known.id].small_deck_only, known.id
        assert set(known.players) <= set(found[known.id].players), known.id
        assert known.readings in (None, found[known.id].readings), known.id
    if name in NOT_GAPS:
        assert f"gap/{NOT_GAPS[name]}" not in found

    for finding in result.findings:
        for witness in finding.witness, *(comparison.witness for comparison in finding.comparisons):
            assert verify(witness_json(witness)).reason is None, finding.id

    assert_page_has(name, "findings", findings_table(result.findings))
    if name == "cookie-monster":
        assert_is_brief(result)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rule"), NOT_GAPS.items())
def test_a_seeming_gap_is_proved_impossible(name, rule):
    assert ("gap", rule) in {(fault.kind, fault.rules[0].name) for fault in load_game(name).book.faults}
    (result,) = check(name, properties=["no-gap"], engine="smt", seconds=AMPLE_SECONDS).properties
    assert result.verdict == "proved"


def test_only_the_known_examples_are_wrong():
    verdicts = {
        (game.name, example.origin.name): what_is_wrong(example, game.variant())
        for game in games()
        for example in game.book.examples
    }
    assert {example: wrong for example, wrong in verdicts.items() if wrong} == WRONG_EXAMPLES


# The solitaire's page explains its points at more length, in its own words.
@pytest.mark.parametrize("name", [name for name in NAMES if name != "cookie-monster-solitaire"])
def test_the_page_lists_the_open_points(name):
    marks = {"text": "", "repair": " (*our repair*)", "house": " (*house rule*)", "variant": " (*variant*)"}
    rows = [
        (
            *((f"`{point.name}`", point.question) if reading is point.readings[0] else ("", "")),
            f"`{reading.name}`{marks[reading.kind]}",
            reading.meaning,
        )
        for point in load_game(name).open_points
        for reading in point.readings
    ]
    assert_page_has(name, "open points", table(("point", "question", "reading", "meaning"), *rows))
