"""`drive`: whole games against a Python class, and against programs."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import invariant
from junitparser import JUnitXml

from cardproof.models import InputError
from cardproof.verify import drive, state_machine, vectors

from .test_conform import BUGS, SOLITAIRE, plain

ROOT = Path(__file__).parents[3]
EXAMPLE = f"{ROOT / 'examples' / 'plain_cookie_monster.py'}:CookieMonster"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")


def test_a_right_class_passes_and_the_report_says_what_was_covered(cardproof):
    result = cardproof("drive", SOLITAIRE, "--python", EXAMPLE, "--size", 3, "--games", 30, "--json", "--out", "d.xml")
    report, stored = result.json, json.loads((ROOT / "tests" / "data" / "drive-format-1.json").read_text())
    assert (result.code, report["finished"], report["failure"], report["coverage"]["missed_rules"]) == (0, 30, None, [])
    assert report["compared"]["zones"] == report["steps"] + 30 and report["compared"]["scores"] == 0
    assert stored.keys() <= report.keys() and stored["coverage"].keys() <= report["coverage"].keys()
    assert next(iter(JUnitXml.fromfile("d.xml"))).failures == 0


@pytest.mark.slow
@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_is_caught_and_shrunk(bug):
    failure = drive(SOLITAIRE, plain(bug)["CookieMonster"], size=3).failure
    assert failure.repeatable and len(str(failure).splitlines()) <= 7
    assert len(failure.moves) <= 8 or "last card" in bug  # that one must use up the stock


@pytest.mark.parametrize(
    ("report", "said"),
    [
        ({"player": 2}, "the turn of player 1"),
        ({"legal": []}, "is not on offer"),
        ({"scores": [5]}, "other scores"),
        ({"winners": []}, "not over"),
    ],
)
def test_each_key_of_a_report_is_compared(report, said):
    engine = type("Engine", (plain()["CookieMonster"],), {"report": lambda self: report})
    assert said in drive(SOLITAIRE, engine, size=2).failure.deviation.message


def test_a_slip_in_a_report_is_bad_input():
    engine = type("Engine", (plain()["CookieMonster"],), {"report": lambda self: {"score": [0]}})
    with pytest.raises(InputError, match='the report of Engine: did you mean "scores"'):
        drive(SOLITAIRE, engine, size=2)


def test_a_refused_move_that_changes_the_game_is_said_to():
    class Careless(plain()["CookieMonster"]):
        def play(self, move):
            try:
                super().play(move)
            except ValueError:
                self.stock.reverse()
                raise

    assert not drive(SOLITAIRE, Careless, size=2).failure.repeatable
    assert drive(SOLITAIRE, Careless, size=2, games=5, legal_only=True).failure is None


GREETS = "input(); print('{\"protocol\": 1}', flush=True); input(); "


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("raise SystemExit('no luck')", "exited with code 1 before it answered"),
        (GREETS + "1 / 0", "ZeroDivisionError"),
        (GREETS + "print('[red]hello')", "with '[red]hello', which is not a JSON object"),
        (GREETS + "print('x' * 2_000_000)", "longer than 1 MB"),
        ("print('{\"protocol\": 2}')", "gives version 2 of the protocol"),
        ("import time; time.sleep(600)", "gave no answer"),
    ],
)
def test_a_broken_program_is_bad_input(cardproof, source, said):
    Path("engine.py").write_text(source)
    wait = 0.2 if "sleep" in source else 60
    result = cardproof("drive", SOLITAIRE, "--size", 2, "--timeout", wait, "--", sys.executable, "engine.py")
    assert (result.code, result.out) == (2, "") and said in result.err


def test_a_crash_is_told_with_its_whole_stack_trace_and_its_game(cardproof):
    trace = ["TypeError: \x1b[2J no such card", *[f"\tat frame {number} of a long stack" for number in range(20)]]
    Path("engine.py").write_text(GREETS + f"raise SystemExit({chr(10).join(trace)!r})")
    lines = cardproof("drive", SOLITAIRE, "--size", 2, "--", sys.executable, "engine.py").err.splitlines()
    assert lines[-23] == "      TypeError: \\x1b[2J no such card" and lines[-3].endswith("frame 19 of a long stack")
    assert lines[-2].startswith("  set-up   size 2") and lines[-1].startswith("  deal     row: ")


@pytest.mark.slow
@needs_node
def test_one_whole_game_covers_its_phases_and_its_ending():
    result = drive("hearts", ["node", ROOT / "examples" / "hearts.js"], games=1)
    assert (result.finished, result.coverage.missed_phases, len(result.coverage.endings)) == (1, (), 1)
    assert "follow-suit" in result.coverage.rules


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "give either"),
        (["./absent"], "cannot start ./absent: No such file"),
        (["--python", "absent.py:Game"], "absent.py: no such file"),
        (["--python", EXAMPLE + "s"], "CookieMonsters"),
        (["--python", EXAMPLE, "--games", 0], "at least 1"),
    ],
)
def test_bad_usage(cardproof, arguments, said):
    result = cardproof("drive", SOLITAIRE, *arguments)
    assert result.code == 2 and said in result.err


@needs_node
@pytest.mark.slow
def test_the_example_in_javascript(cardproof):
    source = (ROOT / "examples" / "hearts.js").read_text()
    Path("right.js").write_text(source)
    Path("wrong.js").write_text(source.replace("this.scores.includes(26)", "false"))
    right, wrong = (cardproof("drive", "hearts", "--games", 20, "--", "node", f"{x}.js") for x in ("right", "wrong"))
    assert right.code == 0 and "20 games (20 finished), 1,120 moves: no difference" in right.prose
    assert wrong.code == 1 and "After move 56: the players have other scores" in wrong.prose


@pytest.mark.slow
def test_vectors_cover_each_player_count_and_carry_scores():
    told = []
    made = list(vectors("memory-loss", count=30, on_coverage=told.append))
    assert {vector["players"] for vector in made} == set(told[0].players) == {2, 3, 4, 5, 6}
    assert len({name for vector in made for name in vector["exposes"]}) == told[0].exposed == told[0].exposable > 5
    assert all(len(case["scores"]) == vector["players"] for vector in made for case in (vector, *vector["legal"]))


def run_briefly(machine):
    case = machine.TestCase
    case.settings = settings(max_examples=3, stateful_step_count=1, phases=[Phase.generate, Phase.shrink])
    case().runTest()


def test_the_state_machine_finishes_its_games_and_fails_briefly():
    class NeverEnds(plain()["CookieMonster"]):
        def report(self):
            return {"winners": None}

    with pytest.raises(AssertionError, match="the game is over") as failure:
        run_briefly(state_machine(SOLITAIRE, NeverEnds, size=2, ranks=2))
    assert len(str(failure.value).splitlines()) == 7 and not hasattr(failure.value, "__notes__")


def test_a_subclass_sees_the_end_of_each_game():
    ends = []

    class Watching(state_machine(SOLITAIRE, size=3)):
        @invariant()
        def watch(self):
            ends.append(self.state.over)

    run_briefly(Watching)
    assert ends[-1] and len(ends) > 20
