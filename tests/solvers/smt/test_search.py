"""Bounded search finds shortest plays, and clears only what is clear."""

import pytest

from cardproof.models import load_game
from cardproof.solvers.budget import Budget
from cardproof.solvers.goals import Goal
from cardproof.solvers.smt import Bounded, search

SOLITAIRE = "cookie-monster-solitaire"
EQUAL = Goal("violates", "hand-equals-cookies")


def assert_shortest(variant, goal, moves):
    found = search(variant, goal, Budget.of(120, 4000), most_moves=4)
    assert found.trace.order_known
    assert goal.shown_by(found.trace.run())
    assert (len(found.trace.moves), found.cleared) == (moves, moves - 1)
    return found.trace


def test_a_monster_from_the_row():
    play = assert_shortest(load_game(SOLITAIRE).variant({"new-monster": "hand-or-row"}), EQUAL, 2)
    assert [move.verb for move in play.moves] == ["monster", "replace"]


def test_a_fault_that_needs_one_card(edited):
    game = edited(SOLITAIRE, "    due.add(1)\n", '    due.add(either(card == "7H", 0, 1))\n')
    assert str(assert_shortest(game.variant(), EQUAL, 1).moves[0]) == "monster 7H"


@pytest.mark.slow
def test_a_gap(edited):
    game = edited(SOLITAIRE, 'game.counter("due", 51)', 'game.counter("due", 12)')
    assert len(assert_shortest(game.variant(), Goal("gap", "redraw"), 2).moves[1].args) == 13


def test_a_subset_that_needs_counting(edited):
    claim = "@game.distance()"
    rule = """@game.may(cards=hand.choose(4))
def four(cards):
    require(cards.of_rank(7).size == 4)
    cards.move_to(pair)

"""
    assert_shortest(edited("memory-loss", claim, rule + claim).variant(), Goal("fires", "four"), 1)


def test_a_true_claim_is_cleared():
    assert search(load_game(SOLITAIRE).variant(), EQUAL, Budget(), most_moves=3) == Bounded(None, 3)


@pytest.mark.slow
def test_a_long_run_of_forced_steps_is_not_cleared(edited):
    """The first monster can eat twelve cookies in a row."""
    game = edited(SOLITAIRE, 'game.counter("owed", 25)', 'game.counter("owed", 11)')
    assert search(game.variant(), Goal("gap"), Budget(), most_moves=1).cleared == 0


def test_no_time_and_other_kinds():
    variant = load_game(SOLITAIRE).variant()
    assert search(variant, EQUAL, Budget(deadline=0), most_moves=3).cleared < 1
    assert search(variant, Goal("trap"), Budget(), most_moves=3) == Bounded(None, -1)
