"""Logs of format 2. The games of Hearts were recorded from OpenSpiel, the faulty ones with one of its rules changed."""

import json
from pathlib import Path

import pytest

from cardproof.models import InputError
from cardproof.verify import conform

DATA = Path(__file__).parents[2] / "data"


def first_game():
    entries = list(map(json.loads, (DATA / "hearts.jsonl").read_text().splitlines()))
    return entries[: next(index for index, entry in enumerate(entries) if index and "deal" in entry)]


@pytest.fixture
def log(tmp_path):
    def write(entries):
        (path := tmp_path / "log.jsonl").write_text("".join(json.dumps(entry) + "\n" for entry in entries))
        return path

    return write


def test_right_games_conform():
    result = conform("hearts", DATA / "hearts.jsonl", require_finished=True)
    assert (result.games, result.faulty, result.unfinished) == (12, 0, 0)
    assert (result.compared["legal"], result.compared["scores"], result.compared["counters"]) == (12 * 52, 12, 0)


def test_each_faulty_game_fails_at_its_first_fault():
    entries = map(json.loads, (DATA / "hearts-faulty.jsonl").read_text().splitlines())
    expected = {entry["game"]: entry["first_fault"] for entry in entries if "deal" in entry}
    assert {fault.game: fault.step for fault in conform("hearts", DATA / "hearts-faulty.jsonl").faults} == expected


@pytest.mark.parametrize(
    ("step", "change", "rule", "said"),
    [
        (6, {"legal": ["play 3C", "play 7C"]}, "play", "play 8C is legal, and is not on offer"),
        (5, {"legal": ["play 2C", "play 9C"]}, "two-of-clubs-leads", "an illegal move is on offer"),
        (56, {"scores": [0, 17, 3, 6]}, "end-hand", "other scores"),
        (3, {"counters": {"phase": "playing"}}, "pick-up", "wrong value of phase"),
        (4, {"counters": {"phase": "playing", "leader": 1}}, "pick-up", "wrong value of leader"),
    ],
)
def test_each_new_key_is_checked(log, step, change, rule, said):
    entries = first_game()
    entries[step] |= change
    (fault,) = conform("hearts", log(entries)).faults
    assert (fault.step, fault.rule.name) == (step, rule) and said in fault.message


def test_counters_and_subsets_are_written_as_people_do(log):
    entries = first_game()
    entries[4]["counters"] = {"phase": "playing", "leader": 2, "score 3": 0}
    entries[5]["legal"] = ["play 2c"]
    assert conform("hearts", log(entries)).faulty == 0


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda deal: {h: c[:-1] for h, c in deal.items()} | {"stock": [c[-1] for c in deal.values()]}, "size 12"),
        (lambda deal: {hand: cards[:-1] for hand, cards in deal.items()} | {"stock": []}, "the deal lacks 2C"),
        (lambda deal: deal | {"hand 1": [*deal["hand 1"][1:], deal["hand 2"][0]]}, "7H twice"),
        (lambda deal: deal | {"hand 1": deal["hand 1"][1:]}, "hand 1 has 12"),
    ],
)
def test_the_deal_must_be_one_that_the_rules_can_deal(log, change, said):
    head = first_game()[0]
    result = conform("hearts", log([head | {"deal": change(head["deal"])}, *first_game()]))
    assert [(fault.step, said in fault.message) for fault in result.faults] == [(0, True)] and result.games == 2


def test_format_1_leaves_those_keys_to_the_user(log, cardproof):
    head, *moves = first_game()
    moves[-1] |= {"scores": "mine", "score": 3}
    result = cardproof("conform", "hearts", log([head | {"format": 1}, *moves]), "--json")
    assert (result.code, result.json["unchecked"], result.json["compared"]["legal"]) == (0, ["legal", "scores"], 0)
    assert 'Not checked: "legal" and "scores"' in result.err


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"score": [0] * 4}, 'mean "scores"'),
        ({"legal": [3]}, "list of moves"),
        ({"counters": {"fase": 1}}, "mean phase"),
    ],
)
def test_a_slip_in_a_new_key_is_named(log, change, said):
    head, move, *_ = first_game()
    with pytest.raises(InputError, match=f"line 2.*{said}"):
        conform("hearts", log([head, move | change]))


def test_an_unfinished_game_is_a_fault_only_on_request(log, cardproof):
    path = log(first_game()[:10])
    lenient, strict = (cardproof("conform", "hearts", path, "--json", *more) for more in ([], ["--require-finished"]))
    assert (lenient.code, lenient.json["unfinished"]) == (0, 1)
    assert (strict.code, strict.json["faults"][0]["step"]) == (1, 9)
