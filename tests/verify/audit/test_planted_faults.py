"""Each kind of finding, planted in a small game that is otherwise sound."""

import copy
import json

import pytest
from junitparser import JUnitXml
from sarif_pydantic import Sarif

from cardproof.verify import audit, verify
from cardproof.verify.witness.file_format import witness_json

from ...rules_files import edited, line_of

NO_SEVENS = '''

@game.must_not(play)
def no_sevens(card):
    """A seven cannot be played."""
    return card.rank == 7
'''
JUGGLE = '''

@game.may()
def juggle():
    """Nothing comes of it."""
    require({})
'''
KEEP_CLUBS = '''

@game.must_not(shed)
def keep_clubs(card):
    """A club is never shed."""
    return card.suit == CLUBS


@game.must_not(shed)
def keep_more(card):
    """Least of all the two."""
    return card == "2C"
'''
EXAMPLE = '''

@game.example({"hand 1": "KC 2C", "hand 2": "3C", "stock": "4C 5C"}, ["play KC"])
def a_king():
    """A king leaves a hand of two with %d."""
    return hand[game.player(1)].size == %d
'''
GAP = ("least(2, stock.size)", "45")
KING_POINT = 'king = game.open_point("king", "How many for a king?", {"two": "2", "one": "1"}, settled=%s)\ngame.deal'


def king_point(settled):
    return [("game.deal", KING_POINT % settled), ("least(2, ", 'least(either(king == "two", 2, 1), ')]


# For each kind: what is at fault, the changes that plant it, and the text that is added.
PLANTED = {
    "gap": ("draw", [GAP], ""),
    "contradiction": ("shed", [], KEEP_CLUBS),
    "deadlock": ("play", [], NO_SEVENS),
    "trap": ("play", [], NO_SEVENS + JUGGLE.format("~can(play)")),
    "endless": ("juggle", [], JUGGLE.format("hand.size == 2")),
    "shut-out": (
        "play",
        [("    done.set()\n", "    done.set()\n    with when(card.rank == ACE):\n        game.win()\n")],
        "",
    ),
    "impossible-setup": ("deal", [("players=2,", "players=2, players_mentioned=[18],")], ""),
    "dead-rule": ("juggle", [], JUGGLE.format("due > 0")),
    "bad-example": ("a-king", [], EXAMPLE % (2, 2)),
    "rule-order": ("shed+finish-turn", [("[draw, shed]", "draw")], ""),
    "ambiguity": ("king", king_point(False), ""),
}


def spoiled(document):
    """The witness with each step removed, and with each changed."""
    for index, step in enumerate(document["steps"]):
        other_card = next(card for card in document["deal"]["hand 1"] if card not in step)
        for replacement in [], [f"play {other_card}"]:
            changed = copy.deepcopy(document)
            changed["steps"][index : index + 1] = replacement
            yield changed


@pytest.mark.parametrize("kind", PLANTED)
@pytest.mark.slow
def test_a_planted_fault_is_found_and_nothing_else(tmp_path, kind):
    subject, changes, more = PLANTED[kind]
    path = edited(tmp_path, "shed", *changes, more=more)
    (finding,) = audit(path).findings
    assert (finding.id, finding.small_deck_only) == (f"shed/{kind}/{subject}", False)
    document = witness_json(finding.witness)
    assert verify(document).valid
    assert not any(verify(changed).valid for changed in spoiled(document))
    if finding.witness.deal:
        assert len(finding.witness.deal.cards) == 52
    if kind == "contradiction":
        places = [(rule.name, rule.line + 1) for rule in finding.rules]
        assert places == [("shed", line_of(path, "def shed")), ("keep-clubs", line_of(path, "def keep_clubs"))]
    # Without the fault, the witness no longer holds.
    repaired = edited(tmp_path, "shed", *king_point(True)[:1], name="repaired.py")
    assert not verify(document, game=repaired).valid


@pytest.mark.slow
def test_the_game_with_every_fault_repaired_is_sound(cardproof, tmp_path):
    changes = [*king_point(True), ("players=2,", "players=2, players_mentioned=[17],")]
    result = cardproof("audit", edited(tmp_path, "shed", *changes, more=EXAMPLE % (3, 3)))
    assert result.code == 0 and "Nothing was found" in result.out
    assert all(engine in result.prose for engine in ("searched Random play", "searched Z3", "searched Explicit states"))


