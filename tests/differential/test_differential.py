"""A seeded share of the generated games."""

from collections import Counter

import pytest

from .cases import FIRST_SOLITAIRE
from .comparison import compare


def assert_agree(
    numbers, compared=("steps", "complete searches", "proofs", "lemmas", "invariants", "witnesses verified")
):
    outcomes = [compare(number) for number in numbers]
    assert {outcome.number: outcome.disagreement for outcome in outcomes if outcome.disagreement} == {}
    counts = sum((outcome.counts for outcome in outcomes), Counter())
    assert all(counts[what] for what in compared), counts


def test_the_engines_agree_with_the_executor():
    assert_agree([1, 2, 3, 4, 205])  # 205 has claims that play refutes


@pytest.mark.slow
def test_the_engines_agree_with_the_executor_on_more_games():
    assert_agree([0, *range(5, 22)])


@pytest.mark.slow
def test_the_search_for_a_win_agrees_with_the_executor():
    compared = ("shortest wins", "best scores", "counts of states", "losses by pruning", "numbered deals")
    compared += ("won games for test cases",)
    assert_agree([FIRST_SOLITAIRE + number for number in (5, 10, 15, 19, 26, 27)], compared)
