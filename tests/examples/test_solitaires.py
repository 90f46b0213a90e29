"""The example games, and solving any one-player game."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardproof.models import language, load_game, parse_deal
from cardproof.solvers import solve_game
from cardproof.verify import audit, check

from ..rules_files import edited

ROOT = Path(__file__).parent.parent.parent
EXAMPLES, DATA = ROOT / "examples", ROOT / "tests" / "data"


def rows(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def deal_file(row):
    zones = {"foundation": [row["foundation"]], "stock": row.get("stock", [])}
    zones |= {f"column {number}": cards for number, cards in enumerate(row["columns"], 1)}
    return "".join(f"{zone}: {' '.join(cards)}\n" for zone, cards in zones.items() if cards)


@pytest.mark.parametrize("name", ["golf", "black-hole"])
def test_known_verdicts(cardproof, tmp_path, name):
    rules = EXAMPLES / f"{name.replace('-', '_')}.py"
    for row in rows(name):
        (tmp_path / "deal.txt").write_text(deal_file(row))
        result = cardproof("solve", "deal.txt", "--game", rules, "--json")
        assert (result.code, result.json["verdict"]) == ((0, "winnable") if row["winnable"] else (1, "unwinnable"))
        if row["winnable"]:
            assert cardproof("replay", "deal.txt", "-", "--game", rules, stdin=result.out).code == 0


def test_a_reading_a_budget_and_the_text(cardproof):
    golf, text = ["--game", EXAMPLES / "golf.py"], deal_file(rows("golf")[0])
    assert cardproof("solve", "-", *golf, stdin=text).code == 1
    wrapped = cardproof("solve", "-", *golf, "--reading", "wrap-around=yes", stdin=text)
    assert wrapped.code == 0 and "to the foundation" in wrapped.out and "Winnable in" in wrapped.out
    short = cardproof("solve", "-", *golf, "--memory", 1, "--json", stdin=text)
    assert (short.code, short.json["verdict"]) == (3, "unknown")
    assert "only for cookie-monster-solitaire" in cardproof("solve", 1, *golf, "--html", "page.html").err
    assert "not for one player" in cardproof("solve", 1, "--game", "junkie").err


def test_find(cardproof):
    golf = ["--game", EXAMPLES / "golf.py"]
    won, lost = (cardproof("find", *golf, "--to", 5, "--count", 9, "--json", *kind) for kind in ([], ["--unwinnable"]))
    numbers = [[deal["number"] for deal in result.json["deals"]] for result in (won, lost)]
    assert sorted(numbers[0] + numbers[1]) == [1, 2, 3, 4, 5] and won.code == 1
    assert [cardproof("solve", number, *golf).code for number in numbers[0] + numbers[1]] == [0] * len(numbers[0]) + [
        1
    ] * len(numbers[1])


def test_the_general_search_with_a_heuristic_agrees_on_cookie_monster(tmp_path):
    game = load_game(edited(tmp_path, "cookie-monster-solitaire"))
    for row in rows("small-deals"):
        deal = parse_deal("\n".join(f"{zone}: {row[zone]}" for zone in ("row", "hand", "stock")))
        assert solve_game(game, deal).verdict == ("unwinnable" if row["par"] is None else "winnable")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["golf", "crazy_eights"])
def test_the_examples_hold(name):
    assert check(EXAMPLES / f"{name}.py", engine="random").verdict == "holds"


@pytest.mark.slow
def test_a_new_game_works_as_it_is(cardproof):
    assert cardproof("new", "Go Fish", "--json").json == {"rules": "go_fish.py", "tests": "test_go_fish.py"}
    assert "6 passed" in subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, text=True).stdout
    assert audit("go_fish.py").findings == ()


@pytest.mark.parametrize(("name", "words"), [("mine", "already there"), ("../up", "letters"), ("random", "would hide")])
def test_new_harms_nothing(cardproof, tmp_path, name, words):
    (tmp_path / "test_mine.py").write_text("precious")
    assert words in cardproof("new", name).err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_the_reference_has_every_word():
    from cardproof.models.language import cards, counters, groups, table, zones

    kinds = [getattr(language, name) for name in language.__all__]
    kinds += [cards.Cards, counters.Counter, counters.Flag, groups.Players, table.Table, zones.Pile, zones.Stock]
    words = {word for kind in kinds if isinstance(kind, type) for word in dir(kind) if not word.startswith("_")}
    page = (ROOT / "docs" / "language.md").read_text()
    missing = {word for word in {*words, *language.__all__} if not re.search(rf"\b{word}\b", page)}
    assert missing == {"book", "open_points"}
