"""What holds for every command: errors, exit codes, terminals, pipes and signals."""

import inspect
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
import typer

from cardproof import solvers, verify
from cardproof.cli.app import app
from cardproof.models import InternalError

COMMANDS = [command.callback.__name__.replace("_", "-") for command in app.registered_commands]
ALL_DEALS = "1 to 8,589,934,591"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and terminals")


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        *[(f"deal {number}", ALL_DEALS) for number in ["0", "-1", "-15", "8589934592", "1.5", "1e3", "1,5", "9" * 200]],
        *[(f"solve 1 --size {size}", "1 to 25") for size in ["0", "26", "-1", "2.5", "many"]],
        *[(f"census {deals}", "8,589,934,591") for deals in ["9..3", "0..3", "-1..3", "5", "1..", "1-9", "1..x"]],
        ("solve absent.txt", "absent.txt: no such file"),
        ("solve .", "folder"),
        ("solve -", "standard input: this is empty"),
        ("solve - --size 5", "--size goes with a deal number"),
        ("replay - -", "only one"),
        ("replay 1 absent.txt", "absent.txt: no such file"),
        ("solve 1 --reading ace", "POINT=READING"),
        ("solve 1 --reading aces=low", "did you mean ace"),
        ("census 1..2 --reading ace=hihg", "did you mean high"),
        ("solve 1 --reading ace=low --reading ace=high", "twice"),
        ("solve 1 --reading new-monster=hand-or-row", "new-monster=hand-or-row"),
        ("solve 1 --goal fun", "draws"),
        ("solve 1 --seconds 0", "seconds"),
        ("solve 1 --seconds nan", "seconds"),
        ("solve 1 --memory 0", "memory"),
        ("census 1..2 --workers 0", "workers"),
        ("census 1..2 --steps 0", "steps"),
        ("solve", "DEAL"),
        ("solve 1 --jsno", "--json"),
        ("slove 1", "solve"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_exits_2_with_one_message(cardproof, arguments, phrase):
    refused = cardproof(*arguments.split(), "--json")
    assert (refused.code, refused.out, refused.err.count("\n")) == (2, "", 1)
    assert phrase in refused.err


def test_users_text_stays_text(cardproof):
    refused = cardproof("deal", "[red]\x1b[2J\n\udcff.txt")
    assert refused.err == "cardproof: error: [red]\\x1b[2J\\n\\udcff.txt: no such file\n"


@pytest.mark.parametrize("fault", [InternalError("a bad line"), EOFError("a bad line")])
def test_our_fault_exits_4_with_the_command(cardproof, monkeypatch, fault):
    def fail(*_, **__):
        raise fault

    monkeypatch.setattr(solvers, "solve", fail)
    failed = cardproof("solve", 7, "--reading", "ace = low")
    assert (failed.code, failed.out) == (4, "")
    assert "a bad line" in failed.err
    assert failed.err.endswith("  cardproof solve 7 --reading 'ace = low'\n")
    assert "Traceback" not in failed.err


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples(cardproof, command):
    shown = cardproof(*command.split(), "--help")
    assert shown.code == 0
    assert re.search(rf"Examples:\n +cardproof {command}", shown.out)


def test_commands_have_the_defaults_of_their_functions():
    commands, compared = typer.main.get_command(app).commands, 0
    for name, command in commands.items():
        function = getattr(solvers, name, None) or getattr(verify, name, None)
        for option in command.params:
            if function and option.name in ("seconds", "memory", "steps", "seed", "count", "goal", "require"):
                assert option.default == inspect.signature(function).parameters[option.name].default, name
                compared += 1
    assert compared > 20


def test_help_loads_nothing_heavy():
    script = "import sys; from cardproof.cli import main; main(['solve', '--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1].split()
    assert {"cardproof.models", "cardproof.solvers", "rich"}.intersection(loaded) == set()


def test_version(cardproof):
    shown = cardproof("--version")
    assert shown.code == 0
    assert re.fullmatch(r"cardproof \d+\.\d+\.\d+\n", shown.out)


def test_no_command_is_bad_usage(cardproof):
    shown = cardproof()
    assert shown.code == 2
    assert "For players:" in shown.out


@pytest.mark.parametrize(
    ("arguments", "code"), [("--help", 0), ("deal 1", 0), ("games", 0), ("replay 1 -", 1), ("deal 0", 2)]
)
def test_a_closed_pipe_changes_no_exit_code(arguments, code):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(["cardproof", *arguments.split()], input=b"monster AS", stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == code


@on_linux
def test_a_full_disk_is_no_success():
    with open("/dev/full", "w") as full:
        done = subprocess.run(["cardproof", "deal", "1"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "cardproof: error: can't write the output: No space left on device\n")


def in_terminal(*arguments, **environment):
    screen, terminal = os.openpty()
    with subprocess.Popen(
        ["cardproof", *arguments], stdin=subprocess.PIPE, stdout=terminal, env=os.environ | environment
    ) as process:
        os.close(terminal)
        process.stdin.write(b"monster AS")
        process.stdin.close()
        return read_until_closed(screen)


def read_until_closed(screen):
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    return shown.decode()


@on_linux
def test_a_terminal_gets_coloured_suits_that_fit():
    shown = in_terminal("replay", "1", "-", "--size", "25", PYTHONIOENCODING="utf-8")
    assert "\x1b[31m10♥\x1b[0m" in shown
    assert max(map(len, re.sub(r"\x1b\[[\d;]*m", "", shown).splitlines())) <= 80


@on_linux
def test_no_color_and_a_terminal_without_symbols():
    shown = in_terminal("replay", "1", "-", NO_COLOR="1", PYTHONIOENCODING="ascii")
    assert "\x1b" not in shown
    assert "Make AS the monster." in shown


@on_linux
def test_ctrl_c_ends_a_census_with_its_counts_so_far():
    screen, terminal = os.openpty()
    with subprocess.Popen(
        ["cardproof", "census", "1..8589934591", "--workers", "1", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        # A test run in the background would pass on its own deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            bar = b""
            while not re.search(rb"\b[1-9][\d,]* of 8,589,934,591 deals", bar):
                bar += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            read_until_closed(screen)
            counts = json.load(process.stdout)
            assert process.wait() == 130
        finally:
            process.kill()
    assert counts["interrupted"]
    assert counts["deals"] > 0
