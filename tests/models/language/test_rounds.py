"""Dealing during play, and rules that a small deck would mislead."""

import pytest

from cardproof.models import Move, RulesError, apply_move, legal_moves, load_game, mover, parse_deal, start
from cardproof.verify import check

RULES = """from cardproof.models.language import *
game = Game("rounds", players=2, deck=pack(ranks="A2"))
hand, spent, stock, phase = game.hand(), game.heap("spent"), game.stock(), game.named("phase", ["go", "count"])
score = game.score()
game.deal(1, to=hand)
game.deal(5, to=spent)

@game.may()
def draw_two():
    phase.set("count")
    stock.deal(2, to=hand)

@game.must()
def count():
    require(phase == "count")
    score.add(hand.size)
    game.win()

@game.must()
def reshuffle():
    require(stock.is_short)
    spent.move_to(stock)
"""


def test_only_a_refill_interrupts_a_deal(tmp_path):
    (path := tmp_path / "rounds.py").write_text(RULES)
    game = load_game(path)
    first = start(game.variant(), parse_deal("hand 1: AC; hand 2: AD; spent: AH AS 2C 2D 2H; stock: 2S", game=game))
    waiting = apply_move(first, Move("draw-two"))
    assert (mover(first), mover(waiting), len(moves := list(legal_moves(waiting)))) == (1, None, 5)
    assert (str(moves[0]), apply_move(waiting, moves[0]).scores) == ("deal AH", (3, 0))


@pytest.mark.parametrize(
    ("counter", "said"), [("'score 1': 60", None), ("'phase': 'stop'", "cannot hold"), ("'x': 1", "not a zone")]
)
def test_an_example_can_set_counters(tmp_path, counter, said):
    example = f"@game.example({{'stock': 'AC AD', {counter}}}, ['draw-two'])\ndef two_more(): return score == 62\n"
    (path := tmp_path / "rounds.py").write_text(RULES + example)
    if said:
        with pytest.raises(RulesError, match=said):
            check(path, properties=["two-more"])
    else:
        assert check(path, properties=["two-more"]).properties[0].verdict == "proved"


@pytest.mark.slow
def test_a_must_that_loops_only_with_small_hands_stops_no_check(tmp_path):
    (path := tmp_path / "skip.py").write_text(
        "from cardproof.models.language import *\n"
        'game = Game("skip", players=2, size=6)\n'
        "game.deal(game.size, to=(hand := game.hand()))\n"
        "@game.must()\ndef skip():\n    require(hand.size < 3)\n    game.end_turn()\n"
        "@game.may()\ndef finish():\n    game.win()\n"
    )
    assert check(path, work=0.02).verdict == "holds"
