"""What `solve` promises its caller."""

import signal
import subprocess
import sys
import threading

import pytest

from cardproof.models import InputError, InternalError, Move, numbered_deal, parse_deal, parse_line, replay
from cardproof.solvers import solve
from cardproof.solvers.cookie_monster import solver
from cardproof.solvers.cookie_monster.fewest_draws.workspace import DrawsWorkspace
from cardproof.solvers.cookie_monster.lines import tidy

HARD = numbered_deal(17, 6)  # a line is soon found, but the search for a better one is long


def deal_of(row, hand, stock):
    return parse_deal(f"row: {row}\nhand: {hand}\nstock: {stock}")


@pytest.mark.parametrize("size", range(1, 25))
def test_every_size_is_won_at_par_with_no_swap_to_spare(size, monkeypatch):
    monkeypatch.setattr(solver, "SHORTENING_STEPS", 0 if size % 2 else 50_000)
    deal = numbered_deal(2, size)
    found = solve(deal, seconds=float("inf"))
    assert (found.verdict, found.optimal, found.interrupted) == ("winnable", True, False)
    played = replay(deal, found.line)
    assert (played.verdict, played.draws, played.moves) == ("won", found.draws, found.moves)
    for index, move in enumerate(found.line):
        if move.verb == "swap":
            assert replay(deal, found.line[:index] + found.line[index + 1 :]).verdict != "won"


@pytest.mark.parametrize(("number", "par"), [(97, 2), (192, 2), (3113, 4), (167746, 5)])
def test_deals_whose_plans_mislead(number, par):
    found = solve(numbered_deal(number), seconds=float("inf"))
    assert (found.draws, found.optimal) == (par, True)


def test_lines_are_short_and_two_runs_agree():
    found = solve(numbered_deal(1))
    assert found.moves <= 18
    assert solve(numbered_deal(1)).line == found.line


def test_tidying_drops_swaps_and_joins_redraws():
    deal = deal_of("2H 3H", "AS 7D", "9H 4C 5S 6S KD")
    line = parse_line("monster AS\nswap 9H 3H\nswap 3H 9H\nredraw 7D\nredraw 9H")
    assert tidy(replay(deal, line).start, line) == line  # it does not win, so no shorter one does
    deal = deal_of("5H 6H", "AS 7D", "9H 5S 6S KD")
    line = parse_line("monster AS\nswap 9H 6H\nswap 6H 9H\nredraw 7D\nredraw 9H\nswap 6S 6H\nswap 5S 5H")
    tidied = tidy(replay(deal, line).start, line)
    assert list(map(str, tidied)) == ["monster AS", "redraw 7D 9H", "swap 6S 6H", "swap 5S 5H"]


@pytest.mark.parametrize(
    ("deal", "verdict", "words"),
    [
        (deal_of("2C", "AC", "3C 4C"), "winnable", "at least 1 draw"),
        (deal_of("2C", "AC", "3C"), "unwinnable", "only card of the stock"),
        (deal_of("2C", "KD", "3H 4S"), "unwinnable", "no card in play can be eaten"),
        (deal_of("2C", "AD", "3D 4D"), "unwinnable", "no chain of matching cards"),
        (numbered_deal(1), "winnable", "at most 12 cards in play can be eaten, and the row has 13 cookies"),
        (numbered_deal(1, 25), "unwinnable", "Drawing the last card of the stock loses"),
        (numbered_deal(167746), "winnable", "a search of every choice"),
    ],
)
def test_the_reason_is_one_sentence_that_fits(deal, verdict, words):
    found = solve(deal)
    assert found.verdict == verdict
    assert words in found.reason
    assert found.reason.index(".") == len(found.reason) - 1


def test_running_out_of_time_proves_nothing():
    found = solve(HARD, seconds=1e-9)
    assert found.verdict in ("unknown", "winnable")
    assert (found.optimal, found.interrupted) == (False, False)
    assert "ran out of time" in found.reason


def test_running_out_of_memory_keeps_the_best_line():
    found = solve(HARD, memory=1, seconds=float("inf"))
    assert (found.verdict, found.optimal) == ("winnable", False)
    assert found.bound < found.draws
    assert "ran out of memory" in found.reason


def test_ctrl_c_returns_the_best_line_so_far(monkeypatch):
    find_par, finished = DrawsWorkspace.find_par, threading.Event()

    def press_once_there_is_a_line(space):
        while not finished.wait(0.001):
            if space.best_length:
                return signal.raise_signal(signal.SIGINT)

    def watched(space):
        threading.Thread(target=press_once_there_is_a_line, args=[space]).start()
        find_par(space)
        finished.set()

    monkeypatch.setattr(DrawsWorkspace, "find_par", watched)
    found = solve(HARD, seconds=float("inf"))
    assert (found.verdict, found.interrupted, found.optimal) == ("winnable", True, False)
    assert found.replay.verdict == "won"
    assert "interrupted" in found.reason


def test_a_line_that_the_interpreter_refuses_is_never_returned(monkeypatch):
    line_found = DrawsWorkspace.line_found
    monkeypatch.setattr(DrawsWorkspace, "line_found", lambda space: (Move("redraw"), *line_found(space)))
    with pytest.raises(InternalError, match="refuses"):
        solve(numbered_deal(1, 3))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"readings": {"new-monster": "hand-or-row"}}, "does not cover the reading new-monster=hand-or-row"),
        ({"goal": "swaps"}, "goal"),
        ({"readings": {"aces": "high"}}, "aces"),
        ({"seconds": 0}, "seconds"),
        ({"seconds": float("nan")}, "seconds"),
        ({"memory": 0}, "memory"),
        ({"memory": 10**15}, "memory"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        solve(numbered_deal(1), **options)


def test_naming_a_standard_reading_is_allowed():
    assert solve(numbered_deal(1, 1), readings={"ace": "low"}).optimal


def test_heavy_libraries_load_only_when_needed():
    script = """
import sys
from cardproof.models import numbered_deal
from cardproof.solvers import solve
assert not {"numpy", "llvmlite"} & set(sys.modules)
solve(numbered_deal(1, 1))
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
