"""The census and `find`, for solitaires that have no tuned solver."""

import json
import pickle
import shutil
import threading
from concurrent.futures import CancelledError
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from cardproof.models import InputError, InternalError, load_game, numbered_deal
from cardproof.models.ir.walk import fingerprint
from cardproof.solvers import census, find, read_censuses, solve
from cardproof.solvers.census import pace, solitaire_worker
from cardproof.solvers.solitaire import Solitaire

GOLF = Path(__file__).parents[3] / "examples" / "golf.py"
SAMPLES = Path(__file__).parent / "samples"
SMALL = {"game": GOLF, "size": 3, "ranks": 9, "suits": 3}


def files_of(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("[!.]*")}


class ByRemainder:
    """A solver whose verdicts are known: of every three deals it wins one, loses one and gives up on one."""

    assumes = ("tidy",)

    def __init__(self, solitaire, steps, on_compile=None):
        self.stopped = threading.Event()

    def verdict(self, number):
        return ("unknown", "winnable", "unwinnable")[number % 3]

    def replayed(self):
        return None

    def stop(self):
        self.stopped.set()


def test_the_verdicts_are_those_of_solve(tmp_path):
    game = load_game(GOLF)
    variant = game.variant(size=3, ranks=9, suits=3)
    verdicts = {number: solve(numbered_deal(number, game=variant), game=game).verdict for number in range(1, 26)}
    won, lost = ([number for number in verdicts if verdicts[number] == kind] for kind in ("winnable", "unwinnable"))
    assert won and lost

    counts = census(1, 25, out=tmp_path, **SMALL)
    assert pq.read_table(tmp_path).to_pylist() == [{"deal": deal, "verdict": verdicts[deal]} for deal in verdicts]
    assert (counts.winnable, counts.lost, counts.unknown) == (len(won), tuple(lost), 0)
    assert counts.replayed == len(set(won) & set(range(1, 26, 2)))
    for workers in (1, 2):
        for unwinnable, wanted in (False, won), (True, lost):
            found = find(unwinnable=unwinnable, count=2, workers=workers, seconds=1000, steps=100_000, **SMALL)
            assert ([score.number for score in found.deals], found.scanned) == (wanted[:2], wanted[1])


def test_no_count_or_file_depends_on_the_workers_or_the_tasks(tmp_path, monkeypatch):
    options = {"game": GOLF, "size": 3, "steps": 300}
    one = census(1, 45, workers=1, out=tmp_path / "one", **options)
    assert one.winnable and one.unknown
    monkeypatch.setattr(pace, "TASK_SECONDS", 1e-9)
    assert census(1, 45, workers=2, out=tmp_path / "two", **options) == one == census(1, 45, **options)
    assert files_of(tmp_path / "one") == files_of(tmp_path / "two")
    assert read_censuses([tmp_path / "one"]) == (one,)


@pytest.mark.slow
def test_a_shipped_game_names_the_pruning_that_its_loss_leans_on():
    counts = census(11_981, 11_983, game="freecell")
    assert (counts.winnable, counts.lost, counts.replayed) == (2, (11_982,), 2)
    assert set(counts.assumes) == set(solve(numbered_deal(11_982, game="freecell"), game="freecell").assumes) != set()


def test_the_json_and_the_text(cardproof, monkeypatch):
    monkeypatch.setattr(solitaire_worker, "NumberedSolver", ByRemainder)
    command = "census", "1..600", "--game", GOLF, "--size", 3, "--suits", 3, "--reading", "wrap-around=yes"
    counted = cardproof(*command, "--json")
    expected = {
        **{"deals": 600, "winnable": 200, "unwinnable": 200, "unknown": 200, "replayed": 10, "assumes": ["tidy"]},
        **{"game": "golf", "readings": {"wrap-around": "yes"}, "size": 3, "ranks": None, "suits": 3, "format": 2},
        "winnable_interval": pytest.approx([0.2968, 0.7032], abs=1e-4),
        "unwinnable_deals": list(range(2, 301, 3)),
        "unknown_deals": list(range(3, 301, 3)),
    }
    assert (counted.code, {key: counted.json[key] for key in expected}) == (0, expected)
    text = cardproof(*command).prose
    for phrase in "of golf, size 3, suits 3, wrap-around=yes", "29.68% to 70.32%", "14, and 195 more", "`tidy`":
        assert phrase in text
    assert census(1, 1, game=GOLF).assumes == ()


def test_exceptional_deals_are_those_not_won(tmp_path, monkeypatch):
    monkeypatch.setattr(solitaire_worker, "NumberedSolver", ByRemainder)
    census(1, 4, game=GOLF, out=tmp_path, keep="exceptional")
    rows = [{"deal": 2, "verdict": "unwinnable"}, {"deal": 3, "verdict": "unknown"}]
    assert pq.read_table(tmp_path).to_pylist() == rows


