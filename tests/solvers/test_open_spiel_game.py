"""Our games under OpenSpiel's own tests and algorithms."""

from pathlib import Path

import pyspiel
import pytest
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

from cardproof.models import InputError
from cardproof.solvers import open_spiel_game

LANTERNS = Path(__file__).parents[2] / "examples" / "lanterns.py"


@pytest.mark.parametrize(
    ("game", "plays"),
    [
        ("kuhn-poker", 20),
        (LANTERNS, 3),
        *(pytest.param(name, 1, marks=pytest.mark.slow) for name in ("hearts", "euchre", "junkie", "golf")),
    ],
    ids=lambda each: getattr(each, "stem", each),
)
def test_open_spiels_random_simulation(game, plays):
    pyspiel.random_sim_test(open_spiel_game(game, most_actions=100), num_sims=plays, serialize=True, verbose=False)


@pytest.mark.slow
def test_cfr_plus_finds_the_value_of_kuhn_poker():
    game = open_spiel_game("kuhn-poker")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(200):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)
    assert value == pytest.approx([-1 / 18, 1 / 18], abs=1e-4)
    assert len(policy.state_lookup) == 12 and exploitability.exploitability(game, policy) < 1e-3


def test_equal_cards_are_one_action_with_their_joint_chance(tmp_path):
    (path := tmp_path / "guards.py").write_text(
        "from cardproof.models.language import *\n"
        "game = Game('guards', deck=[face('guard', 3), face('spy', 1)])\n"
        "hand = game.hand()\n"
        "game.deal(2, to=hand)\n"
        "@game.may(card=hand)\n"
        "def show(card):\n"
        "    game.win()\n"
    )
    state = open_spiel_game(path).new_initial_state()
    assert state.chance_outcomes() == [(0, 3 / 4), (3, 1 / 4)]
    for _ in range(2):
        state.apply_action(0)
    assert list(map(state.action_to_string, state.legal_actions())) == ["guard"]


def test_the_loser_of_hearts_has_the_lowest_return():
    state = open_spiel_game("hearts", readings={"pass": "none"}).new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    scores = state.node.state.scores
    assert state.returns() == [sum(scores) / 4 - score for score in scores] != [0] * 4


def test_without_open_spiel(monkeypatch):
    monkeypatch.setattr("cardproof.solvers.open_spiel.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"install .*\[openspiel\]"):
        open_spiel_game("hearts")
