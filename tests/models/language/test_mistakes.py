"""A mistake in a rules file gets one message, at its line."""

import pytest

from ...rules_files import edited, line_of


def rule(body, choices=""):
    names = ", ".join(choice.partition("=")[0] for choice in choices.split(", ") if choice)
    return f"\n\n@game.may({choices})\ndef odd({names}):\n" + "".join(f"    {line}\n" for line in body.split("\n"))


MISTAKES = {
    "syntax": ("def broken(:  # here", "syntax error"),
    "exception on loading": ("1 / 0  # here", "ZeroDivisionError"),
    "exit on loading": ("raise SystemExit(0)  # here", "SystemExit"),
    "exception in a rule": (rule("hnad.move_to(played)  # here"), "NameError"),
    "if": (rule("if hand.size > 2:  # here\n    done.set()"), "Write require(...) or `with when(...):`"),
    "and": (rule("require(done and shedding)  # here"), "&, |, ~"),
    "chained comparison": (rule("require(1 < hand.size < 3)  # here"), "a < b < c"),
    "no brackets": (rule("require(hand.size == 1 & due == 2)  # here"), "bracket each side"),
    "len": (rule("require(len(hand) > 1)  # here"), "Use .size"),
    "in": (rule("require(card in hand)  # here", "card=hand"), "Use .has(card)"),
    "for": (rule("for card in hand:  # here\n    card.move_to(played)"), "cannot loop"),
    "range": (rule("range(due)  # here"), "must rule with a counter"),
    "number as condition": (rule("require(hand.size)  # here"), "expected a condition"),
    "card against rank": (rule("require(card == KING)  # here", "card=hand"), "card.rank"),
    "late require": (rule("done.set()\nrequire(done)  # here"), "before the rule's effects"),
    "peeking": (rule("stock.top.move_to(hand)  # here"), "unseen until drawn"),
    "no home": (rule("hand.plus(played).move_to(hand)  # here"), "one known zone"),
    "not a zone": (rule("card.move_to(due)  # here", "card=hand"), "a zone to put cards in"),
    "seat by number": (rule("require(hand[1].empty)  # here"), "game.player(1)"),
    "calling a rule": (rule("play(card)  # here", "card=hand"), "cannot be called"),
    "effect in a lambda": (rule("hand.any(lambda card: card.move_to(played))  # here"), "inside a lambda"),
    "value out of its block": (rule("with when(done):\n    size = hand.size\ndue.set(size)  # here"), "after it"),
    "circular can": (rule("require(can(odd))  # here"), "depends on itself"),
    "effect outside": ("done.set()  # here", "inside a rule"),
    "same name": ("@game.may()  # here\ndef play(): pass", "already has a rule or claim"),
    "same zone": ("game.heap('played')  # here", "already has a zone"),
    "arguments differ": ("@game.may(card=hand)  # here\ndef odd(cards): pass", "its decorator gives (card)"),
    "no brackets on decorator": ("@game.always  # here\ndef claim(): return done", "needs brackets"),
    "claim returns nothing": ("@game.always()  # here\ndef claim(): pass", "must return a condition"),
    "unknown reading": ("game.open_point('p', '?', {'low': '', 'high': ''}) == 'hihg'  # here", "did you mean high"),
    "division": (rule("due.set(hand.size // 4)  # here"), "no division"),
    "assigning the turn": (rule("game.turn = game.turn.next  # here"), "game.turn.set(player)"),
    "sizes by players": ("Game('other', size={2: 7})  # here", "either(...)"),
    "large counter": ("game.counter('big', 2_000_000)  # here", "1,000,000"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_is_reported_at_its_line(cardproof, tmp_path, name):
    more, words = MISTAKES[name]
    path = edited(tmp_path, "shed", more="\n" + more + "\n")
    result = cardproof("check", path)
    assert (result.code, result.out) == (2, "")
    assert f"rules.py:{line_of(path, '# here')}: " in result.err
    assert words in result.err and len(result.err.splitlines()) == 1


@pytest.mark.parametrize("command", [["check"], ["explore", "--ranks", "4", "--suits", "2"], ["explore", "--deal", 1]])
def test_a_must_that_fires_for_ever(cardproof, tmp_path, command):
    path = edited(tmp_path, "shed", ("    done.clear()\n", ""), ("with when(hand.empty):", "with when(due > 50):"))
    result = cardproof(command[0], path, *command[1:])
    assert result.code == 2
    assert f"rules.py:{line_of(path, 'def finish_turn') - 1}: the must rule 'finish-turn' fires for ever" in result.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["junky"], "did you mean junkie"),
        (["missing.py"], "cannot read the rules file"),
        (["junkie", "--property", "no-gaps"], "did you mean no-gap"),
        (["junkie", "--reading", "kings=out"], "did you mean king"),
        (["junkie", "--players", 9], "is for 2, 3, 4, 5 player(s), not 9"),
        (["junkie", "--ranks", "A,X"], "'X' is not a rank"),
        (["junkie", "--ranks", 14], "from 1 to 13"),
        (["junkie", "--suits", 0], "from 1 to 4"),
        (["junkie", "--size", 0], "from 1 to 52"),
        (["junkie", "--ranks", 2], "it needs 18 cards"),
        (["junkie", "--seconds", 0], "more than 0"),
        (["junkie", "--out", "no/such/report.xml"], "there is no folder"),
    ],
)
def test_bad_usage(cardproof, arguments, words):
    result = cardproof("check", *arguments)
    assert result.code == 2 and words in result.err


def test_a_file_builds_one_game(cardproof, tmp_path):
    (tmp_path / "empty.py").write_text("")
    assert "builds one Game, and this builds 0" in cardproof("check", "empty.py").err