def test_ctrl_c_stops_a_search_and_the_folder_resumes(tmp_path, monkeypatch):
    class StuckAt25(ByRemainder):
        def verdict(self, number):
            if number == 25:
                self.stopped.wait()
                raise CancelledError
            return super().verdict(number)

    def interrupt(done):
        if done >= 20:
            raise KeyboardInterrupt

    monkeypatch.setattr(solitaire_worker, "NumberedSolver", StuckAt25)
    cut = census(1, 60, game=GOLF, out=tmp_path / "cut", workers=1, on_progress=interrupt)
    assert cut.interrupted and 20 <= cut.deals < 25
    monkeypatch.setattr(solitaire_worker, "NumberedSolver", ByRemainder)
    assert census(1, 60, game=GOLF, out=tmp_path / "cut") == census(1, 60, game=GOLF, out=tmp_path / "whole")
    assert files_of(tmp_path / "cut") == files_of(tmp_path / "whole")


def test_a_line_that_the_interpreter_refuses_is_our_fault(monkeypatch):
    class Wrong(ByRemainder):
        def replayed(self):
            raise InternalError("no win")

    monkeypatch.setattr(solitaire_worker, "NumberedSolver", Wrong)
    with pytest.raises(InternalError, match="no win"):
        census(1, 5, game=GOLF)
    with pytest.raises(InternalError, match="no win"):
        find(game=GOLF)


def test_a_folder_remembers_what_its_rules_mean(tmp_path, monkeypatch):
    monkeypatch.setattr(solitaire_worker, "NumberedSolver", ByRemainder)
    out, copy = tmp_path / "out", tmp_path / "moved.py"
    counts, files = census(1, 12, game=GOLF, out=out), files_of(out)
    copy.write_text("# My copy.\n" + GOLF.read_text().replace("At any time", "Whenever you like"))
    assert census(1, 12, game=copy, out=out) == counts

    copy.write_text(GOLF.read_text().replace("apart == 1)", "apart == 2)"))
    for options, phrase in [
        ({"game": copy}, "the rules of golf have changed"),
        ({"game": GOLF, "size": 3, "suits": 3}, "size 5, not 3; suits all, not 3"),
        ({"game": GOLF, "steps": 9}, "steps 5000000, not 9"),
        ({"game": "freecell"}, "game golf, not freecell"),
        ({}, "game golf, not cookie-monster-solitaire"),
    ]:
        with pytest.raises(InputError, match=phrase):
            census(1, 12, out=out, **options)
    assert files_of(out) == files


def test_the_samples_of_each_format_are_read(tmp_path):
    names = "census-format-1.json", "folder-format-1", "folder-format-2", "census-format-2.json"
    par, same, win, golf = read_censuses(SAMPLES / name for name in names)
    assert (par, par.goal, win.goal, win.winnable) == (same, "par", "win", 100)
    assert (golf.game, golf.deals, golf.lost[:3]) == ("golf", 30, (1, 3, 5))
    folder = shutil.copytree(SAMPLES / "folder-format-2", tmp_path / "out")
    assert census(1, 100, goal="win", out=folder) == win
    with pytest.raises(InputError, match="goal win, not par"):
        census(1, 100, out=folder)
    settings = json.loads((folder / "_census.json").read_text())
    for change in {"game": 5}, {"goal": "lose"}, {"suits": "x"}:
        (folder / "_census.json").write_text(json.dumps(settings | change))
        with pytest.raises(InputError, match="damaged"):
            read_censuses([folder])


@pytest.mark.parametrize("name", ["freecell", "klondike", "spider"])
def test_the_rules_can_be_sent_to_a_worker(name):
    solitaire = Solitaire(load_game(name), None)
    ours, theirs = solitaire.variant, pickle.loads(pickle.dumps(solitaire)).variant
    assert fingerprint(theirs.specialised) == fingerprint(ours.specialised)
    assert numbered_deal(5, game=theirs).to_json() == numbered_deal(5, game=ours).to_json()


def test_tasks_grow_to_a_fixed_time_and_cover_every_deal():
    def tasks(seconds_a_deal):
        paced = pace.Pace()
        for task in paced.split([range(1, 1001), range(2001, 3001)]):
            yield paced.note(pace.Timed(task, len(task), len(task) * seconds_a_deal))

    for seconds, longest in (3, 1), (0.003, 67):
        assert [number for task in tasks(seconds) for number in task] == [*range(1, 1001), *range(2001, 3001)]
        assert max(map(len, tasks(seconds))) == longest


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("--game golf --goal par", "par is only for cookie-monster-solitaire"),
        ("--game gofl", "did you mean golf"),
        ("--game hearts", "not for one player"),
        ("--game golf --steps 0", "steps must be at least 1"),
        ("--game golf --suits 1", "cannot be dealt"),
        ("--game golf --size 0", "size"),
        ("--game golf --reading wrap=yes", "wrap"),
        ("--suits 2", "full deck only"),
        ("--goal draws", "--goal"),
    ],
)
def test_bad_requests_are_refused(cardproof, arguments, phrase):
    refused = cardproof("census", "1..5", "--out", "out", *arguments.split())
    assert (refused.code, refused.out, Path("out").exists()) == (2, "", False) and phrase in refused.err
