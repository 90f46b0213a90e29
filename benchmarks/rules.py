"""Time proofs, checks and audits of the shipped games."""

import json
import tempfile
from collections.abc import Iterator
from time import perf_counter

from measuring import CARDPROOF, Row, report, run

from cardproof.models.catalog import FIRST_GAMES
from cardproof.verify import check


def proofs() -> Iterator[Row]:
    setups = [("cookie-monster-solitaire", 1, 13)]
    setups += [("cookie-monster", players, size) for size in (4, 5) for players in range(2, 11 - size)]
    slowest, proved = 0.0, True
    for game, players, size in setups:
        began, claims = perf_counter(), ["hand-equals-cookies", "cards-conserved"]
        result = check(game, players=players, size=size, properties=claims, engine="smt", require="proved", cache=False)
        slowest, proved = max(slowest, perf_counter() - began), proved and result.verdict == "holds"
    name = f"proving hand-equals-cookies and cards-conserved, slowest of {len(setups)} set-ups"
    yield Row(name, f"{slowest:.1f} s", proved, "proved")


def checks() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        first, afresh, again = (
            run(CARDPROOF, "check", "junkie", *options, environment={"CARDPROOF_CACHE": cache}).cpu_seconds
            for options in ([], ["--no-cache"], [])
        )
    yield Row(
        "`check junkie`: the first time, and with `--no-cache` once compiled", f"{first:.0f} s and {afresh:.0f} s"
    )
    yield Row("`check junkie` again", f"{again:.1f} s", again <= 3, "at most 3 s")


def audits() -> Iterator[Row]:
    def seconds_for(name: str, cache: str) -> float:
        only_code = {"CARDPROOF_CACHE": cache, "CARDPROOF_NO_CACHE": "1"}
        done = run(CARDPROOF, "audit", name, "--json", environment=only_code, highest_code=1)
        return done.seconds if json.loads(done.output.splitlines()[-1])["complete"] else float("inf")

    with tempfile.TemporaryDirectory() as cache:
        first = {name: seconds_for(name, cache) for name in FIRST_GAMES}
        again = seconds_for("--all", cache)
    for name, seconds in first.items():
        yield Row(f"the first audit of {name}", f"{seconds:.0f} s", seconds <= 60, "at most 60 s")
    yield Row("`audit --all`, once compiled", f"{again:.0f} s", again <= 600, "at most 600 s")


if __name__ == "__main__":
    report(proofs(), checks(), audits())
