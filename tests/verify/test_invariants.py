"""What the prover learns unasked, why a proof fails, and proofs as SMT-LIB, which cvc5 checks."""

import cvc5
import pytest

from cardproof.verify import check, invariants

from ..rules_files import edited, line_of, source_of

SOLITAIRE = "cookie-monster-solitaire"


def answer_of_cvc5(script):
    solver = cvc5.Solver(cvc5.TermManager())
    parser = cvc5.InputParser(solver)
    # Without Z3's answer, so that cvc5 gives its own.
    lines = [line for line in script.splitlines() if ":status" not in line]
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, "\n".join(lines), "obligation")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    return said.strip()


def answers_in(folder, pattern="*/*.smt2"):
    return {path.name: answer_of_cvc5(path.read_text(encoding="utf-8")) for path in folder.glob(pattern)}


def test_hand_equals_cookies_is_found_with_no_claim_in_the_file(cardproof, tmp_path):
    source = source_of(SOLITAIRE)
    claims = source[source.index("@game.always(at_rest=True)") : source.index("@game.distance()")]
    rules = edited(tmp_path, SOLITAIRE, (claims, ""))
    assert "@game.always" not in rules.read_text()
    result = cardproof("invariants", rules, "--json", "--smtlib", "proof")
    assert result.code == 0
    assert {"text": "at rest: size of row = size of hand", "scope": "size 13, 52 cards"} in result.json["invariants"]
    assert set(answers_in(tmp_path / "proof").values()) == {"unsat"}


def test_each_fact_is_said_once_with_its_set_ups(cardproof, tmp_path):
    rules = edited(tmp_path, "shed", ("players=2", "players=(2, 3)"))
    found = {each.text: each.scope for each in invariants(rules).invariants}
    assert found["size of hand.together + size of stock + size of played = 52"] == "2, 3 players at size 3, 52 cards"
    assert {"for each opponent: size of hand >= 1", "due <= 2"} <= found.keys()
    assert not [text for text in found if "turn +" in text or text == "when due = 0: due = 0"]
    assert "- due <= 2" in cardproof("invariants", rules, "--players", 2).prose


def test_with_no_time_nothing_is_claimed(cardproof):
    result = cardproof("invariants", SOLITAIRE, "--seconds", 1e-9, "--json")
    assert (result.code, result.json["invariants"], result.json["cut_short"]) == (3, [], ["seconds"])


def test_cvc5_confirms_the_proof_of_hand_equals_cookies(tmp_path):
    result = check(SOLITAIRE, properties=["hand-equals-cookies"], engine="smt", smtlib=tmp_path)
    answers = answers_in(tmp_path)
    assert result.properties[0].verdict == "proved" and set(answers.values()) == {"unsat"}
    assert all(any(f"after-{step}" in name for name in answers) for step in ("bite", "draw", "swap"))
    assert "`hand-equals-cookies` holds" in (tmp_path / "players-1-size-13" / "lemmas.txt").read_text(encoding="utf-8")
    assert not list(tmp_path.glob("*/open"))


# True, since only hearts are laid, but no lemma says which cards are on the heap.
HEARTS_ONLY = """from cardproof.models.language import *

game = Game("hearts-only", players=1, size=5)
hand, laid, kept = game.hand(), game.heap("laid"), game.heap("kept")
game.deal(game.size, to=hand)

@game.may(card=hand.of_suit(HEARTS))
def lay(card):
    card.move_to(laid)

@game.may(card=laid)
def keep(card):
    card.move_to(kept)

@game.may()
def stop():
    game.win()

@game.always()
def only_hearts_are_kept():
    return kept.all(lambda card: card.suit == HEARTS)
"""
LEMMA = """
@game.lemma()
def only_hearts_are_laid():
    return laid.all(lambda card: card.suit == HEARTS)
"""
ASKED = ("--property", "only-hearts-are-kept", "--engine", "smt", "--work", 0.1)


def test_a_failed_proof_names_the_rule_and_state_and_a_lemma_mends_it(cardproof, tmp_path):
    (rules := tmp_path / "rules.py").write_text(HEARTS_ONLY)
    (result,) = cardproof("check", rules, *ASKED, "--json", "--smtlib", "proof").json["properties"]
    failed = result["failed_induction"]
    assert (result["verdict"], failed["cause"], failed["rule"]["name"]) == ("unknown", "breaks", "keep")
    assert failed["rule"]["line"] == line_of(rules, "card=laid")
    assert failed["state"]["size of laid"] > 0 and failed["arguments"]["card"][1] in "CDS"
    assert list(answers_in(tmp_path / "proof", "*/open/*.smt2").values()) == ["sat"]

    text = cardproof("check", rules, *ASKED, "--out", "report.html").prose
    for report in text, (tmp_path / "report.html").read_text(encoding="utf-8"):
        assert "breaks it from this state" in report and "size of laid = " in report

    rules.write_text(HEARTS_ONLY + LEMMA)
    (result,) = cardproof("check", rules, *ASKED, "--json").json["properties"]
    assert (result["verdict"], result["failed_induction"]) == ("proved", None)


@pytest.mark.parametrize(
    ("options", "words"),
    [(["."], "is not empty"), (["file/proof"], "cannot write"), (["new", "--engine=random"], "makes no proofs")],
)
def test_obligations_need_a_proof_and_a_folder_of_their_own(cardproof, tmp_path, options, words):
    (tmp_path / "file").touch()
    result = cardproof("check", SOLITAIRE, "--smtlib", *options)
    assert result.code == 2 and words in result.err
