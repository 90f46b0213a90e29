"""Measure how much the solver proves within its default budgets, and how short its lines are."""

import argparse
import sys
from statistics import mean
from time import perf_counter

from measuring import judge

from cardproof.models import numbered_deal
from cardproof.solvers import census, solve

DEALS = 200


def standard() -> list[bool]:
    counts = census(1, 100_000)
    proven = sum(counts.par.values())
    won = proven + counts.unproven
    figure = f"{won:,} won, {proven:,} at proven par {dict(counts.par)}"
    return [judge("deals 1 to 100,000", figure, won == counts.deals and proven >= 0.995 * won, "all won, 99.5% proven")]


def lines() -> list[bool]:
    moves = mean(solve(numbered_deal(number)).moves or 0 for number in range(1, DEALS + 1))
    return [judge(f"lines of deals 1 to {DEALS}", f"{moves:.2f} moves on average", moves <= 24, "at most 24")]


def short_rows() -> list[bool]:
    return [short_row(size) for size in range(1, 13)]


def short_row(size: int) -> bool:
    solutions, seconds = {}, []
    for number in range(1, DEALS + 1):
        started = perf_counter()
        solutions[number] = solve(numbered_deal(number, size))
        seconds.append(perf_counter() - started)
    decided = sum(solution.verdict != "unknown" for solution in solutions.values())
    left = [number for number, found in solutions.items() if not found.optimal and found.verdict != "unwinnable"]
    highest = max(solution.draws or 0 for solution in solutions.values() if solution.optimal)
    figure = (
        f"{decided} decided, {DEALS - len(left)} proven{f' (not {left})' if left else ''}, par up to {highest}, "
        f"mean {mean(seconds):.2f} s, slowest {max(seconds):.1f} s"
    )
    holds = decided >= 0.99 * DEALS and (size > 3 or not left)
    return judge(f"size {size}", figure, holds, "all proven" if size <= 3 else "99% decided")


def main() -> int:
    parts = {"standard": standard, "lines": lines, "short-rows": short_rows}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    results = [holds for name, measure in parts.items() if only in (None, name) for holds in measure()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
