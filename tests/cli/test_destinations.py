"""A command never overwrites what it reads, and ends with one message whatever the machine refuses it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardproof.models import load_game
from cardproof.models.cards import FULL_DECK
from cardproof.verify.audit.baseline import read_baseline

from ..rules_files import edited

GOLF = Path(__file__).parents[2] / "examples" / "golf.py"
HUGE = "9" * 23
needs_full_disk = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")

# Each reads IN and writes OUT.
COMMANDS = [
    "check IN --out OUT",
    "audit junkie IN --out OUT",
    "audit junkie --baseline IN --out OUT",
    "simulate IN --out OUT",
    "conform IN log.jsonl --out OUT",
    "conform junkie log.jsonl IN --out OUT",
    "census-report IN --out OUT",
    "explore IN --graph OUT",
    "explore junkie --deal IN --graph OUT",
    "solve IN --html OUT",
    "solve IN --certificate OUT",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_an_input_is_never_overwritten(cardproof, tmp_path, command):
    (precious := tmp_path / "in.dot").write_text("precious")
    (tmp_path / "soft.dot").symlink_to(precious)
    (tmp_path / "hard.dot").hardlink_to(precious)
    (tmp_path / "here").symlink_to(tmp_path)
    for out in "in.dot", str(precious), "here/./in.dot", "soft.dot", "hard.dot":
        result = cardproof(*[{"IN": "in.dot", "OUT": out}.get(word, word) for word in command.split()])
        assert result.code == 2 and f"cannot write {out}: that would overwrite in.dot" in result.err
    assert precious.read_text() == "precious"


def test_nor_a_shipped_game_nor_a_file_of_a_census(cardproof, tmp_path):
    (tmp_path / "junkie.html").symlink_to(load_game("junkie").book.origin.file)
    (tmp_path / "census").mkdir()
    (tmp_path / "census" / "_census.json").write_text("{}")
    # Should the guard fail, the rest of each command is refused too, and nothing is written.
    for command in "check junkie --players 9 --out junkie.html", "census-report census --out census/_census.json":
        assert "that would overwrite" in cardproof(*command.split()).err


def test_two_outputs_are_not_one_file(cardproof):
    result = cardproof("solve", 1, "--html", "both", "--certificate", "./both")
    assert result.code == 2 and "they are the same file" in result.err


def run(*arguments, before="", **streams):
    script = f"import sys\n{before}\nfrom cardproof.cli import main\nsys.exit(main())"
    return subprocess.run([sys.executable, "-c", script, *arguments], stderr=subprocess.PIPE, text=True, **streams)


def test_nor_the_file_behind_standard_input(tmp_path):
    (deal := tmp_path / "deal.txt").write_text("precious")
    with deal.open() as stdin:
        result = run("solve", "-", "--html", deal, stdin=stdin)
    assert result.returncode == 2 and "would overwrite standard input" in result.stderr


def test_nor_a_module_that_the_rules_import(cardproof, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "house_rules.py").write_text("LIMIT = 3")
    (tmp_path / "log.jsonl").write_text(
        json.dumps({"deal": load_game("hell").variant().deal_from(FULL_DECK).to_json()})
    )
    result = cardproof(
        "conform", edited(tmp_path, "hell", more="import house_rules"), "log.jsonl", "--out", "house_rules.py"
    )
    del sys.modules["house_rules"]
    assert result.code == 2 and "that would overwrite" in result.err
    assert (tmp_path / "house_rules.py").read_text() == "LIMIT = 3"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (f"simulate junkie --games {HUGE}", "'--games': it can be at most"),
        (f"vectors junkie --count {HUGE}", "'--count': it can be at most"),
        (f"find --count {HUGE}", "'--count': it can be at most"),
        (f"census 1..2 --steps {HUGE}", "'--steps': it can be at most"),
        (f"census 1..2 --workers {HUGE}", "'--workers': it can be at most"),
        (f"solve 1 --memory {HUGE}", "'--memory': it can be at most"),
        ("solve 1 --seconds nan", "more than 0"),
        (f"simulate junkie --out {'a' * 300}", "too long for a file"),
    ],
    ids=lambda text: text[:24],
)
def test_absurd_options_are_refused(cardproof, command, words):
    result = cardproof(*command.split())
    assert result.code == 2 and words in result.err


@pytest.mark.slow
@pytest.mark.parametrize("memory", [10**12, 10**18])
def test_more_memory_than_can_be_had(cardproof, memory):
    result = cardproof("solve", 1, "--game", GOLF, "--memory", memory)
    assert result.code == 2 and "try a smaller --memory" in result.err


@needs_full_disk
@pytest.mark.parametrize("command", ["--help", "games"])
def test_standard_output_on_a_full_disk(command):
    with open("/dev/full", "w") as full:
        result = run(command, stdout=full)
    assert (result.returncode, result.stderr) == (
        2,
        "cardproof: error: can't write the output: No space left on device\n",
    )


@pytest.mark.parametrize(
    "command", ["audit junkie --baseline", "verify", "census-report", "deal", "replay 1", "conform junkie"]
)
def test_a_number_of_thousands_of_digits(cardproof, tmp_path, command):
    (tmp_path / "long.json").write_text(f'{{"format": {"7" * 6000}, "findings": []}}')
    result = cardproof(*command.split(), "long.json")
    assert result.code == 2 and "too long" in result.err


def test_a_baseline_may_have_megabytes(tmp_path):
    (path := tmp_path / "known.json").write_text(json.dumps({"findings": [{"id": "a", "summary": "b" * 2_000_000}]}))
    assert list(read_baseline(path).summaries) == ["a"]


CTRL_C_AT_IMPORT = """
import signal, time

class Finalized:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            {how}

sys.meta_path.insert(0, Finder())
"""
WAYS = {
    "plain": "signal.raise_signal(signal.SIGINT)",
    "disguised": "try: signal.raise_signal(signal.SIGINT)\n            except BaseException: raise ImportError(name)",
    "in a finalizer": "Finalized(); [time.sleep(0.01) for _ in range(3000)]",
}


@pytest.mark.parametrize(("module", "way"), [*(("typer", way) for way in WAYS), ("cardproof.models", "disguised")])
def test_ctrl_c_during_imports(module, way):
    result = run("games", before=CTRL_C_AT_IMPORT.format(module=module, how=WAYS[way]))
    assert (result.returncode, result.stderr) == (130, "cardproof: interrupted\n")