@pytest.mark.slow
def test_a_fault_that_random_play_misses_is_found_by_search(tmp_path):
    rare = '(card == "9S") & hand.any(lambda c: c == "2D") & hand.any(lambda c: c == "5H") & (other_hand == 3)'
    counted = 'other_hand = hand[game.turn.next].count(lambda c: (c == "KC") | (c == "7D") | (c == "JH"))'
    planted = (
        f'    {counted}\n    with when({rare}):\n        gap("six cards meet")\n    card.move_to(played)\n    with'
    )
    (finding,) = audit(edited(tmp_path, "shed", ("    card.move_to(played)\n    with", planted))).findings
    assert (finding.id, finding.strikes, finding.small_deck_only) == ("shed/gap/play", (), False)


@pytest.mark.slow
def test_a_repair_is_named_and_checked(tmp_path):
    points = 'short = game.open_point("short", "Too few?", {"rest": repair("take the rest")})\n'
    points += 'game.open_point("idle", "Does it matter?", {"no": "", "never": ""})\ngame.deal'
    changes = [("game.deal", points), ("least(2, stock.size)", 'either(short == "rest", least(45, stock.size), 45)')]
    (game,) = audit(edited(tmp_path, "shed", *changes)).games
    gap, ambiguity = game.findings
    assert (gap.readings, gap.repair.point, gap.repair.reading) == ({"short": "as-written"}, "short", "rest")
    assert game.needed_repairs == {"short=rest": ("shed/gap/draw",)}
    assert [(alike.point, alike.verdict) for alike in game.alike] == [("idle", "proved")]
    (comparison,) = ambiguity.comparisons
    low, high = comparison.touched.interval
    assert low - 0.01 < gap.strikes[0][1].value < high + 0.01


@pytest.mark.slow
def test_a_baseline_tells_what_a_change_broke_and_fixed(cardproof, tmp_path):
    juggling = JUGGLE.format("hand.size == 2")
    assert cardproof("audit", edited(tmp_path, "shed", GAP, more=juggling), "--out", "known.json").code == 1
    ids = [finding["id"] for finding in json.loads((tmp_path / "known.json").read_text())["findings"]]
    assert ids == ["shed/gap/draw", "shed/endless/juggle"]

    moved = edited(tmp_path, "shed", ("game = Game", "\n\n\ngame = Game"), more=juggling)
    result = cardproof("audit", moved, "--baseline", "known.json", "--json", "--out", "audit.xml")
    assert (result.code, result.json["new"], result.json["fixed"]) == (0, [], ["shed/gap/draw"])
    assert [finding["id"] for finding in result.json["findings"]] == ["shed/endless/juggle"]
    (suite,) = JUnitXml.fromfile("audit.xml")
    assert (suite.failures, suite.skipped) == (0, 1)

    worse = edited(tmp_path, "shed", more=juggling + EXAMPLE % (2, 2))
    result = cardproof("audit", worse, "--baseline", "known.json", "--out", "audit.sarif")
    assert result.code == 1 and "1 new, 1 fixed, 1 as before" in result.prose
    (run,) = Sarif.model_validate_json((tmp_path / "audit.sarif").read_text()).runs
    assert [(each.rule_id, each.level) for each in run.results] == [
        ("shed/bad-example/a-king", "warning"),
        ("shed/endless/juggle", "note"),
    ]
    results = json.loads((tmp_path / "audit.sarif").read_text())["runs"][0]["results"]
    assert [each["baselineState"] for each in results] == ["new", "unchanged"]


def test_an_audit_that_runs_out_of_time_is_unknown(cardproof, tmp_path):
    result = cardproof("audit", edited(tmp_path, "shed"), "--seconds", 0.001, "--json")
    assert (result.code, result.json["complete"], result.json["findings"]) == (3, False, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [("[1", "not valid JSON"), ("{}", 'no list of "findings"'), ('{"findings": [], "format": 9}', "newer cardproof")],
)
def test_a_bad_baseline(cardproof, tmp_path, text, words):
    (tmp_path / "known.json").write_text(text)
    result = cardproof("audit", "junkie", "--baseline", "known.json")
    assert result.code == 2 and words in result.err
