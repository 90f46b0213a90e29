"""Time the census against a baseline in the same run, and check its scaling, its memory and the start-up times."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from measuring import CARDPROOF, judge, run


def build_baseline(folder: str) -> Path:
    program = Path(folder, "baseline")
    run(os.environ.get("CC", "cc"), "-O2", "-march=native", Path(__file__).with_name("baseline.c"), "-o", program)
    return program


def start_up(folder: str, repeats: int) -> list[bool]:
    fresh = {"CARDPROOF_CACHE": folder}
    first = run(CARDPROOF, "solve", 1, environment=fresh)
    solve = min(run(CARDPROOF, "solve", 1, environment=fresh).seconds for _ in range(repeats))
    usage = min(run(CARDPROOF, "--help").seconds for _ in range(repeats))
    return [
        judge("first solve 1", f"{first.seconds:.1f} s", "compiling" in first.output.lower(), "says it is compiling"),
        judge("solve 1", f"{solve:.2f} s", solve <= 2, "at most 2 s"),
        judge("--help", f"{usage:.2f} s", usage <= 0.3, "at most 0.3 s"),
    ]


def throughput(baseline: Path, deals: int, repeats: int) -> list[bool]:
    run(CARDPROOF, "census", "1..1")  # so that no timed run compiles
    commands: dict[str, tuple[object, ...]] = {
        "baseline": (baseline, 1, deals, 13),
        "one core": (CARDPROOF, "census", f"1..{deals}", "--workers", 1, "--json"),
        "two cores": (CARDPROOF, "census", f"1..{deals}", "--workers", 2, "--json"),
        "a tenth": (CARDPROOF, "census", f"1..{deals // 10}", "--workers", 2, "--json"),
    }
    # In turns, so that a busy spell on the machine slows each of them alike.
    rounds = [{name: run(*command) for name, command in commands.items()} for _ in range(repeats)]
    best = {name: min((runs[name] for runs in rounds), key=lambda done: done.seconds) for name in commands}
    for name in ("baseline", "one core", "two cores"):
        done = best[name]
        times = f"{done.seconds:.2f} s ({done.cpu_seconds:.2f} s of CPU), {done.seconds / deals * 1e6:.2f} us a deal"
        print(f"     {name}: {times}; {done.output.strip()}")

    lead = best["baseline"].seconds / best["one core"].seconds
    scaling = best["one core"].seconds / best["two cores"].seconds
    few, many = best["a tenth"].megabytes, best["two cores"].megabytes
    return [
        judge("one core against the baseline", f"{lead:.2f} times as fast", lead >= 1, "at least 1"),
        judge("two cores against one", f"{scaling:.2f} times as fast", scaling >= 1.7, "at least 1.7"),
        judge(
            "peak memory, a tenth of the deals and all",
            f"{few:.0f} MB and {many:.0f} MB",
            many <= 1.05 * few and many < 500,
            "within 5%, and under 500 MB",
        ),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000_000, help="time deals 1 to this number, at size 13")
    parser.add_argument("--repeats", type=int, default=3, help="take the best of so many runs")
    parser.add_argument("--baseline", type=Path, help="a program run as PROGRAM FIRST LAST SIZE (default: baseline.c)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        baseline = options.baseline.absolute() if options.baseline else build_baseline(folder)
        results = start_up(folder, options.repeats) + throughput(baseline, options.deals, options.repeats)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
