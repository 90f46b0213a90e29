"""Time the census against a baseline in the same run, and check its scaling, its memory and the start-up times."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import CARDPROOF, Row, compiled, fastest, report, run


def start_up(folder: str, repeats: int) -> Iterator[Row]:
    fresh = {"CARDPROOF_CACHE": folder}
    first = run(CARDPROOF, "solve", 1, environment=fresh)
    solve = fastest(run(CARDPROOF, "solve", 1, environment=fresh) for _ in range(repeats)).seconds
    usage = fastest(run(CARDPROOF, "--help") for _ in range(repeats)).seconds
    told = "compiling" in first.output.lower()
    yield Row("`cardproof solve 1`", f"{solve:.2f} s", solve <= 2, "at most 2 s")
    quick = first.seconds <= 5 * solve
    yield Row("the same on a first run", f"{first.seconds:.1f} s", told and quick, "at most 5 times that, and says why")
    yield Row("`cardproof --help`", f"{usage:.2f} s", usage <= 0.3, "at most 0.3 s")


def throughput(baseline: Path, deals: int, repeats: int) -> Iterator[Row]:
    for goal in "par", "win":
        run(CARDPROOF, "census", "1..1", "--goal", goal)  # so that no timed run compiles
    commands: dict[str, tuple[object, ...]] = {
        "baseline": (baseline, 1, deals, 13),
        "one core": (CARDPROOF, "census", f"1..{deals}", "--workers", 1, "--json"),
        "wins": (CARDPROOF, "census", f"1..{deals}", "--goal", "win", "--workers", 1, "--json"),
        "two cores": (CARDPROOF, "census", f"1..{deals}", "--workers", 2, "--json"),
        "one deal": (CARDPROOF, "census", "1..1", "--workers", 1, "--json"),
        "a tenth": (CARDPROOF, "census", f"1..{deals // 10}", "--workers", 2, "--json"),
    }
    # In turns, so that a busy spell on the machine slows each of them alike.
    rounds = [{name: run(*command) for name, command in commands.items()} for _ in range(repeats)]
    best = {name: fastest(runs[name] for runs in rounds) for name in commands}
    theirs, one, two = (best[name].seconds for name in ("baseline", "one core", "two cores"))
    few, many = best["a tenth"].megabytes, best["two cores"].megabytes
    yield Row("census on one core, with every line checked", f"{one / deals * 1e6:.1f} µs a deal")
    yield Row("that, against the baseline", f"{theirs / one:.1f} times as fast", one <= theirs, "at least 1")
    wins, start = best["wins"].seconds, best["one deal"].seconds
    ratios = f"{(one - start) / (wins - start):.1f} times as fast, and {one / wins:.1f} with the start-up"
    yield Row("`--goal win` against par, on one core", ratios, wins < one, "more than 1")
    scaling = f"{one / two:.2f} times as fast: {two:.1f} s against {one:.1f} s"
    yield Row("two cores against one", scaling, one >= 1.7 * two, "at least 1.7")
    yield Row(
        "peak memory with two workers, for a tenth of the deals and for all",
        f"{few:.0f} MB and {many:.0f} MB",
        many <= 1.05 * few and many < 500,
        "within 5%, and under 500 MB",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000_000, help="time deals 1 to this number, at size 13")
    parser.add_argument("--repeats", type=int, default=3, help="take the best of so many runs")
    parser.add_argument("--baseline", type=Path, help="a program run as PROGRAM FIRST LAST SIZE (default: baseline.c)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        baseline = options.baseline.absolute() if options.baseline else compiled("baseline.c", folder)
        report(throughput(baseline, options.deals, options.repeats), start_up(folder, options.repeats))
