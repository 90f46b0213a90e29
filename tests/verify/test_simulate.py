"""`simulate`, on games whose answers can be worked out."""

import pytest

from cardproof.verify import simulate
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
