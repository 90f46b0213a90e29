"""What an audit finds that nobody declared, and what it must not report."""

import json
import sys

import pytest

from cardproof.models import RulesError, load_game
from cardproof.verify import audit, explore, verify, witness_json

from ...rules_files import edited, line_of

HEAD = "from cardproof.models.language import *\n"
NIM = """
game = Game("nim", players=2, size=%d)
row, gone = game.heap("row"), game.heap("gone")
game.deal(game.size, to=row)
most = game.open_point("most", "How many at most?", {"three": "3", "two": "2"}, settled=True)

@game.may(cards=row.choose(1, either(most == "three", 3, 2)))
def take(cards):
    cards.move_to(gone)
    with when(row.empty):
        game.win()
    game.end_turn()
"""
# The guess is right if it is of the colour of a card that lies where `seen_by` says.
GUESS = """
game = Game("guess", players=2)
secret_card = game.slot("card", seen_by=%r)
game.deal(1, to=secret_card)

@game.may(colour=game.values_of("colour"))
def guess(colour):
    game.win(either(secret_card.colour == colour, game.turn, game.turn.next))
"""
# The second player wins by matching the colour of the card that the first lays, face up or face down.
ANSWER = """
game = Game("answer", players=2, size=2)
hand, laid = game.hand(), game.slot("laid", seen_by=%r)
game.deal(game.size, to=hand)

@game.may(card=hand)
def lay(card):
    require(laid.empty)
    card.move_to(laid)
    game.end_turn()

@game.may(colour=game.values_of("colour"))
def answer(colour):
    require(laid.exists)
    game.win(either(laid.colour == colour, game.turn, game.turn.next))
"""
# After each card that is laid, two rules are due together.
PAIR = """
game = Game("pair", players=2, size=2)
hand, stock, played = game.hand(), game.stock(), game.heap("played")
one, other, total = game.flag("one"), game.flag("other"), game.counter("total", 200, initial=1)
game.deal(game.size, to=hand)

@game.may(card=hand)
def lay(card):
    with when(played.size == 2):
        game.win(either(total + card.rank > 11, game.turn, game.turn.next))
    card.move_to(played)
    one.set()
    other.set()
    game.end_turn()

@game.must({0})
def first({1}):
    require(one)
    one.clear()
    {2}

@game.must({0})
def second({1}):
    require(other)
    other.clear()
    {3}
"""
SUMS = PAIR.format("", "", "total.add(1)", "total.add(2)")
PRODUCT = PAIR.format("", "", "total.add(1)", "total.set(total * 2)")
DRAWS = PAIR.format("card=stock.top", "card", "card.move_to(hand)", "card.move_to(hand[game.turn.next])")
BLIND_DRAWS = """
game = Game("blind", players=2, size=3)
hand, gone = game.hand(), game.heap("gone")
game.deal(game.size, to=hand)

@game.chance(card=hand)
def lose(card):
    card.move_to(gone)
    with when(card.rank > 6):
        game.win()
    with when(hand.empty):
        game.tie()
    game.end_turn()
"""
# With fewer than twenty cards, the stock runs out before the game ends.
TWENTY_CARDS = """
game = Game("twenty", players=2)
stock, taken = game.stock(), game.heap("taken", per_player=True)

@game.may(card=stock.top, who=game.everyone)
def give(card, who):
    card.move_to(taken[who])
    with when(stock.empty):
        gap("the stock is empty")
    with when(taken.together.total(lambda each: each.rank * 0 + 1) == 20):
        game.tie()
    game.end_turn()
"""


@pytest.fixture
def rules(tmp_path):
    def write(source):
        (tmp_path / "rules.py").write_text(HEAD + source)
        return tmp_path / "rules.py"

    return write


def of_kind(path, kind, **options):
    findings = [finding for finding in audit(path, work=0.3, **options).findings if finding.kind == kind]
    assert [verify(witness_json(finding.witness)).reason for finding in findings] == [None] * len(findings)
    return findings


@pytest.mark.slow
def test_a_forced_win_is_found_under_each_reading(rules):
    """With 9 cards, the first player wins if three can be taken, and the second if two."""
    found = {finding.subject: finding for finding in of_kind(rules(NIM % 9), "forced-win")}
    assert {name: each.readings for name, each in found.items()} == {"player-1": {}, "player-2": {"most": "two"}}
    # The second player can win a game under the standard readings too, but not by force.
    lucky = {**witness_json(found["player-2"].witness), "readings": {}}
    assert verify(lucky).reason == "the rules allow it, but it does not show that"


