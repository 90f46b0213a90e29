"""What each command prints, and its exit code."""

import dataclasses
import json
import re
from pathlib import Path

import pytest

from cardproof import solvers
from cardproof.models import numbered_deal, parse_deal

from ..rules_files import edited

SMALL = "row: 5S 9H\nhand: 2S 9S\nstock: 3D 4D KC\n"
WIN = "monster 2S\ndiscard 3D\nswap 9S 9H\n"
UNWINNABLE = "row: AS\nhand: 2S\nstock: 3D 4D\n"


@pytest.fixture
def small(tmp_path):
    (tmp_path / "small.txt").write_text(SMALL)
    return "small.txt"


def test_deal_prints_a_file_that_reads_back(cardproof):
    text, document = cardproof("deal", 617, "--size", 5), cardproof("deal", 617, "--size", 5, "--json")
    assert (text.code, text.err) == (0, "")
    assert parse_deal(text.out) == parse_deal(document.out) == numbered_deal(617, 5)


@pytest.mark.parametrize(("name", "options"), [("deal-format-1.txt", []), ("deal-format-1.json", ["--json"])])
def test_deal_writes_the_current_format(cardproof, name, options):
    sample = Path(__file__).parent.parent / "models" / "formats" / "samples" / name
    assert cardproof("deal", sample, *options).out == sample.read_text()


def test_a_number_may_be_grouped(cardproof):
    assert parse_deal(cardproof("deal", "8,589,934,591").out) == numbered_deal(8_589_934_591)


def test_solve_gives_json_that_replay_accepts(cardproof):
    solved = cardproof("solve", 1, "--json")
    result = solved.json
    assert solved.code == 0
    assert result["deal"] == numbered_deal(1).to_json()
    assert (result["verdict"], result["goal"], result["optimal"]) == ("winnable", "draws", True)
    replayed = cardproof("replay", 1, "-", "--json", stdin=solved.out)
    assert replayed.code == 0
    assert replayed.json == {"verdict": "won", "draws": result["bound"], "moves": result["moves"], "error": None}


def test_solve_shows_the_deal_each_move_and_the_reason(cardproof):
    result, text = cardproof("solve", 1, "--json").json, cardproof("solve", 1)
    assert " ".join(result["deal"]["stock"]) in text.prose
    assert len(re.findall(r"(?m)^ *\d+\. ", text.out)) == result["moves"]
    assert text.prose.endswith(f"at par: {result['draws']} draws in {result['moves']} moves. {result['reason']}")
    assert "not the full 52" not in text.out


def test_an_unwinnable_deal_exits_1(cardproof):
    solved = cardproof("solve", "-", "--json", stdin=UNWINNABLE)
    assert (solved.code, solved.json["verdict"], solved.json["line"]) == (1, "unwinnable", [])
    assert "Unwinnable" in cardproof("solve", "-", stdin=UNWINNABLE).out


@pytest.mark.parametrize(
    ("changes", "code", "phrase"),
    [
        ({"verdict": "unknown", "replay": None, "line": ()}, 3, "Unknown"),
        ({"bound": 1}, 0, "Par is not proven"),
        ({"bound": 1, "interrupted": True}, 130, "interrupted"),
    ],
)
def test_a_search_cut_short_claims_no_par(cardproof, monkeypatch, changes, code, phrase):
    cut_short = dataclasses.replace(solvers.solve(numbered_deal(1)), optimal=False, **changes)
    monkeypatch.setattr(solvers, "solve", lambda *_, **__: cut_short)
    solved = cardproof("solve", 1)
    assert solved.code == code
    assert phrase in solved.prose
    assert "at par" not in solved.prose
    assert ("the monster." in solved.prose) == bool(cut_short.line)


def test_a_deal_that_lacks_a_few_cards_names_them(cardproof):
    text = cardproof("deal", 1).out.replace(" 2H 6H", "")
    assert "Read 50 cards, not the full 52. Missing: 2H 6H." in cardproof("solve", "-", stdin=text).prose


