"""Small solitaires with rules that no shipped game has, each of which takes the search down a rare path."""

import pytest

from cardproof import models, solvers

HEAD = """
from cardproof.models.language import *
game = Game("unusual", players=1, deck=pack(ranks="A2345", suits="C"))
pile, home = game.pile("pile"), game.heap("home")
game.deal_rest(to=pile)

@game.must()
def finish():
    require(home.size == game.deck.size)
    game.win()
"""


@pytest.fixture
def solve(tmp_path):
    def solved(rules, goal="win"):
        (path := tmp_path / "unusual.py").write_text(HEAD + rules)
        game = models.load_game(path)
        return solvers.solve(models.parse_deal("pile: 2C 3C 4C AC 5C", game=game), game=game, goal=goal, memory=16)

    return solved


ROTATING = """
@game.may()
def play():
    require(pile.first.rank == home.size + 1)
    pile.first.move_to(home)

@game.may()
def rotate():
    pile.first.move_under(pile)

@game.pruning.only_before(rotate, then=[play])
def rotating_can_wait():
    return True
"""

WINDING = """
wound = game.counter("wound", 300)

@game.may()
def play():
    require(wound == TURNS)
    pile.move_to(home)

@game.may()
def wind():
    require(wound < 300)
    wound.add(1)

@game.pruning.only_before(wind, then=[play])
def winding_can_wait():
    return True
"""

SECOND_PASS = """
waste, is_second_pass = game.pile("waste"), game.flag("is_second_pass")

@game.may()
def play():
    require(is_second_pass, waste.size == 2)
    waste.move_to(home)
    pile.move_to(home)

@game.may()
def turn():
    with when(pile.empty):
        waste.turn_onto(pile)
        is_second_pass.set()
    with otherwise():
        pile.first.move_to(waste)

@game.pruning.only_before(turn, then=[play])
def turning_can_wait():
    return True
"""


@pytest.mark.parametrize(
    "rules",
    [ROTATING, SECOND_PASS, WINDING.replace("TURNS", "3"), WINDING.replace("TURNS", "290")],
    ids=["rotating", "second pass", "winding", "winding for long"],
)
def test_a_preparing_move_is_repeated_though_no_size_is_new(solve, rules):
    assert solve(rules).verdict == "winnable"


BIDDING = """
score = game.score()

@game.may(points=Numbers(1, 9))
def bid(points):
    require(home.empty)
    score.set(points * 4 % 9)
    pile.first.move_to(home)

@game.may()
def stop():
    game.lose()
"""


def test_positions_differ_in_a_score_that_no_rule_reads(solve):
    best = solve(BIDDING, "score")
    assert (best.score, best.optimal) == (8, True)


def test_the_score_of_a_finished_game_is_the_best(solve):
    best = solvers.solve(solve(BIDDING, "score").replay.steps[-1].state, goal="score")
    assert (best.score, best.bound, best.optimal, best.line) == (8, 8, True, ())


def test_a_relaxed_game_has_a_must_that_allows_a_move(solve, monkeypatch):
    monkeypatch.setattr("cardproof.solvers.solitaire.portfolio._ROUND_OF_RELAXATION", 0)
    rules = """
@game.may()
def play():
    require(~home.empty)
    pile.first.move_to(home)

@game.must(card=pile, allowing=[play])
def pick(card):
    require(home.size == 1)
    card.move_to(home)
    game.lose()

@game.may()
def begin():
    require(home.empty)
    pile.first.move_to(home)

@game.pruning.relaxed()
def play_freely():
    pile.first.move_to(home)
"""
    assert solve(rules).verdict == "winnable"


def test_a_position_is_reached_again_in_fewer_moves(solve):
    """Skipping gets there at once, and the choices get there later, but they are not counted as moves."""
    rules = """
stage = game.counter("stage", 2)

@game.may()
def skip():
    require(stage == 0)
    stage.set(2)

@game.must(step=Numbers(1, 1), allowing=[skip])
def choose(step):
    require(stage < 2)
    stage.add(step)

@game.may()
def play():
    pile.move_to(home)
"""
    shortest = solve(rules, "moves")
    assert (shortest.moves, shortest.optimal) == (1, True)


def test_a_run_that_is_laid_on_its_own_pile_changes_nothing(solve):
    lost = solve("@game.may()\ndef lift():\n    pile.top(2).move_to(pile)\n")
    assert lost.verdict == "unwinnable" and ", 1 state, " in lost.reason
