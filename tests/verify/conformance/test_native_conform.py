"""Native code only saves time: with it, `conform` gives just what the interpreter alone does."""

import json
from pathlib import Path
from random import Random

import pytest

from cardproof.models import InputError, load_game
from cardproof.verify import conform
from cardproof.verify.conformance import recordings

from .random_logs import both_ways, random_game, spoilt

DATA = Path(__file__).parents[2] / "data"
RIGHT, FAULTY = (
    list(map(json.loads, (DATA / name).read_text().splitlines())) for name in ("hearts.jsonl", "hearts-faulty.jsonl")
)


def test_right_games_are_cleared_and_faulty_ones_are_left_to_the_interpreter():
    native, alone, cleared = both_ways(load_game("hearts"), FAULTY + RIGHT)
    assert native == alone and (native.games, native.faulty, cleared) == (18, 6, 12)


@pytest.mark.parametrize(
    "name",
    [
        "hearts",
        *(pytest.param(name, marks=pytest.mark.slow) for name in ("cookie-monster-solitaire", "memory-loss", "golf")),
    ],
)
def test_spoilt_games(name):
    game, random = load_game(name), Random(1)
    played = [random_game(game.variant(), random, 12) for _ in range(4)]
    native, alone, cleared = both_ways(game, [line for lines in played * 15 for line in spoilt(lines, random)])
    assert native == alone and native.faulty > 15 and cleared == native.games - native.faulty > 5


@pytest.mark.parametrize(
    "change",
    [{"legal": "play 2C"}, {"legal": [[]]}, {"legal": [2]}, {"scores": 3}, {"score": 3}, {"counters": {"fase": 1}},
     {"zones": {"hand 9": []}}, {"move": "ply 2C"}, {"move": "play 1C"}, {"move": 7}, {"counters": []}],
)  # fmt: skip
def test_a_damaged_line_gets_the_same_error(change):
    native, alone, _ = both_ways(load_game("hearts"), [*RIGHT[:5], RIGHT[5] | change, {"no": "move"}])
    assert native == alone and native.startswith("the records, record 6: ")


def test_a_long_log_is_read_natively_and_a_long_game_in_parts(monkeypatch):
    whole = conform("hearts", RIGHT * 3 + FAULTY)
    assert (whole.games, whole.faulty, whole.compared["legal"] > 36 * 52) == (42, 6, True)
    few = conform("hearts", FAULTY, require_finished=True)
    monkeypatch.setattr(recordings, "MOST_LINES", 7)
    assert conform("hearts", FAULTY, require_finished=True) == few


def test_records_are_copied_as_they_come():
    def records():
        row = ["5S", "9H"]
        yield {"deal": {"row": row, "hand": ("2S", "9S"), "stock": ["3D", "4D", "KC"]}, "mine": object()}
        del row[0]
        yield {"move": "monster 2S", "zones": {"row": row}}

    result = conform("cookie-monster-solitaire", records())
    assert (result.steps, result.faults) == (1, ())


@pytest.mark.parametrize(
    ("records", "said"), [([], "no log"), ([RIGHT[0], 5], "record 2"), (RIGHT[1:], "a game starts")]
)
def test_bad_records_are_named(records, said):
    with pytest.raises(InputError, match=said):
        conform("hearts", records)


@pytest.mark.parametrize("version", [1, 2])
def test_a_card_dealt_twice_is_one_games_fault(version):
    head = RIGHT[0] | {"format": version, "deal": RIGHT[0]["deal"] | {"hand 2": RIGHT[0]["deal"]["hand 1"]}}
    result = conform("hearts", [head, *RIGHT[1:3], *RIGHT[:9]])
    assert [(fault.step, fault.message) for fault in result.faults] == [(0, "the deal has TH twice")]
    assert (result.games, result.compared["move"]) == (2, 8)