def test_replay_tells_each_move(cardproof, small):
    assert cardproof("replay", small, "-", stdin=WIN).prose.endswith(
        "1. Make 2S the monster. Draw 3D. The monster eats 5S. Discard 3D. row [2S] 9H hand 9S "
        "2. Swap 9S from your hand with 9H, card 1 of the row. The monster eats 9S. No cookie is left. "
        "Won: 1 draw in 2 moves."
    )


@pytest.mark.parametrize(
    ("line", "verdict", "phrase"),
    [
        ("monster 9S\nreplace 2S", "unfinished", "Discard the monster 9S and make 2S the monster. Draw 4D."),
        ("monster 9S\nredraw 2S 3D", "lost", "Discard 2S 3D. Draw 4D KC."),
        ("monster 9S\nswap 3D 9H", "illegal", "swap 3D 9H, entry 2"),
        ("swap 2S", "illegal", "swap 2S, entry 1"),
        (WIN + "redraw 9H", "illegal", "redraw 9H, entry 4"),
    ],
)
def test_replay_exits_1_unless_the_line_wins(cardproof, small, line, verdict, phrase):
    text, document = cardproof("replay", small, "-", stdin=line), cardproof("replay", small, "-", "--json", stdin=line)
    assert (text.code, document.code, document.json["verdict"]) == (1, 1, verdict)
    assert phrase in text.prose


def test_replay_follows_the_reading(cardproof, tmp_path):
    (tmp_path / "ace.txt").write_text(UNWINNABLE)
    assert cardproof("replay", "ace.txt", "-", stdin="monster 2S").code == 1
    assert cardproof("replay", "ace.txt", "-", "--reading", "ace=high", stdin="monster 2S").code == 0


def test_census_counts_what_solve_finds(cardproof):
    counted = cardproof("census", "1..8", "--json")
    pars = [str(solvers.solve(numbered_deal(number)).draws) for number in range(1, 9)]
    assert counted.code == 0
    assert counted.json["par"] == {par: pars.count(par) for par in pars}
    assert [counted.json[key] for key in ("deals", "unwinnable", "unknown", "unproven")] == [8, 0, 0, 0]
    assert "of 8 deals" not in counted.err


def test_an_interrupted_census_says_what_it_covers(cardproof, monkeypatch):
    partial = solvers.Census(1, 10**6, 13, 100_000, {2: 99_999}, unwinnable=0, unknown=1, unproven=0, interrupted=True)
    monkeypatch.setattr(solvers, "census", lambda *_, **__: partial)
    counted = cardproof("census", "1..1000000")
    assert counted.code == 130
    for phrase in ("only 100,000 deals", "par 2 99,999 >99.99%", "unknown 1 <0.01%"):
        assert phrase in counted.prose


def test_games_lists_the_open_points(cardproof):
    (game,) = [game for game in cardproof("games", "--json").json["games"] if game["name"].endswith("solitaire")]
    points = {point["name"]: point for point in game["open_points"]}
    assert (game["players"], points["ace"]["readings"]) == ([1], ["low", "high"])
    assert points["ace"]["question"] in cardproof("games").prose


def test_solve_keeps_every_key_of_its_format(cardproof):
    sample = Path(__file__).parent.parent / "models" / "formats" / "samples" / "solution-format-1.json"
    assert cardproof("solve", sample, "--json").json.keys() >= json.loads(sample.read_text()).keys()


def test_a_size_that_the_deal_cannot_show_is_refused(cardproof, tmp_path):
    changes = ("players=2, size=3", "players=1, size=(3, 4)"), ("game.deal(game.size,", "game.deal(3,")
    result = cardproof("solve", 1, "--size", 4, "--game", edited(tmp_path, "shed", *changes))
    assert result.code == 2 and "dealt alike at sizes 4 and 3" in result.err


def test_a_deal_is_found_and_replayed_at_the_size_asked(cardproof, tmp_path):
    (rules := tmp_path / "sized.py").write_text(
        "from cardproof.models.language import *\n"
        'game = Game("sized", size=(3, 4))\n'
        "@game.may()\ndef finish():\n    require(game.size == 4)\n    game.win()\n"
    )
    assert cardproof("find", "--size", 4, "--game", rules, "--json").code == 0
