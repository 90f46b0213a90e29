"""`solve` and `replay` from mid-game and for the fewest moves, as commands."""

import json

import pytest

from cardproof.models import InputError, Position, numbered_deal, parse_position, replay
from cardproof.solvers import solve
from cardproof.solvers.cookie_monster.fewest_moves.workspace import MovesWorkspace
from cardproof.verify import certify

MID_GAME = "monster: 2S\nrow: 9H 4D\nhand: 9S 4C KD\nowed: 1\nstock: 4S 7H 8H\ngone: 5S"


@pytest.mark.slow
def test_the_rest_of_a_best_line_is_best():
    for goal in "draws", "moves":
        whole = solve(numbered_deal(2), goal=goal, seconds=float("inf"))
        for made in range(1, len(whole.line), 4):
            part = replay(numbered_deal(2), whole.line[:made])
            rest = solve(Position.of(part.steps[-1].state), goal=goal, seconds=float("inf"))
            assert (rest.optimal, getattr(part, goal) + getattr(rest, goal)) == (True, getattr(whole, goal))


def test_a_search_for_moves_that_runs_out_proves_nothing(monkeypatch):
    set_position = MovesWorkspace.set_position
    monkeypatch.setattr(MovesWorkspace, "set_position", lambda *arguments: set_position(*arguments, steps=1000))
    found = solve(numbered_deal(1), goal="moves")
    assert (found.verdict, found.optimal, found.replay.verdict) == ("winnable", False, "won")
    assert found.bound <= 13 < found.moves
    assert "ran out of time" in found.reason


@pytest.mark.parametrize("goal", ["draws", "moves"])
def test_the_json_of_a_position_feeds_replay(cardproof, goal):
    solved = cardproof("solve", "-", "--goal", goal, "--json", stdin=MID_GAME)
    found = json.loads(solved.out)
    assert (solved.code, found["goal"], found["draws"], found["optimal"]) == (0, goal, 1, True)
    assert parse_position(solved.out) == parse_position(MID_GAME)
    with open("found.json", "w") as file:
        file.write(solved.out)
    assert cardproof("replay", "found.json", "found.json").code == 0
    assert "The position" in cardproof("solve", "-", "--goal", goal, stdin=MID_GAME).out


@pytest.mark.parametrize(
    ("options", "text", "words"),
    [
        ("", "monster: 2S\nrow: 9H\nhand: 9S\nstock: 12", "cardproof hint"),
        ("", "monster: 2S\nrow: 9S\nhand: 9H\nstock: 3C 4C", "bite was left untaken"),
        ("", "monster: 2S\nrow: 9H 4D\nhand: 9S\nstock: 3C 4C", "shorter than the row"),
        ("--reading new-monster=hand-or-row", MID_GAME, "new-monster=hand-or-row"),
        ("--certificate c.json", MID_GAME, "mid-game"),
        ("--certificate c.json --goal moves", "row: 9H\nhand: 9S\nstock: 3C 4C", "not for moves"),
    ],
)
def test_what_cannot_be_solved_is_refused(cardproof, options, text, words):
    refused = cardproof("solve", "-", *options.split(), stdin=text)
    assert (refused.code, refused.out) == (2, "")
    assert words in " ".join(refused.err.split())


def test_only_standard_par_is_certified():
    deal = numbered_deal(1, 1)
    for found in solve(deal, goal="moves"), solve(deal, readings={"ace": "high"}), solve(parse_position(MID_GAME)):
        with pytest.raises(InputError, match="certificates are for"):
            certify(found)
