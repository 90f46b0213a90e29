"""Stored witnesses and baselines keep opening, and a damaged one is refused without a traceback."""

import copy
import json
from pathlib import Path

import pytest

from cardproof.verify.audit.baseline import read_baseline

DATA = Path(__file__).parents[2] / "data"
WITNESS = json.loads((DATA / "witness-format-1.json").read_text())


def test_format_1(cardproof):
    result = cardproof("verify", DATA / "witness-format-1.json")
    assert result.code == 0 and "`hand-equals-cookies` is violated" in result.prose
    assert "cookie-monster-solitaire/endless/swap" in read_baseline(DATA / "audit-format-1.json").summaries


def paths(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(min(len(value), 2)) if isinstance(value, list) else ():
        yield from paths(value[key], (*path, key))


@pytest.mark.parametrize("junk", [None, -1, 1.5, "", "ZZ", [], [[]], {}, {"a": []}, True], ids=repr)
def test_no_damage_gives_a_traceback(cardproof, junk):
    for path in list(paths(WITNESS))[1:]:
        damaged = inner = copy.deepcopy(WITNESS)
        for key in path[:-1]:
            inner = inner[key]
        inner[path[-1]] = junk
        code = cardproof("verify", "-", "--json", stdin=json.dumps(damaged)).code
        assert code in ((1, 2) if path[0] in ("steps", "deal", "setup", "game") else (0, 1, 2)), path


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        ({"readings": {}}, 1, "step 2 is illegal"),
        ({"shows": {"kind": "violates", "name": "cards-conserved"}}, 1, "does not show that"),
        ({"format": 2}, 2, "newer cardproof"),
        ({"game": "/no/such/rules.py"}, 2, "name the rules with --game"),
        ({"game": "harm.py"}, 2, "is not a rules file"),
    ],
)
def test_what_is_refused(cardproof, tmp_path, change, code, words):
    (tmp_path / "harm.py").write_text("open('ran', 'w')")
    result = cardproof("verify", "-", stdin=json.dumps(WITNESS | change))
    assert result.code == code and words in result.prose + result.err
    assert not (tmp_path / "ran").exists()
