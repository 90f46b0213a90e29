"""`census --goal win`: the hub's lines, and that its verdicts are those of the census for par."""

import pyarrow.parquet as pq
import pytest

from cardproof.models import InternalError, numbered_deal, replay
from cardproof.models.numbering import MAX_DEAL
from cardproof.solvers import census, read_censuses
from cardproof.solvers.cookie_monster.fewest_draws.kernels import hub, numbered
from cardproof.solvers.cookie_monster.fewest_draws.workspace import WIN_KERNELS, DrawsWorkspace


def workspace(size):
    space = DrawsWorkspace(16)
    space.size, space.stock_size = size, 52 - 2 * size
    return space


@pytest.mark.parametrize(("size", "least"), [(7, 1), (10, 40), (13, 59), (17, 10)])
def test_the_interpreter_accepts_the_lines_of_the_hub(size, least):
    space, wins = workspace(size), 0
    for number in range(1, 61):
        space.set_deal(deal := numbered_deal(number, size))
        if hub.win_by_hub(space):
            played = replay(deal, space.line_found())
            assert (played.verdict, played.draws) == ("won", space.best_draws)
            wins += 1
    assert wins >= least


@pytest.mark.parametrize(
    ("first", "deals", "options"),
    [
        (1, 50_000, {}),
        (MAX_DEAL - 999, 1000, {}),
        (1, 1000, {"readings": {"ace": "high", "empty-stock": "failed-draw"}}),
        (1, 2, {"readings": {"settle": "net"}}),
        (1, 40, {"size": 1}),
        (1, 1000, {"size": 18}),
        (1_345_890, 20, {"size": 24}),
        (1, 200, {"size": 25}),
    ],
)
def test_the_verdicts_are_those_for_par(first, deals, options):
    wins, pars = (census(first, first + deals - 1, goal=goal, **options) for goal in ("win", "par"))
    assert (wins.deals, wins.winnable, wins.unwinnable, wins.unknown) == (deals, pars.winnable, pars.unwinnable, 0)
    assert len(wins.lost) == min(pars.unwinnable, 100)
    assert (wins.par, wins.replayed > 0) == ({}, wins.winnable > 0)


def test_a_deal_that_outlasts_its_steps_is_unknown(tmp_path):
    starved = census(1, 120, goal="win", size=5, steps=4000, out=tmp_path, keep="exceptional", workers=2)
    assert (starved.unwinnable, starved.retried >= starved.unknown > 0) == (0, True)
    rows = [{"deal": score.number, "verdict": "unknown"} for score in starved.open]
    assert pq.read_table(tmp_path).to_pylist() == rows
    assert read_censuses([tmp_path]) == (starved,) == (census(1, 120, goal="win", size=5, steps=4000, workers=1),)


def test_the_native_checker_sees_every_line_of_the_hub(monkeypatch):
    def drop_the_last_move(w):
        won = hub.win_by_hub(w)
        w.best_length -= 1
        return won

    monkeypatch.setattr(numbered, "win_by_hub", drop_the_last_move)
    monkeypatch.setattr(WIN_KERNELS, "run", lambda kernel, *args: kernel(*args))
    with pytest.raises(InternalError, match="refuses the solver's line for deal 7"):
        workspace(13).decide_range(7, 2)


def test_the_interpreter_sees_a_sample(monkeypatch):
    line_found = DrawsWorkspace.line_found
    monkeypatch.setattr(DrawsWorkspace, "line_found", lambda space: line_found(space)[:-1])
    with pytest.raises(InternalError, match="interpreter refuses"):
        census(1, 100, goal="win")
