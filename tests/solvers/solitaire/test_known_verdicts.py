"""The shipped solitaires, against the verdicts of other solvers.

Those of FreeCell and Baker's Game are Freecell Solver's and Solvitaire's, those of Klondike lonelybot's, and those of
Golf and Black Hole black-hole-solver's.
"""

import json
from pathlib import Path

import pytest

from cardproof.models import load_game, numbered_deal, parse_deal, replay, start
from cardproof.solvers import solve
from cardproof.solvers.budget import Budget
from cardproof.solvers.solitaire import Solitaire
from cardproof.solvers.solitaire.forms import Forms
from cardproof.solvers.solitaire.numbered import NumberedSolver
from cardproof.solvers.solitaire.portfolio import Portfolio
from cardproof.solvers.solitaire.starts import from_state

ROOT = Path(__file__).parents[3]
VERDICTS = {True: "winnable", False: "unwinnable"}


def rows(name, **wanted):
    every = map(json.loads, (ROOT / "tests" / "data" / f"{name}.jsonl").read_text().splitlines())
    return [row for row in every if wanted.items() <= row.items()]


def klondike_deal(row):
    zones = {f"column {number}": cards for number, cards in enumerate(row["columns"], 1)}
    return parse_deal(json.dumps({**zones, "stock": row["stock"]}), game="klondike")


def assert_numbered(name, readings, known):
    solver = NumberedSolver(Solitaire(load_game(name), readings), 20_000_000)
    assert set(known.values()) == {True, False}
    assert {number: solver.verdict(number) for number in known} == {n: VERDICTS[won] for n, won in known.items()}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "cells"), [("freecell", 4), ("freecell", 2), ("bakers-game", 4)])
def test_freecell_and_bakers_game(name, cells):
    known = {row["deal"]: row["winnable"] for row in rows("freecell", game=name, cells=cells)}
    assert_numbered(name, {"cells": str(cells)}, known)


@pytest.mark.parametrize("name", ["golf", pytest.param("black-hole", marks=pytest.mark.slow)])
def test_golf_and_black_hole(name):
    assert_numbered(name, {}, {row["pysolfc"]: row["winnable"] for row in rows(name)})


@pytest.mark.slow
@pytest.mark.parametrize("draw", [3, 1])
def test_klondike(draw):
    variant, budget = load_game("klondike").variant({"draw": str(draw)}), Budget(memory=512)
    portfolio, known = Portfolio(Forms(variant, budget), budget, watched=False), rows("klondike", draw=draw)
    outcomes = [portfolio.decide(from_state(start(variant, klondike_deal(row))), 1_000_000) for row in known]
    decided = [(outcome, row) for outcome, row in zip(outcomes, known, strict=True) if not outcome.stopped_by]
    assert [bool(outcome.finder) for outcome, _ in decided] == [row["winnable"] for _, row in decided]
    assert len(decided) >= len(known) - 2 and any(outcome.by_relaxation for outcome in outcomes)


@pytest.mark.slow
def test_a_loss_names_what_it_leans_on():
    known = rows("klondike", draw=3)
    searched, relaxed = (solve(klondike_deal(known[index]), game="klondike") for index in (2, 15))
    assert (searched.verdict, relaxed.verdict) == ("unwinnable", "unwinnable")
    assert {"turning-can-wait", "runs-are-alike"} < set(searched.assumes) and "runs-are-alike" in searched.reason
    assert relaxed.assumes == ("uncovering",) and "relaxed game" in relaxed.reason


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "readings", "number", "most_moves"),
    [
        ("freecell", {}, 617, 100),
        ("eight-off", {}, 1, 150),
        ("seahaven-towers", {}, 1, 150),
        ("beleaguered-castle", {}, 2, 200),
        ("streets-and-alleys", {}, 4, 200),
        ("yukon", {}, 1, 150),
        ("canfield", {}, 1, 200),
        ("klondike", {"draw": "1", "redeals": "2"}, 3, 200),
        ("spider", {"suits": "2"}, 1, 250),
        (ROOT / "examples" / "plain_freecell.py", {}, 1, 150),
    ],
)
def test_a_line_is_short_and_wins(game, readings, number, most_moves):
    deal = numbered_deal(number, game=game)
    solution = solve(deal, game=game, readings=readings, seconds=300)
    assert (solution.verdict, solution.assumes) == ("winnable", ()) and solution.moves <= most_moves
    assert replay(deal, solution.line, game=game, readings=readings).verdict == "won"
