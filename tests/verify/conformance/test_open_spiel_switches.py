"""OpenSpiel's Hearts is an independent implementation, and each of its rule switches stands for a bug."""

from functools import cache, partial

import pyspiel
import pytest

from cardproof.solvers.simulation.playouts import Playouts
from cardproof.verify import drive, vectors
from cardproof.verify.conformance import scenarios

DEFAULTS = pyspiel.load_game("hearts").get_parameters()
# By the rule that each one breaks.
SWITCHES = {
    "avoid_all_tricks_bonus": "end-hand",
    "can_lead_any_club": "two-of-clubs-leads",
    "can_lead_hearts_instead_of_qs": "hearts-wait",
    "jd_bonus": "end-hand",
    "must_break_hearts": "hearts-wait",
    "no_pts_on_first_trick": "no-points-at-first",
    "pass_cards": "pick-up",
    "qs_breaks_hearts": "play",
}
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _one_search(monkeypatch):
    """The search for rare positions does not depend on the implementation, so the tests share it."""
    monkeypatch.setattr(scenarios, "Playouts", searched)


SEARCHES = {}


def searched(sampling, games, budget):
    key = (sampling.style, games, sampling.seed)
    return SEARCHES.get(key) or SEARCHES.setdefault(key, Playouts(sampling, games, budget))


@cache
def their_game(switch):
    return pyspiel.load_game("hearts", {switch: not DEFAULTS[switch]} if switch else {})


class TheirHearts:
    def __init__(self, deal, readings, switch=None):
        self.state = their_game(switch).new_initial_state()
        # Even with no passing, its first move of chance offers every direction.
        way = "none" if switch == "pass_cards" else readings["pass"]
        self.state.apply_action(["none", "left", "across", "right"].index(way))
        self.passes_left = 4 * (way != "none")
        for cards in zip(*(deal[f"hand {seat}"] for seat in range(1, 5)), strict=True):
            for card in cards:
                self.state.apply_action(action_of(card))

    def play(self, move):
        verb, *cards = move.split()
        actions = set(map(action_of, cards))
        is_in_form = (verb, len(cards), len(actions)) == (("pass", 3, 3) if self.passes_left else ("play", 1, 1))
        if not is_in_form or not actions <= set(self.state.legal_actions()):
            raise ValueError("illegal")
        self.passes_left -= verb == "pass"
        for action in sorted(actions):
            self.state.apply_action(action)

    def zones(self):
        return {}

    def report(self):
        if self.state.is_terminal():
            scores = [26 - int(reward) for reward in self.state.returns()]
            return {"scores": scores, "winners": [seat + 1 for seat in range(4) if scores[seat] == min(scores)]}
        legal = [f"play {self.state.action_to_string(action)}" for action in self.state.legal_actions()]
        return {
            "player": self.state.current_player() + 1,
            "legal": None if self.passes_left else legal,
            "winners": None,
        }


def action_of(card):
    return 4 * "23456789TJQKA".index(card[0]) + "CDHS".index(card[1])


def passes(vector, switch):
    def after(*moves):
        game = TheirHearts(vector["deal"], vector["readings"], switch)
        try:
            for move in (*vector["moves"], *moves):
                game.play(move)
        except ValueError:
            return None
        return game.report()

    def agrees(case):
        said = after(case["move"])
        return said and all(said[key] == case[key] for key in said.keys() & case.keys())

    return all(map(agrees, vector["legal"])) and not any(after(case["move"]) for case in vector["illegal"])


def test_every_switch_is_tried():
    assert SWITCHES.keys() == DEFAULTS.keys()


def test_the_runner_raises_no_alarm_on_the_default_game():
    result = drive("hearts", TheirHearts, games=60)
    assert (result.failure, result.finished, result.compared["scores"]) == (None, 60, 60)
    assert result.coverage.exposed == result.coverage.exposable > 100 and not result.coverage.missed_rules


@pytest.mark.parametrize("switch", SWITCHES)
def test_the_runner_catches_a_switch(switch):
    failure = drive("hearts", partial(TheirHearts, switch=switch)).failure
    assert failure and failure.repeatable
    assert switch == "pass_cards" or failure.deviation.rule.name == SWITCHES[switch]


def test_200_vectors_catch_each_switch_and_pass_the_default_game():
    made = list(vectors("hearts", count=200))
    assert [switch for switch in (None, *SWITCHES) if all(passes(vector, switch) for vector in made)] == [None]
