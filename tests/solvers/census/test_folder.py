"""`census --out`: its rows, and that nothing can spoil it."""

import json
import os
import random
import shutil
import subprocess
import time
from collections import Counter
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from cardproof.models import InputError, InternalError, numbered_deal
from cardproof.solvers import census, read_censuses, solve
from cardproof.solvers.cookie_monster.fewest_draws.workspace import DrawsWorkspace

SAMPLE = Path(__file__).parent / "samples" / "folder-format-1"
# Too few steps, so that there are deals of every verdict but unwinnable.
STARVED = {"size": 5, "steps": 40_000}
on_posix = pytest.mark.skipif(os.name != "posix", reason="uses signals and resource limits")


def files_of(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("[!.]*")}


def test_rows_are_the_deals(tmp_path):
    counts = census(1, 120, out=tmp_path, **STARVED)
    rows = pq.read_table(tmp_path).to_pylist()
    assert [row["deal"] for row in rows] == list(range(1, 121))
    assert Counter(row["par"] for row in rows if row["par"]) == counts.par
    assert sum(row["verdict"] == "unknown" for row in rows) == counts.unknown > 0
    assert sum(row["verdict"] == "winnable" and not row["par"] for row in rows) == counts.unproven > 0
    for row in [row for row in rows if row["par"]][:3]:
        assert row["par"] == row["bound"] == row["draws"] == solve(numbered_deal(row["deal"], 5)).draws
    assert read_censuses([tmp_path]) == (counts,) == (census(1, 120, **STARVED),)


def test_an_unwinnable_deal_has_no_bound(tmp_path):
    census(7, 7, size=25, out=tmp_path)
    row = {"deal": 7, "verdict": "unwinnable", "par": None, "bound": None, "draws": None}
    assert pq.read_table(tmp_path).to_pylist() == [row]


def test_a_huge_range_may_keep_only_the_exceptional(tmp_path):
    counts = census(160_001, 170_000, out=tmp_path, keep="exceptional")
    assert counts.deals == 10_000
    assert [(row["deal"], row["par"]) for row in pq.read_table(tmp_path).to_pylist()] == [(167_746, 5)]


def test_hard_deals_get_a_second_try():
    quick_only, both = census(1, 60, size=5, steps=4000), census(1, 60, size=5, steps=400_000)
    assert both.retried == quick_only.unknown + quick_only.unproven > both.unknown + both.unproven


def test_a_line_that_the_interpreter_refuses_is_our_fault(monkeypatch):
    line_found = DrawsWorkspace.line_found
    monkeypatch.setattr(DrawsWorkspace, "line_found", lambda space: line_found(space)[:-1])
    with pytest.raises(InternalError, match="interpreter refuses"):
        census(1, 100)


def test_only_missing_and_damaged_chunks_are_done_again(tmp_path):
    whole, files = census(1, 60_000, out=tmp_path), files_of(tmp_path)
    missing, cut, flipped, miscounted, *sound = sorted(tmp_path.glob("*.parquet"))
    missing.unlink()
    cut.write_bytes(files[cut.name][:-9])
    flipped.write_bytes(bytes(byte ^ (index == 1000) for index, byte in enumerate(files[flipped.name])))
    miscounted.write_bytes(bytes(100) + files[miscounted.name][100:])
    (tmp_path / ".draft").write_bytes(b"half a chunk")
    untouched = [path.stat().st_ino for path in sound]
    (partial,) = read_censuses([tmp_path])
    assert (partial.deals, partial.interrupted) == (20_000, True)
    assert (census(1, 60_000, out=tmp_path), files_of(tmp_path)) == (whole, files)
    assert [path.stat().st_ino for path in sound] == untouched


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("1..99", "last 100, not 99"),
        ("1..100 --size 12", "size 13, not 12"),
        ("1..100 --steps 5", "not 5"),
        ("1..100 --keep exceptional", "keep all, not exceptional"),
    ],
)
def test_other_settings_are_refused(cardproof, arguments, phrase):
    shutil.copytree(SAMPLE, "out")
    refused = cardproof("census", *arguments.split(), "--out", "out")
    assert (refused.code, refused.out, files_of("out")) == (2, "", files_of(SAMPLE))
    assert phrase in refused.err


def test_an_old_folder_is_read_and_a_newer_one_refused(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "out")
    settings = json.loads((folder / "_census.json").read_text())
    assert census(1, 100, steps=settings["steps"], out=folder).par == census(1, 100).par
    assert read_censuses([SAMPLE])[0].deals == 100
    for change, phrase in ({"format": 99}, "newer cardproof"), ({"chunk": 0}, "damaged"), ({"last": "x"}, "damaged"):
        (folder / "_census.json").write_text(json.dumps(settings | change))
        with pytest.raises(InputError, match=phrase):
            census(1, 100, out=folder)


def test_what_is_not_ours_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for out, phrase in (tmp_path, "holds other files"), (tmp_path / "notes.txt", "not a folder"), ("", "empty"):
        with pytest.raises(InputError, match=phrase):
            census(1, 100, out=out)
    assert os.listdir(tmp_path) == ["notes.txt"]

    census(1, 50, out=tmp_path / "out")
    shutil.copy(SAMPLE / "0000000001.parquet", tmp_path / "out")
    with pytest.raises(InputError, match="another census"):
        census(1, 50, out=tmp_path / "out")


@pytest.mark.slow
def test_a_second_run_is_turned_away(tmp_path):
    rivals = []

    def start_a_rival(_):
        command = ["cardproof", "census", "1..100", "--out", tmp_path]
        rivals.append(subprocess.run(command, capture_output=True, text=True))

    assert census(1, 100, out=tmp_path, on_progress=start_a_rival).deals == 100
    assert (rivals[0].returncode, rivals[0].stdout) == (2, "")
    assert "another census is running" in rivals[0].stderr


@pytest.mark.slow
@on_posix
def test_a_full_disk_loses_nothing(tmp_path):
    import resource

    whole = census(1, 60_000, out=tmp_path / "unbroken")
    # Room for the smaller chunks only.
    limit = max(map(len, files_of(tmp_path / "unbroken").values())) - 1
    stopped = subprocess.run(
        ["cardproof", "census", "1..60000", "--out", tmp_path / "out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
    )
    assert (stopped.returncode, stopped.stdout, stopped.stderr.count("\n")) == (2, "", 1)
    assert "the same command resumes" in stopped.stderr
    assert files_of(tmp_path / "out").items() < files_of(tmp_path / "unbroken").items()
    assert census(1, 60_000, out=tmp_path / "out") == whole
    assert files_of(tmp_path / "out") == files_of(tmp_path / "unbroken")


@on_posix
@pytest.mark.slow
def test_kills_change_nothing(tmp_path):
    chance, out = random.Random(6), tmp_path / "out"
    whole = census(1, 3_000_000, out=tmp_path / "unbroken")
    for _ in range(6):
        before = len(files_of(out))
        with subprocess.Popen(["cardproof", "census", "1..3000000", "--out", out]) as process:
            while len(list(out.glob("[!.]*"))) == before and process.poll() is None:
                time.sleep(0.005)
            time.sleep(chance.uniform(0, 0.1))
            process.kill()
        assert files_of(out).items() < files_of(tmp_path / "unbroken").items()
    assert census(1, 3_000_000, out=out) == whole
    assert files_of(out) == files_of(tmp_path / "unbroken")
