"""Another implementation, held against the rules: by its logs, by vectors, and by Hypothesis."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test
from junitparser import JUnitXml

from cardproof.models import load_game, parse_deal, parse_line, replay
from cardproof.solvers.small_decks import live_rules
from cardproof.verify import conform, state_machine, vectors

SOLITAIRE, ROOT = "cookie-monster-solitaire", Path(__file__).parents[3]
SOURCE = (ROOT / "examples" / "plain_cookie_monster.py").read_text()
BUGS = {
    "any cards swap": (" and matches(cards[0], cards[1])", ""),
    "any card replaces": (" and matches(cards[0], self.monster)", ""),
    "aces are high": (
        "RANKS.index(cookie[0]) > RANKS.index(self.monster[0])",
        "(RANKS.index(cookie[0]) - 1) % 13 > (RANKS.index(self.monster[0]) - 1) % 13",
    ),
    "it eats any suit": ("cookie[1] == self.monster[1] and ", ""),
    "one bite only": ("while self.row and self.eats", "if self.row and self.eats"),
    "one discard for a whole meal": ("self.owed += 1", "self.owed = 1"),
    "no draw for a new monster": ('elif verb != "swap":', 'elif verb not in ("swap", "replace"):'),
    "the last card does not lose": (
        "self.over = not self.stock",
        "self.over = not self.stock and len(self.hand) < len(self.row)",
    ),
    "it draws from the bottom": (
        "self.hand += self.stock[:count]\n        del self.stock[:count]",
        "self.hand += self.stock[-count:]\n        del self.stock[-count:]",
    ),
    "a swap goes to the end": (
        "self.row[self.row.index(cards[1])] = cards[0]",
        "self.row = [c for c in self.row if c != cards[1]] + cards[:1]",
    ),
}


def plain(bug=None):
    old, new = BUGS.get(bug, ("", ""))
    assert not bug or SOURCE.count(old) == 1
    module = {"__name__": "plain"}
    exec(SOURCE.replace(old, new) if bug else SOURCE, module)
    return module


def first_wrong_steps(lines):
    """By the program without the bug."""
    wrong, right = {}, plain()["CookieMonster"]
    for entry in map(json.loads, lines):
        if "deal" in entry:
            game, number, step = right(entry["deal"]), entry["game"], 0
        elif number not in wrong:
            step += 1
            try:
                game.play(entry["move"])
                assert {**game.zones(), "hand": set(game.hand)} == {
                    **entry["zones"],
                    "hand": set(entry["zones"]["hand"]),
                }
            except (ValueError, AssertionError):
                wrong[number] = step
    return wrong


def test_the_plain_game_conforms(cardproof):
    assert "cardproof" not in [
        line.split()[1].split(".")[0] for line in SOURCE.splitlines() if line.startswith(("import", "from"))
    ]
    lines = [*plain()["log"](10), *plain()["log"](40, size=2)]
    result = cardproof("conform", SOLITAIRE, "-", "--json", stdin="\n".join(lines[:-1]))
    assert (result.code, result.json["games"], result.json["faults"]) == (0, 50, [])


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_is_caught_at_the_right_step(tmp_path, bug):
    lines = list(plain(bug)["log"](40 if "bite" in bug or "meal" in bug else 6))
    (tmp_path / "log").write_text("\n".join(lines))
    found = {fault.game: fault.step for fault in conform(SOLITAIRE, tmp_path / "log").faults}
    assert found and found == first_wrong_steps(lines)


def test_a_fault_names_the_rule_and_the_cards(cardproof):
    log = ROOT / "tests" / "data" / "log-format-1.jsonl"
    (fault,) = cardproof("conform", "cookie-monster", log, "--json", "--out", "conform.xml").json["faults"]
    assert (fault["game"], fault["step"], fault["rule"], fault["invariant"]) == (
        "second",
        1,
        "draw",
        "hand-equals-cookies",
    )
    assert (fault["expected"], fault["actual"]) == ({"hand 1": ["3D"]}, {"hand 1": []})
    assert next(iter(JUnitXml.fromfile("conform.xml"))).failures == 1
    assert "expected hand 1: 3D actual hand 1: []" in cardproof("conform", "cookie-monster", log).prose


DEAL = '{"deal": {"row": ["5S"], "hand": ["2H"], "stock": ["3D", "4D"]}}\n'


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ('{"move": "monster 2H"', 2, "line 2: this line is not valid JSON"),
        ("{", 2, "one whole JSON object on each line"),
        ("\ufeff" + DEAL, 0, "2 games"),
        ('{"move": "monster 2H", "player": 1.0}', 2, "with no decimal point"),
        (DEAL.replace("}}", '}, "zones": {"stock": ["4D", "3D"]}}'), 1, "wrong order; it is written from the top"),
        ('{"mvoe": "monster 2H"}', 2, 'line 2: each line is a JSON object with a "deal"'),
        ('{"move": 5}', 2, 'line 2: "move" must be a string'),
        ('{"move": "monstr 2H"}', 2, "line 2: unknown move 'monstr'"),
        ('{"move": "monster 1H"}', 2, "line 2: "),
        ('{"move": "monster 2H", "zones": {"hnad": []}}', 2, "line 2: unknown zone 'hnad'"),
        ('{"deal": {"row": ["5S"], "hand": ["5S"], "stock": ["3D"]}}', 1, "line 2): the deal has 5S twice"),
        ('{"move": "monster 2H", "player": 2}', 1, "the turn of player 1"),
        ('{"move": "monster 3D", "player": 2}', 1, "the turn of player 1"),
        ('{"move": "monster 2H", "winners": [1]}', 1, "the game is not over"),
        ('{"move": "monster 2H", "winners": null, "time": 3}', 0, "all conform"),
        ('{"move": "monster 2H", "winner": [1]}', 2, 'line 2: did you mean "winners"'),
        ('{"move": "monster 2H", "Zones": {}}', 2, 'line 2: did you mean "zones"'),
    ],
)
def test_a_damaged_or_wrong_line_is_named(cardproof, line, code, words):
    result = cardproof("conform", SOLITAIRE, "-", stdin=DEAL + line)
    assert result.code == code and words in result.prose + result.err


def passes(implementation, vector):
    def after(*moves):
        game = implementation(vector["deal"])
        for move in (*vector["moves"], *moves):
            game.play(move)
        return {zone: sorted(cards) if zone == "hand" else cards for zone, cards in game.zones().items()}

    for case in vector["illegal"]:
        with pytest.raises(ValueError, match="illegal"):
            after(case["move"])
    return all(
        cards == (sorted(case["zones"][zone]) if zone == "hand" else case["zones"][zone])
        for case in vector["legal"]
        for zone, cards in after(case["move"]).items()
    )


def test_vectors_cover_every_rule_and_the_plain_game_passes_them(cardproof):
    result = cardproof("vectors", SOLITAIRE, "--count", 20)
    made = [json.loads(line) for line in result.out.splitlines()]
    assert len(made) == 20 and "No vector covers" not in result.err and all(vector["illegal"] for vector in made)
    covered = {rule for vector in made for rule in vector["covers"]}
    assert covered == {goal.name for goal in live_rules(load_game(SOLITAIRE).variant())}
    assert all(passes(plain()["CookieMonster"], vector) for vector in made)
    assert not all(passes(plain("no draw for a new monster")["CookieMonster"], vector) for vector in made)


@pytest.mark.slow
def test_illegal_vectors_test_the_rules_and_no_parser():
    made = vectors(ROOT / "examples" / "crazy_eights.py", count=10)
    shapes = {re.sub(r"\b[2-9ATJQK][CDHS]\b", "C", case["move"]) for vector in made for case in vector["illegal"]}
    assert {re.sub(r"\d", "N", shape) for shape in shapes} == {"play C", "eight C N", "draw", "pass"}


def test_a_draw_from_an_empty_stock_is_refused_as_that():
    game = ROOT / "examples" / "crazy_eights.py"
    deal = parse_deal("hand 1: 2C\nhand 2: 3C\ntop: 4C\nstock: 5C", game=game)
    for last in "draw", "draw 5C":
        played = replay(deal, parse_line(f"draw\n{last}", game=game), game=game)
        assert f"{last}: the stock is empty." in played.error


def test_the_stored_vector_of_each_format_is_still_true():
    for line in (ROOT / "tests" / "data" / "vectors-format-1.jsonl").read_text().splitlines():
        assert passes(plain()["CookieMonster"], json.loads(line))
    stored, made = json.loads(line), next(vectors(SOLITAIRE, count=1, size=2))
    assert stored.keys() <= made.keys()


@pytest.mark.slow
def test_vectors_cover_bans():
    missed = []
    made = list(vectors("cookie-monster", readings={"lucky": "on"}, count=20, on_missed=missed.append))
    assert missed == [] and any("no-voluntary-discard" in vector["covers"] for vector in made)


@pytest.mark.slow
def test_hypothesis_drives_an_implementation_beside_the_model():
    quick = settings(max_examples=25, stateful_step_count=12, report_multiple_bugs=False)
    run_state_machine_as_test(state_machine(SOLITAIRE, plain()["CookieMonster"], size=3), settings=quick)
    with pytest.raises(AssertionError, match=r"rule +draw") as failure:
        run_state_machine_as_test(
            state_machine(SOLITAIRE, plain("it draws from the bottom")["CookieMonster"], size=1, ranks=2),
            settings=quick,
        )
    assert sum(note.startswith("move: ") for note in failure.value.__notes__) == 1
    with pytest.raises(AssertionError, match="accepts an illegal move"):
        unshrunk = settings(quick, max_examples=200, phases=[Phase.generate])
        run_state_machine_as_test(
            state_machine(SOLITAIRE, plain("any card replaces")["CookieMonster"], size=4), settings=unshrunk
        )