@pytest.mark.slow
@pytest.mark.parametrize(("source", "winner"), [(GUESS, "player-1"), (ANSWER, "player-2")])
def test_a_win_that_needs_a_look_at_a_hidden_card_is_none(rules, source, winner):
    assert [finding.subject for finding in of_kind(rules(source % "everyone"), "forced-win")] == [winner]
    assert of_kind(rules(source % "nobody"), "forced-win") == []


def test_explore_says_who_can_force_a_win(rules):
    for size, winners in (4, (False, True)), (5, (True, False)):
        found = explore(rules(NIM % size), ranks=3, suits=2)
        assert found.can_force_win == found.can_force_win_seeing_all == winners
    found = explore(rules(GUESS % "nobody"), ranks=1)
    assert (found.can_force_win, found.can_force_win_seeing_all) == ((None, False), (True, False))


@pytest.mark.slow
def test_an_order_is_reported_only_if_it_matters_and_is_not_declared(rules):
    (finding,) = of_kind(rules(PRODUCT), "rule-order")
    assert (finding.subject, finding.severity) == ("first+second", "warning")
    assert "With `first` first: total: 4. With `second` first: total: 3" in finding.witness.claim
    declared = rules(PRODUCT + "game.in_order(first, second)")
    assert not verify(witness_json(finding.witness), game=declared).valid
    for source in PRODUCT + "game.in_order(first, second)", SUMS, DRAWS:
        assert of_kind(rules(source), "rule-order") == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("second, first", "move it above `first`"),
        ("lay, first", "`lay` is a may rule"),
        ("first", "two or more"),
        ("first, []", "two or more"),
        ("first, first", "before itself"),
        ("first, 'second'", "a rule"),
    ],
)
def test_an_order_that_cannot_hold_is_an_error_at_its_line(rules, arguments, words):
    path = rules(SUMS + f"game.in_order({arguments})")
    with pytest.raises(RulesError, match=words) as raised:
        load_game(path)
    assert raised.value.line == line_of(path, "in_order")


@pytest.mark.slow
@pytest.mark.parametrize(("source", "kind"), [(BLIND_DRAWS, "shut-out"), (TWENTY_CARDS, "gap")])
def test_no_false_finding(rules, source, kind):
    assert of_kind(rules(source), kind) == []


@pytest.mark.slow
def test_a_deadlock_says_why_and_a_severity_decides_the_exit_code(cardproof, tmp_path):
    ban = "\n@game.must_not(play)\ndef no_sevens(card):\n    return card.rank == 7\n"
    needs = ("    card.move_to(played)\n    with", "    require(card.rank != 8)\n    card.move_to(played)\n    with")
    path = edited(tmp_path, "shed", needs, more=ban)
    result = cardproof("audit", path, "--json", "--fail-on", "error", "--work", 0.3)
    (finding,) = result.json["findings"]
    assert (result.code, finding["kind"], finding["severity"]) == (1, "deadlock", "error")
    held = finding["witness"]["end"]["zones"][f"hand {finding['witness']['end']['turn']}"].split()
    reasons = {"7": ("", line_of(path, "must_not")), "8": ("card.rank != 8", line_of(path, "require(card.rank"))}
    told = {
        card: (failed["text"], failed["line"])
        for each in finding["obstacles"]
        for card in each["cards"]
        for failed in [each.get("ban") or each["requirement"]]
    }
    assert told == {card: reasons[card[0]] for card in held}


@pytest.mark.slow
def test_a_baseline_from_before_a_kind_was_known_does_not_fail_on_it(cardproof, rules, tmp_path):
    path, options = rules(PRODUCT), ("--json", "--work", 0.3)
    first = cardproof("audit", path, *options)
    assert (first.code, first.json["new"]) == (1, ["pair/forced-win/player-1", "pair/rule-order/first+second"])
    assert cardproof("audit", path, *options, "--fail-on", "error").code == 0
    for baseline, code in ({"findings": [], "format": 1}, 0), ({**first.json, "findings": []}, 1):
        (tmp_path / "known.json").write_text(json.dumps(baseline))
        result = cardproof("audit", path, *options, "--baseline", "known.json")
        assert (result.code, result.json["of_new_kinds"]) == (code, first.json["new"] * (not code))


@pytest.mark.slow
def test_an_audit_from_the_cache_is_the_same(cardproof, tmp_path, monkeypatch):
    monkeypatch.delenv("CARDPROOF_NO_CACHE")
    fresh = cardproof("audit", "memory-loss", "--players", 6, "--work", 0.2, "--json").json
    monkeypatch.setattr(sys.modules["cardproof.verify.audit.auditor"], "_Auditor", None)
    assert (
        fresh["findings"] and cardproof("audit", "memory-loss", "--players", 6, "--work", 0.2, "--json").json == fresh
    )
