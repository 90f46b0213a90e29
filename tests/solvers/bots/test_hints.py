"""`hint` where cards are hidden."""

import json
from pathlib import Path

import pytest

from cardproof.models import load_game, parse_deal, parse_line, start
from cardproof.solvers import hint

LATE = "foundation: QH JC JD TS\nstock: {} {}\nwaste: KS QS\ncolumn 2: {} {} JS\ncolumn 7: KD\n"


@pytest.mark.parametrize(("hands", "move"), [("KS JS QS", "call"), ("JS KS QS", "fold"), ("JS QS KS", "fold")])
def test_a_hint_is_for_the_player_whose_turn_it_is(hands, move):
    deal = parse_deal("hand 2: {}; hand 1: {}; stock: {}".format(*hands.split()), game="kuhn-poker")
    advice = hint(start(load_game("kuhn-poker").variant(), deal), line=parse_line("bet", game="kuhn-poker"))
    assert (str(advice.move), advice.player, advice.simulations) == (move, 2, 10_000)
    assert advice.options[0][1] > 0.9 and sum(share for _, share in advice.options) == pytest.approx(1)


@pytest.mark.slow
def test_hidden_cards_need_not_be_named_and_change_nothing(cardproof):
    cards = ["KH QC <KC> <QD>", "KC QD <QC> <KH>", "?? ?? ?? <??>"]
    hints = [
        cardproof("hint", "-", "--game", "klondike", "--json", "--simulations", 300, stdin=LATE.format(*each.split()))
        for each in cards
    ]
    assert len({each.out for each in hints}) == 1
    assert hints[0].json["move"] == "home JS" and hints[0].json["position"]["column 2"] == ["?", "?", "JS"]
    short = cardproof("hint", "-", "--game", "klondike", stdin=LATE.format("??", "", "??", "??"))
    assert short.code == 2 and "3 cards are unknown, but 4 are named nowhere" in short.err


def test_a_hint_from_a_log_or_a_line(cardproof):
    log = Path(__file__).parents[2] / "data" / "saved-game-format-2.jsonl"
    Path("deal.json").write_text(json.dumps(json.loads(log.read_text().splitlines()[0])["deal"]))
    by_line = ["hint", "deal.json", "--game", "kuhn-poker", "--line", "-"]
    advice = cardproof("hint", log, "--json").json
    assert advice == cardproof(*by_line, "--json", stdin="check\nbet").json
    assert (advice["player"], advice["position"]["hand 1"], advice["position"]["hand 2"]) == (1, ["QS"], ["?"])
    assert "KS" not in cardproof("hint", log).out
    assert cardproof(*by_line, stdin="check\ncheck").code == 1
    assert "move 2: fold" in cardproof(*by_line, stdin="check\nfold").err


def test_cookie_monster_has_its_own_hints_under_the_standard_readings_alone(cardproof):
    deal = {"row": ["5S", "9H"], "hand": ["2S", "9S"], "stock": ["3D", "4D", "KC"]}
    Path("deal.json").write_text(json.dumps(deal))
    Path("game.jsonl").write_text(
        json.dumps({"deal": deal, "game": "cookie-monster-solitaire"}) + '\n{"move": "monster 2S"}'
    )
    assert "plan" in cardproof("hint", "game.jsonl", "--json").json
    assert cardproof("hint", "deal.json", "--reading", "ace=high", "--json").json["move"].startswith("monster")
