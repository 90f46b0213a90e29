"""Time proofs and audits of the shipped games, and measure the memory of `conform`."""

import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter

from measuring import CARDPROOF, judge, run

from cardproof.models import games
from cardproof.verify import audit, check

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "plain_cookie_monster.py"


def proofs() -> bool:
    setups = [("cookie-monster-solitaire", 1, 13)]
    setups += [("cookie-monster", players, size) for size in (4, 5) for players in range(2, 11 - size)]
    slowest, proved = 0.0, True
    for game, players, size in setups:
        began, claims = perf_counter(), ["hand-equals-cookies", "cards-conserved"]
        result = check(game, players=players, size=size, properties=claims, engine="smt", require="proved")
        slowest, proved = max(slowest, perf_counter() - began), proved and result.verdict == "holds"
    name = f"proving hand-equals-cookies and cards-conserved, slowest of {len(setups)} set-ups"
    return judge(name, f"{slowest:.1f} s", proved, "proved")


def audits() -> list[bool]:
    """With whatever compiling the cache does not spare them."""
    seconds = {}
    for game in games():
        began = perf_counter()
        complete = audit(game).complete
        seconds[game.name] = perf_counter() - began if complete else float("inf")
    each = ", ".join(f"{name} {taken:.0f} s" for name, taken in seconds.items())
    return [
        judge("the audit of each game", each, max(seconds.values()) <= 60, "at most 60 s"),
        judge("of all", f"{sum(seconds.values()):.0f} s", sum(seconds.values()) <= 600, "at most 600 s"),
    ]


def conforming() -> bool:
    lines, runs = run(sys.executable, EXAMPLE, 20).output.splitlines(keepends=True), []
    with tempfile.TemporaryDirectory() as folder:
        for length in 10_000, 1_010_000:
            with Path(folder, "log").open("w") as log:
                log.writelines(islice(cycle(lines), length))
            runs.append(run(CARDPROOF, "conform", "cookie-monster-solitaire", log.name))
    few, many = runs
    figure = f"{few.megabytes:.0f} MB and {many.megabytes:.0f} MB; the longer takes {many.seconds:.0f} s"
    return judge(
        "conform, ten thousand steps and a million", figure, many.megabytes <= 1.1 * few.megabytes, "within 10%"
    )


if __name__ == "__main__":
    # First, since a child process starts with its parent's peak memory.
    sys.exit(0 if all([conforming(), proofs(), *audits()]) else 1)
