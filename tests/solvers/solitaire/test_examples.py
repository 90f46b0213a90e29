"""The example games, and solving any one-player game."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardproof.models import InputError, apply_move, language, legal_moves, load_game, numbered_deal, parse_deal, start
from cardproof.solvers import solve
from cardproof.verify import audit, certify, check

from ...rules_files import edited

ROOT = Path(__file__).parents[3]
EXAMPLES, DATA = ROOT / "examples", ROOT / "tests" / "data"
CELLS = Path(__file__).with_name("cells.py")


def rows(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def deal_file(row):
    zones = {"foundation": [row["foundation"]], "stock": row.get("stock", [])}
    zones |= {f"column {number}": cards for number, cards in enumerate(row["columns"], 1)}
    return "".join(f"{zone}: {' '.join(cards)}\n" for zone, cards in zones.items() if cards)


@pytest.mark.slow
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
    assert "only for cookie-monster-solitaire" in cardproof("solve", 1, *golf, "--certificate", "par.json").err
    assert "not for one player" in cardproof("solve", 1, "--game", "junkie").err


@pytest.mark.parametrize("name", ["golf", "black_hole"])
def test_what_deal_and_solve_print_is_read_back(cardproof, name):
    game = ["--game", EXAMPLES / f"{name}.py"]
    dealt = cardproof("deal", 2, "--size", 2, *game, "--json").json
    for printed in cardproof("deal", 2, "--size", 2, *game), cardproof("solve", 2, "--size", 2, *game, "--json"):
        assert cardproof("deal", "-", *game, "--json", stdin=printed.out).json == dealt


SMALL_GOLF = "foundation: AS\nstock:\n" + "".join(f"Column{rank - 1}: {rank}h\n" for rank in range(2, 9))


def test_a_small_deal_with_an_empty_stock(cardproof):
    solved = cardproof("solve", "-", "--game", EXAMPLES / "golf.py", stdin=SMALL_GOLF)
    assert solved.code == 0 and "Read 8 cards" in solved.out and "Winnable in 7 moves" in solved.out


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("stock:\n", "", "standard input: the stock is missing"),
        ("3h", "3h KS", "standard input: golf does not deal like this; at size 1, the column 2 has 2 card(s), not 1"),
        ("Column7", "column 8", "line 9: unknown zone 'column 8'"),
        ("3h", "2h", "2H is there twice"),
    ],
)
def test_a_bad_deal_is_named(cardproof, old, new, words):
    refused = cardproof("solve", "-", "--game", EXAMPLES / "golf.py", stdin=SMALL_GOLF.replace(old, new))
    assert refused.code == 2 and words in refused.err


def test_another_game_gets_no_certificate():
    golf = load_game(EXAMPLES / "golf.py")
    with pytest.raises(InputError, match="cookie-monster-solitaire only"):
        certify(solve(parse_deal(SMALL_GOLF, game=golf), game=golf))


def test_find_passes_over_deals_that_outgrow_their_steps(cardproof):
    found = cardproof("find", "--game", EXAMPLES / "golf.py", "--unwinnable", "--to", 3, "--steps", 50, "--json")
    assert (found.code, found.json["deals"]) == (3, [])
    assert [deal["number"] for deal in found.json["undecided"]] == [1, 2, 3]


@pytest.mark.slow
def test_find(cardproof):
    golf = ["--game", EXAMPLES / "golf.py"]
    won, lost = (cardproof("find", *golf, "--to", 5, "--count", 9, "--json", *kind) for kind in ([], ["--unwinnable"]))
    numbers = [[deal["number"] for deal in result.json["deals"]] for result in (won, lost)]
    assert sorted(numbers[0] + numbers[1]) == [1, 2, 3, 4, 5] and won.code == 1
    assert [cardproof("solve", number, *golf).code for number in numbers[0] + numbers[1]] == [0] * len(numbers[0]) + [
        1
    ] * len(numbers[1])


@pytest.mark.slow
def test_the_general_search_with_a_heuristic_agrees_on_cookie_monster(tmp_path):
    game = load_game(edited(tmp_path, "cookie-monster-solitaire"))
    for row in rows("small-deals"):
        deal = parse_deal("\n".join(f"{zone}: {row[zone]}" for zone in ("row", "hand", "stock")))
        assert solve(deal, game=game).verdict == ("unwinnable" if row["par"] is None else "winnable")


def reachable(first):
    """By the interpreter: the unfinished states, and whether any move wins."""
    seen, waiting, wins = {first.key}, [first], False
    for state in waiting:
        for after in (apply_move(state, move) for move in legal_moves(state)):
            wins |= bool(after.winners)
            if not after.over and after.key not in seen:
                seen.add(after.key)
                waiting.append(after)
    return len(seen), wins


def test_the_search_meets_the_interpreters_states_where_piles_grow():
    game, verdicts = load_game(CELLS), []
    variant = game.variant(ranks=10, suits=1)
    for number in range(1, 13):
        deal = numbered_deal(number, game=variant)
        assert list(map(len, deal.zones.values())) == [4, 3, 3, 0]
        solution = solve(deal, game=game)
        verdicts.append(solution.verdict)
        if solution.verdict != "winnable":
            states, wins = reachable(start(variant, deal))
            assert not wins and f" {states:,} state" in solution.reason
    assert set(verdicts) == {"winnable", "unwinnable"}


@pytest.mark.slow
def test_every_engine_deals_uneven_columns(tmp_path):
    claim = {"properties": ["first-column-is-tallest"], "size": 1, "ranks": 2, "suits": 2}
    (wrong := tmp_path / "wrong.py").write_text(CELLS.read_text().replace("size == game.size + 1", "size == game.size"))
    for engine in "random", "explicit", "smt":
        assert check(CELLS, engine=engine, seconds=10, **claim).verdict != "violated"
        (result,) = check(wrong, engine=engine, **claim).properties
        assert (result.verdict, result.witness.steps) == ("violated", ())


def test_a_smaller_deck(cardproof):
    small = ["--game", CELLS, "--ranks", 5, "--suits", 2]
    (found,) = cardproof("find", *small, "--json").json["deals"]
    solved = cardproof("solve", found["number"], *small, "--json")
    assert solved.json["deal"] | {"format": 1} == cardproof("deal", found["number"], *small, "--json").json
    assert cardproof("replay", found["number"], "-", *small, stdin=solved.out).code == 0
    assert "go with a deal number" in cardproof("solve", "-", *small, stdin=solved.out).err


def test_a_gap_in_the_rules_leaves_the_deal_unknown(cardproof, tmp_path):
    source = (EXAMPLES / "golf.py").read_text().replace("house_rule, require", "gap, house_rule, require")
    (tmp_path / "gap.py").write_text(
        source.replace('the foundation."""\n', 'the foundation."""\n    gap("face up?")\n')
    )
    solved = cardproof("solve", 2, "--game", "gap.py", "--json")
    assert (solved.code, solved.json["verdict"]) == (3, "unknown") and "gap or contradiction in `turn`" in solved.out
    assert "gap: face up?" in cardproof("replay", 2, "-", "--game", "gap.py", "--json", stdin="turn").json["error"]


def test_a_mistyped_first_move_is_no_title(cardproof):
    refused = cardproof("replay", 2, "-", "--game", EXAMPLES / "golf.py", stdin="trun\nturn")
    assert refused.code == 2 and "line 1: unknown move 'trun'" in refused.err


@pytest.mark.slow
@pytest.mark.parametrize("name", ["golf", "black_hole", "crazy_eights"])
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
    from cardproof.models.language import cards, counters, players, table, zones

    kinds = [getattr(language, name) for name in language.__all__]
    kinds += [cards.Cards, counters.Counter, counters.Flag, players.Players, table.Table, zones.Pile, zones.Stock]
    words = {word for kind in kinds if isinstance(kind, type) for word in dir(kind) if not word.startswith("_")}
    page = (ROOT / "docs" / "language.md").read_text()
    missing = {word for word in {*words, *language.__all__} if not re.search(rf"\b{word}\b", page)}
    assert missing == {"book", "open_points"}
