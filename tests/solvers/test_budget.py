"""Budgets stop every engine and are named; and the clock decides nothing."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from ..rules_files import edited

START = """from cardproof.models.language import *
game = Game("vast", players=1, size=26)
hand = game.hand()
game.deal(game.size, to=hand)
ANY = hand.choose(0, 26)
@game.may()
def resign():
    game.lose()
"""
# No choice meets the requirement, and it would take years to try them all.
VAST = {
    "one subset": "@game.may(a=ANY)\ndef go(a):\n    require(a.size > 4, a.all(lambda card: card.rank == KING))",
    "subsets": "@game.may(a=ANY, b=ANY, c=ANY)\ndef go(a, b, c):\n    require(a.size + b.size + c.size == 99)",
    "a must": "@game.must(a=ANY, b=ANY)\ndef go(a, b):\n    require(a.size + b.size == 99)",
    "numbers": "N = Numbers(0, 10**6)\n@game.may(a=N, b=N)\ndef go(a, b):\n    require((a * a + b * b) % 4 == 3)",
}
COMMANDS = ["check", "audit", "simulate", "explore --deal 1", "solve 1 --game", "find --game"]


def vast(folder, kind):
    (path := folder / "vast.py").write_text(f"{START}{VAST[kind]}\n    game.win()\n")
    return path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "kind"),
    [*((command, "subsets") for command in COMMANDS), *(("check", kind) for kind in VAST if kind != "subsets")],
)
def test_seconds_stop_a_loop_that_would_never_end(cardproof, tmp_path, command, kind):
    assert cardproof(*command.split(), vast(tmp_path, kind), "--seconds", 0.3).code == 3


@pytest.mark.slow
def test_a_bot_is_stopped_in_such_a_loop(cardproof, tmp_path):
    assert cardproof("simulate", vast(tmp_path, "subsets"), "--bots", "greedy", "--seconds", 0.3).code == 3


def test_what_the_clock_cuts_short_is_said_claim_by_claim(cardproof, tmp_path):
    result = cardproof("check", vast(tmp_path, "subsets"), "--seconds", 0.2, "--engine", "random", "--json")
    found = {each["name"]: (each["verdict"], each["cut_short"]) for each in result.json["properties"]}
    assert (result.code, found["no-deadlock"], found["no-gap"]) == (3, ("unknown", ["seconds"]), ("proved", []))


def test_work_stops_such_a_loop_too(cardproof, tmp_path):
    result = cardproof("check", vast(tmp_path, "subsets"), "--work", 0.001, "--engine", "random", "--json")
    first = result.json["properties"][0]
    assert (first["cut_short"], first["scope"]) == (["work"], "work ran out after 0 of 200 random games")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
@pytest.mark.parametrize("command", ["check", "explore --deal 1", "solve 1 --game"])
def test_ctrl_c_stops_such_a_loop(cardproof, tmp_path, command):
    arguments = [*command.split(), str(vast(tmp_path, "subsets"))]
    cardproof(*arguments, "--seconds", 0.01)  # compiles it
    script = "import os, sys, threading; from cardproof.cli import main\n"
    script += "threading.Timer(3, os.kill, [os.getpid(), 2]).start(); sys.exit(main(sys.argv[1:]))"
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, timeout=120)
    assert done.returncode in (3, 130) and "Traceback" not in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("megabytes", [1, 16])
def test_z3_running_out_of_memory_is_named(megabytes):
    options = ["--reading=new-monster=hand-or-row", "--property=hand-equals-cookies", "--engine=smt"]
    command = [
        "cardproof",
        "check",
        "cookie-monster-solitaire",
        *options,
        f"--memory={megabytes}",
        "--work=0.02",
        "--json",
    ]
    (found,) = json.loads(subprocess.run(command, capture_output=True).stdout)["properties"]
    assert found["verdict"] == "unknown" and "memory" in found["cut_short"]
    assert "ran out in bounded search, which cleared" in found["scope"]


def output_of(command, *, starved):
    """If `starved`, the process gets a tenth of one core, and hashes strings in another way."""
    one_core = (lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])) if starved else None
    environment = {**os.environ, "PYTHONHASHSEED": str(int(starved))}
    with subprocess.Popen(command, preexec_fn=one_core, env=environment, stdout=subprocess.DEVNULL) as process:
        while starved and process.poll() is None:
            process.send_signal(signal.SIGSTOP)
            time.sleep(0.09)
            process.send_signal(signal.SIGCONT)
            time.sleep(0.01)
    with open(command[-1]) as written:
        return json.load(written)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it sets the process's cores")
@pytest.mark.parametrize("name", ["check", "audit"])
def test_a_tenth_of_a_core_gives_the_same_result(tmp_path, name):
    claims = """
@game.never()
def four_aces_played(): return (played.size == 4) & played.all(lambda card: card.rank == ACE)
@game.always()
def kings_limit_the_hand(): return hand.size <= 7
"""
    command = ["cardproof", name, edited(tmp_path, "shed", more=claims), "--work=0.1", "--out", tmp_path / "out.json"]
    usual = output_of(command, starved=False)
    assert "four-aces-played" in json.dumps(usual) and output_of(command, starved=True) == usual
