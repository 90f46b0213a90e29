"""`verify` checks all that a witness states, and says what its verdict is about."""

import json

import pytest

RULES = """from cardproof.models.language import *

game = Game("round", size=1)
hand, stock, lit = game.hand(), game.stock(), game.flag("lit")
game.deal(game.size, to=hand)

@game.may()
def flip():
    lit.set(~lit)

@game.may()
def stop():
    require(stock.size > 5)
    game.win()

@game.example({"hand": "KS"})
def king():
    return hand.size == 1
"""
FACTS = """
for name in "wild", "dear":
    fact = game.fact(name, about=hand, default=True)

    @fact.ruling(True)
    def yes(card):
        return lit

    @fact.ruling(False)
    def no(card, applies=name == "dear"):
        return applies
"""
TRAP = "a trap: play goes on among 2 states, and none of them is an ending"
CYCLE = "the last 2 step(s) change nothing, and can be repeated for ever"


@pytest.fixture
def verify(cardproof, tmp_path):
    def run(steps=None, more="", end=None, **shows):
        (tmp_path / "round.py").write_text(RULES + more)
        witness = {
            "game": "round.py",
            "setup": {"players": 1, "size": 1, "ranks": ["A", "2"], "suits": 1},
            "deal": None if steps is None else {"hand": ["AC"], "stock": ["2C"]},
            "shows": shows,
            "steps": steps or [],
            "end": end,
        }
        return cardproof("verify", "-", "--json", stdin=json.dumps(witness))

    return run


@pytest.mark.parametrize(
    ("shows", "false"),
    [
        ({"kind": "trap", "words": TRAP, "closed_states": 2}, None),
        ({"kind": "trap", "words": "every deal is lost"}, "words"),
        ({"kind": "trap", "words": [TRAP]}, "words"),
        ({"kind": "trap", "closed_states": 3}, "closed_states"),
        ({"kind": "trap", "cycle_from": 1}, "cycle_from"),
        ({"kind": "trap", "rival": {"ace": "high"}}, "rival"),
        ({"kind": "cycle", "words": CYCLE, "cycle_from": 1}, None),
        ({"kind": "cycle", "cycle_from": 0}, "cycle_from"),
        ({"kind": "cycle", "cycle_from": True}, "cycle_from"),
        ({"kind": "cycle", "closed_states": 2}, "closed_states"),
    ],
)
def test_each_stated_fact_is_checked(verify, shows, false):
    result = verify(["flip"] * 3, **shows)
    assert result.code == (1 if false else 0) and "2 cards" in result.json["setup"]
    assert false is None or f'"{false}"' in result.json["reason"]


def test_a_witness_without_a_play_has_no_deal_and_no_end(verify):
    assert verify([], kind="bad-example", name="king").code == 1
    assert verify(kind="bad-example", name="king", end={"turn": 1}).code == 1


def test_an_example_that_fails_on_a_small_deck_is_wrong_only_there(verify):
    result = verify(kind="bad-example", name="king", words="the example `king` is wrong")
    assert result.json["claim"] == "the example `king` is wrong with size 1, 2 cards (ranks A,2 in 1 suit)"


@pytest.mark.slow
@pytest.mark.parametrize("words", [None, "`stop` can never apply"])
def test_a_dead_rule_is_dead_at_its_set_up(verify, words):
    result = verify(kind="dead-rule", name="stop", words=words)
    assert (
        result.code == 0 and result.json["claim"] == "`stop` can never apply with size 1, 2 cards (ranks A,2 in 1 suit)"
    )


def test_a_stored_witness_need_not_say_which_fact_its_ruling_is_about(verify):
    result = verify(
        ["flip"],
        FACTS,
        kind="contradiction",
        name="yes",
        words="a contradiction: `yes` and `no` disagree on what is dear",
    )
    assert result.code == 0 and "`yes (dear)` and `no (dear)`" in result.json["claim"]
