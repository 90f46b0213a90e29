"""`simulate`, on games whose answers can be worked out."""

from pathlib import Path

import pytest

from cardproof.verify import simulate
from cardproof.verify.estimates import Estimate
from cardproof.verify.shares import Share

from ..rules_files import edited


def test_wilson_intervals():
    assert Share(50, 100).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Share(0, 100).interval == pytest.approx((0, 0.0370), abs=1e-4)


def test_a_game_with_no_special_cards_is_won_by_the_first_player(cardproof, tmp_path):
    result = cardproof("simulate", edited(tmp_path, "shed"), "--ranks", 5, "--games", 777, "--json").json
    assert (result["games"], result["wins_by_seat"], result["unfinished"]) == (777, [1, 0], 0)
    assert result["turns"]["median"] == result["greedy"]["turns"]["median"] == 5
    assert result["rules"]["play"] == {"share": 1, "per_game": 5} and result["rules"]["draw"]["share"] == 0


def test_deals_are_fair(tmp_path):
    # With one card each, the first player wins at once unless that card is one of the four kings.
    share, _ = simulate(edited(tmp_path, "shed"), size=1, games=100_000).random.rules["draw"]
    assert share.interval[0] < 1 / 13 < share.interval[1]


def test_greedy_play_keeps_its_kings_for_last(tmp_path):
    path = edited(tmp_path, "shed", more="\n@game.distance()\ndef left(player): return hand[player].size + due\n")
    result = simulate(path)
    assert result.greedy.rules["draw"][0].interval[1] < result.random.rules["draw"][0].interval[0]


def test_a_seed_fixes_the_result(cardproof):
    results = [
        cardproof("simulate", "memory-loss", "--as-written", "--seed", seed, "--json").json for seed in (1, 1, 2)
    ]
    assert results[0] == results[1] and results[0]["wins_by_seat"] != results[2]["wins_by_seat"]
    assert 0.001 < results[0]["unfinished"] < 0.1
    assert "unfinished" in cardproof("simulate", "memory-loss", "--games", 10).out


MEASURES = """
@game.measure()
def cards_left(player): return hand[player].size
@game.measure()
def first_wins(): return game.won(game.player(1))
@game.measure()
def never_met():
    require(game.size > 9)
    return 1
"""


def test_a_table_of_bots_and_the_authors_measures(cardproof, tmp_path):
    command = ["simulate", edited(tmp_path, "shed", more=MEASURES), "--ranks", 5, "--bots", "greedy,random"]
    result = cardproof(*command, "--games", 50, "--json").json
    assert (result["greedy"], result["bots"], result["no_winner"]) == (None, ["greedy", "random"], 0)
    assert (result["mean_scores"], result["advantage"]) == ([1, 0], [0.5, -0.5])
    measures = {name: (each["mean"], each["games"]) for name, each in result["measures"].items()}
    assert measures == {"cards-left": ([0, 1], [50, 50]), "first-wins": (1, 50), "never-met": (None, 0)}
    assert "measure cards-left, seat 2 1.00 (1.00 to 1.00)" in cardproof(*command).prose
    assert "first-wins" in cardproof(*command, "--format", "html").out


def test_a_mean_and_its_interval():
    mean = Estimate.of({1: 50, 3: 50})
    assert (mean.value, *mean.interval) == pytest.approx((2, 2 - 0.197, 2 + 0.197), abs=1e-3)
    assert Estimate.of({}) is None and Estimate.of({4: 1}).interval is None


@pytest.mark.slow
def test_teams_readings_side_by_side_and_skill(cardproof):
    options = ["--bots", "random", "--compare", "last-word", "--skill", "--simulations", 50, "--games", 400]
    result = cardproof("simulate", "euchre", *options, "--out", "charts.html", "--json").json
    assert [team["wins"] for team in result["teams"]] == result["wins_by_seat"][:2]
    assert result["teams"][0]["mean_score"] == -result["teams"][1]["mean_score"] == result["mean_scores"][0]
    stuck, free = result["compared"]
    assert (stuck["reading"], stuck["no_winner"], free["reading"]) == ("stuck", 0, "pass") and free["no_winner"] > 0
    assert result["skill"]["random_wins"] == 0.5 and result["skill"]["edge_interval"][0] > 0
    assert all(words in Path("charts.html").read_text() for words in ("last-word=pass", "Skill against luck"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--bots you", "unknown bot 'you'"),
        ("--bots random,random,random", "3 bots are named"),
        ("--simulations 0", "simulations must be from 1"),
        ("--most-moves 0", "from 1 to 5,000"),
        ("--compare pas", "did you mean pass"),
        ("--compare pass=left,up", "'up'"),
    ],
)
def test_bad_options(cardproof, options, words):
    refused = cardproof("simulate", "hearts", *options.split())
    assert refused.code == 2 and words in refused.err


def test_an_audit_gives_shares_under_skilled_play(cardproof):
    Path("cliff.py").write_text(
        "from cardproof.models.language import *\n"
        "game = Game('cliff')\n"
        "@game.may(step=Numbers(1, 2))\n"
        "def walk(step):\n"
        "    with when(step == 2):\n"
        "        gap('nothing says what is down there')\n"
        "    game.win()\n"
    )
    (finding,) = cardproof("audit", "cliff.py", "--bots", "ismcts", "--work", 0.2, "--json").json["findings"]
    assert 0.4 < finding["strikes"][0]["share"] < 0.6
    assert (finding["skilled"]["share"], finding["skilled"]["bots"]) == (0, ["ismcts"])
    assert "of 20 games by ismcts" in cardproof("audit", "cliff.py", "--bots", "ismcts", "--work", 0.2).prose
