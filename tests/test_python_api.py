"""The API as it is reached for: strings, dicts, `repr` and `to_json`."""

import json
import subprocess
import sys
from importlib.metadata import version

import pytest

import cardproof as package
from cardproof import models, solvers, verify
from cardproof.models.results import Result
from cardproof.reports.results import _WRITERS

DEAL = {"row": "5S 9H", "hand": ["2S", models.Card.named("9S")], "stock": "3D 4D KC"}
TEXT = "row: 5S 9H\nhand: 2S 9S\nstock: 3D 4D KC"
GAME = "cookie-monster-solitaire"
CALLS = {
    "solve -": lambda: solvers.solve(DEAL),
    f"explore {GAME} --deal -": lambda: verify.explore(GAME, deal=DEAL),
    "census 1..20": lambda: solvers.census(1, 20),
    "find --par 4": lambda: solvers.find(par=4),
    "rules kuhn-poker": lambda: verify.rules("kuhn-poker"),
    "check kuhn-poker --engine=smt": lambda: verify.check("kuhn-poker", engine="smt"),
}


@pytest.mark.parametrize("command", CALLS)
def test_to_json_is_what_the_command_prints(cardproof, command):
    result = CALLS[command]()
    assert json.loads(json.dumps(result.to_json())) == cardproof(*command.split(), "--json", stdin=TEXT).json
    assert repr(result).startswith(f"{type(result).__name__}(") and len(repr(result)) < 600


def test_every_result_has_json_and_shows_attributes_that_it_has():
    assert set(Result.__subclasses__()) == set(_WRITERS)
    for kind in _WRITERS:
        assert all(hasattr(kind, name) or name in kind.__dataclass_fields__ for name in kind._shown), kind


@pytest.mark.parametrize(
    "line", ["monster 2S\ndiscard 3D", ["monster 2s", models.Move("discard", (models.Card.named("3D"),))]]
)
def test_a_line_can_be_text_or_strings(line):
    assert [str(step.move) for step in models.replay(DEAL, line).steps] == ["monster 2S", "discard 3D"]


@pytest.mark.parametrize(
    ("deal", "move", "words"),
    [
        ({**DEAL, "row": "5S 5S"}, "", "5S is there twice"),
        ({**DEAL, "row": 5}, "", "a dict of cards"),
        (617, "", "not 617"),
        (DEAL, "monstre 2S", "did you mean monster"),
        (DEAL, 7, "not 7"),
    ],
)
def test_bad_input_is_named(deal, move, words):
    with pytest.raises(models.InputError, match=words):
        models.apply_move(models.start(models.load_game(GAME).variant(), deal), move)


def test_the_package_runs_and_has_a_version(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "cardproof", "--version"], capture_output=True, text=True, cwd=tmp_path
    )
    assert done.stdout == f"cardproof {package.__version__}\n" == f"cardproof {version('cardproof')}\n"
