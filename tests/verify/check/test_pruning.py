"""A wrong pruning declaration is caught, with a deal that it loses; and a misplaced one is an error at its line."""

import json
from pathlib import Path

import pytest

from cardproof.models import RulesError, load_game
from cardproof.solvers import solve
from cardproof.verify import check, verify
from cardproof.verify.witness.file_format import witness_json

CELLS = Path(__file__).parents[2] / "solvers" / "solitaire" / "cells.py"
SMALL = {"ranks": 10, "suits": 1, "work": 0.1}
WRONG = {
    "safe": "@game.pruning.safe(park)\ndef hasty():\n    return True\n",
    "needless": "@game.pruning.needless(move)\ndef hasty(target):\n    return columns[target].empty\n",
    "only before": "@game.pruning.only_before(park, then=[up])\ndef hasty():\n    return True\n",
    "key": "@game.pruning.key()\ndef hasty():\n    return [home, cell]\n",
    "relaxed": "@game.pruning.relaxed()\ndef hasty():\n    require(columns[1].first.rank < 9)\n    game.win()\n",
}
RIGHT = "@game.pruning.safe(up)\ndef cards_go_home():\n    return True\n"


def rules_with(tmp_path, *declarations, base=CELLS):
    (path := tmp_path / "pruned.py").write_text("\n\n".join([Path(base).read_text(), *declarations]))
    return path


@pytest.mark.parametrize("kind", ["safe", *(pytest.param(kind, marks=pytest.mark.slow) for kind in list(WRONG)[1:])])
def test_a_wrong_declaration_is_violated_and_a_right_one_is_not(tmp_path, kind):
    rules = rules_with(tmp_path, RIGHT, WRONG[kind])
    wrong, right = check(rules, properties=["hasty", "cards-go-home"], **SMALL).properties
    assert (wrong.verdict, right.verdict) == ("violated", "tested")
    document = json.loads(json.dumps(witness_json(wrong.witness)))
    assert verify(document).valid
    assert not verify({**document, "steps": document["steps"][:-1], "end": None}).valid
    assert solve(wrong.witness.deal, game=CELLS).verdict == "winnable"
    assert not verify(document, game=rules_with(tmp_path, RIGHT)).valid


def test_a_shortcut_is_no_claim_and_loses_no_deal(tmp_path):
    deal = check(rules_with(tmp_path, WRONG["safe"]), properties=["hasty"], **SMALL).properties[0].witness.deal
    lost = solve(deal, game=tmp_path / "pruned.py")
    assert (lost.verdict, lost.assumes) == ("unwinnable", ("hasty",))
    rules = rules_with(tmp_path, WRONG["safe"].replace("(park)", "(park, shortcut=True)"))
    assert solve(deal, game=rules).verdict == "winnable"


@pytest.mark.slow
def test_always_playing_to_the_foundation_loses_at_klondike(tmp_path):
    always = "@game.pruning.safe(home, home_from_waste)\ndef always_home():\n    return True\n"
    rules = rules_with(tmp_path, always, base=load_game("klondike").book.origin.file)
    (result,) = check(rules, properties=["always-home"]).properties
    assert result.verdict == "violated" and len(result.witness.variant.deck) < 52
    assert solve(result.witness.deal, game=rules).verdict == "unwinnable"
    assert solve(result.witness.deal, game="klondike").verdict == "winnable"


@pytest.mark.parametrize(
    ("declaration", "words"),
    [
        ("@game.pruning.safe(win)\ndef wrong():\n    return True", "names one or more may rules"),
        ("@game.pruning.safe\ndef wrong():\n    return True", "needs brackets"),
        ("@game.pruning.needless(up)\ndef wrong(card):\n    return True", "'card' is not an earlier argument"),
        ("@game.pruning.needless(up)\ndef wrong():\n    cell.move_to(home)", "can change the game"),
        ("@game.pruning.only_before(up, then=[])\ndef wrong():\n    return True", "then= names one or more"),
        ("@game.pruning.key()\ndef wrong():\n    return home", "a list of sets of cards"),
        ("@game.pruning.key()\ndef wrong():\n    require(cell.empty)\n    return [home]", "only readings"),
        ("@game.pruning.safe(up)\ndef park():\n    return True", "already has a rule or claim named 'park'"),
        ("game.deal(1, to=cell, in_rounds=[1])", "only for a zone that is declared with copies"),
    ],
)
def test_a_misplaced_declaration_is_an_error(tmp_path, declaration, words):
    with pytest.raises(RulesError, match=words) as raised:
        load_game(rules_with(tmp_path, declaration))
    assert raised.value.line > len(CELLS.read_text().splitlines())
