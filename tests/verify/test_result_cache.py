"""Checking unchanged rules again runs no engine, and the cache never changes a result."""

import json
from pathlib import Path

import pytest

from cardproof.models import load_game
from cardproof.reports.json import rules as rules_json
from cardproof.solvers.native import cache as storage
from cardproof.verify import check
from cardproof.verify.check import checker

SOURCE = Path(load_game("cookie-monster-solitaire").book.origin.file).read_text(encoding="utf-8")
BROKEN = {"readings": {"new-monster": "hand-or-row"}, "engine": "smt", "properties": ["hand-equals-cookies"]}
SOUND = {"engine": "smt", "properties": ["cards-conserved"]}


@pytest.fixture
def searches(monkeypatch, tmp_path):
    """Turns on an empty cache, and lists the times that the engines run."""
    monkeypatch.delenv("CARDPROOF_NO_CACHE")
    monkeypatch.setenv("CARDPROOF_CACHE", str(tmp_path / "cache"))
    runs, search = [], checker._search
    monkeypatch.setattr(checker, "_search", lambda *arguments: runs.append(1) or search(*arguments))
    return runs


def written(path, source=SOURCE):
    path.write_text(source, encoding="utf-8")
    return path


def test_a_moved_file_with_new_comments_gets_the_same_result_at_its_own_lines(searches, tmp_path):
    first = check(written(tmp_path / "one.py"), **BROKEN)
    assert rules_json.check(check(tmp_path / "one.py", **BROKEN)) == rules_json.check(first)
    moved = check(written(tmp_path / "other.py", "# A comment.\n" + SOURCE), **BROKEN)
    assert len(searches) == 1
    for old, new in zip(first.properties, moved.properties, strict=True):
        assert (Path(new.origin.file).name, new.origin.line) == ("other.py", old.origin.line + 1)
    assert moved.properties[0].witness.steps == first.properties[0].witness.steps


def test_other_rules_or_options_are_worked_out(searches, tmp_path):
    rules = written(tmp_path / "rules.py")
    changed = written(tmp_path / "changed.py", SOURCE.replace('"owed", 25', '"owed", 24'))
    for count, (game, options) in enumerate(
        [(rules, {}), (changed, {}), (rules, {"seed": 1}), (rules, {"size": 5}), (rules, {"cache": False})], 1
    ):
        check(game, **SOUND, **options)
        assert len(searches) == count
    assert check(rules, **SOUND, require="proved").required == "proved"
    assert len(searches) == count


def test_what_time_cut_short_is_not_kept(searches, tmp_path):
    rules = written(tmp_path / "rules.py")
    assert check(rules, **SOUND, seconds=1e-9).properties[0].verdict == "unknown"
    assert check(rules, **SOUND).properties[0].verdict == "proved"


def test_a_damaged_entry_is_rebuilt(searches, tmp_path, monkeypatch):
    rules, entries, write = written(tmp_path / "rules.py"), {}, storage.write
    monkeypatch.setattr(storage, "write", lambda key, data: entries.update({key: data}) or write(key, data))
    first = check(rules, **BROKEN)
    monkeypatch.setattr(
        checker, "_search", lambda *_: searches.append(1) or checker._Searched(first.properties, (), ())
    )
    ((key, good),) = entries.items()
    last_step = json.dumps(str(first.properties[0].witness.steps[-1])).encode()
    for count, bad in enumerate([good[:-9], good.replace(b", " + last_step, b""), b'["Popen", "ls"]'], 2):
        write(key, bad)
        assert rules_json.check(check(rules, **BROKEN)) == rules_json.check(first)
        assert (len(searches), storage.read(key)) == (count, good)
