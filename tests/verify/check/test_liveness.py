"""Claims about what must come about."""

import pytest

from cardproof.models import RulesError, load_game
from cardproof.verify import audit, check, verify, witness_json

GAME = """from cardproof.models.language import *
game = Game("dawdle", players=2, size=2)
hand, played, asked = game.hand(), game.heap("played"), game.flag("asked")
game.deal(game.size, to=hand)

@game.may(card=hand)
def play(card):
    require({can_play})
    card.move_to(played)
    asked.clear()
    with when(hand.empty):
        game.win()
    game.end_turn()

@game.may()
def ask():
    asked.set({asks})
    game.end_turn()

@game.eventually({options})
def claim():
    {body}
"""


def rules(folder, options, body, can_play="True", asks="True"):
    (folder / "rules.py").write_text(GAME.format(options=options, body=body, can_play=can_play, asks=asks))
    return folder / "rules.py"


def checked(path, **options):
    (result,) = check(path, properties=["claim"], work=0.05, **options).properties
    if result.witness:
        assert verify(witness_json(result.witness)).reason is None
    return result


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "body", "changes", "shown"),
    [
        ("", "return game.over", {}, "lasso"),
        ("fair=True", "return game.over", {}, None),
        ("fair=True", "return game.over", {"can_play": "card.rank != ACE"}, "lasso"),
        ("fair=True", "return played.size == 4", {}, "ending"),
        ("whenever=lambda: asked", "return ~asked", {}, "lasso"),
        ("whenever=lambda: asked, fair=True", "return ~asked", {}, None),
        # Players can go round for ever, but each wait ends on the way round.
        ("whenever=lambda: asked", "return ~asked", {"asks": "~asked"}, None),
    ],
)
def test_on_every_deal_of_a_small_deck(tmp_path, options, body, changes, shown):
    result = checked(rules(tmp_path, options, body, **changes), ranks=3, suits=2, engine="explicit")
    assert result.verdict == ("violated" if shown else "exhaustive")
    assert ("no fairness is assumed" in result.scope) == ("fair" not in options)
    assert not shown or (result.witness.cycle_from is not None) == (shown == "lasso")


def test_a_lasso_that_play_can_leave_refutes_only_an_unfair_claim(tmp_path):
    result = checked(rules(tmp_path, "", "return game.over"), engine="random")
    assert (result.verdict, len(result.witness.deal.cards)) == ("violated", 52)
    document = witness_json(result.witness)
    assert not verify({**document, "steps": document["steps"][:-1], "end": None}).valid
    assert not verify(document, game=rules(tmp_path, "fair=True", "return game.over")).valid


@pytest.mark.slow
def test_an_audit_reports_a_refuted_claim(tmp_path):
    findings = {finding.id: finding for finding in audit(rules(tmp_path, "", "return game.over"), work=0.1).findings}
    assert verify(witness_json(findings["dawdle/contradiction/claim"].witness)).valid


@pytest.mark.parametrize(
    ("options", "body", "words"),
    [("", "require(asked); return game.over", "use whenever="), ("whenever=asked", "return game.over", "a function")],
)
def test_a_mistake_is_an_error(tmp_path, options, body, words):
    with pytest.raises(RulesError, match=words):
        load_game(rules(tmp_path, options, body))
