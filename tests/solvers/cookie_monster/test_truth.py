"""Answers computed by independent programs."""

import json
from pathlib import Path

import pytest

from cardproof.models import numbered_deal, parse_deal
from cardproof.solvers import solve
from cardproof.solvers.cookie_monster import solver

DATA = Path(__file__).parents[2] / "data"


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


@pytest.fixture(autouse=True)
def _brief_shortening(monkeypatch):
    monkeypatch.setattr(solver, "SHORTENING_STEPS", 20_000)


def check(deal, row):
    found = solve(deal, seconds=float("inf"))
    if row["par"] is None:
        assert (found.verdict, found.line, found.draws, found.bound) == ("unwinnable", (), None, None), row
    else:
        assert (found.verdict, found.draws, found.bound, found.optimal) == ("winnable", row["par"], row["par"], True)
        assert found.replay.verdict == "won"
    if "shortest" in row:
        found, fewest = solve(deal, goal="moves", seconds=float("inf")), row["shortest"]
        assert (found.moves, found.bound, found.optimal) == (fewest, fewest, fewest is not None), row


def test_small_decks():
    known = rows("small-deals.jsonl")
    assert len(known) == 120
    for row in known:
        check(parse_deal("\n".join(f"{zone}: {row[zone]}" for zone in ("row", "hand", "stock"))), row)


@pytest.mark.slow
def test_numbered_deals():
    known = rows("numbered.jsonl")
    assert len(known) == 335
    for row in known:
        check(numbered_deal(row["deal"], row["size"]), row)
