"""The code for an expression."""

import pytest

from cardproof.models import legal_moves, load_game, start
from cardproof.models.interpreter.steps import apply_move
from cardproof.solvers.budget import Budget, OutOfBudget
from cardproof.solvers.codegen.dealing import undealt
from cardproof.solvers.codegen.linking import exporting
from cardproof.solvers.codegen.targets import general_target

from ...rules_files import edited
from .agreement import assert_native_agrees

CHAIN = """
@game.may(card=hand)
def tally(card):
    lowest = card.rank
    for more in range(LINKS):
        lowest = least(lowest + 1, hand.count(lambda each: each.rank > card.rank - more) + 9)
    due.set(lowest % 2)
"""


def test_a_value_that_is_used_twice_is_emitted_once(tmp_path):
    def chained(links):
        return load_game(edited(tmp_path, "shed", more=CHAIN.replace("LINKS", str(links)))).variant()

    def lines(links):
        target = general_target(undealt(chained(links)).variant.book)
        return exporting(target, judging=True, guided=False).count("\n")

    assert lines(8) < 2 * lines(4)
    assert_native_agrees(chained(4), plays=1, most_moves=5)


def test_the_clock_stops_the_interpreter_within_a_large_expression(tmp_path):
    plain = CHAIN.replace("hand.count(lambda each: each.rank > card.rank - more)", "more + 30")
    variant = load_game(edited(tmp_path, "shed", more=plain.replace("LINKS", "14"))).variant()
    state = start(variant, variant.deal_from(variant.deck))
    move = next(move for move in legal_moves(state) if move.verb == "tally")
    with pytest.raises(OutOfBudget), Budget(deadline=0).interpreting():
        for _ in range(30):
            apply_move(state, move)
