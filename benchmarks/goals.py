"""Measure the search for the fewest moves, and what each reading does to par."""

import argparse
import sys
from statistics import mean
from time import perf_counter

from measuring import judge

from cardproof.models import load_game, numbered_deal
from cardproof.solvers import census, solve


def moves() -> list[bool]:
    found = [solve(numbered_deal(number), goal="moves", seconds=5) for number in range(1, 101)]
    won = [(solution.moves, solution.bound or 0) for solution in found if solution.moves]
    length, gap = mean(moves for moves, _ in won), mean(moves - bound for moves, bound in won)
    proven, draws = sum(solution.optimal for solution in found), mean(solution.draws or 0 for solution in found)
    figure = f"{len(won)} won, {length:.2f} moves, {gap:.2f} above the bound, {proven} proven, {draws:.1f} draws"
    holds = len(won) == len(found) and length <= 15 and proven >= 50
    return [judge("deals 1 to 100, 5 s each", figure, holds, "at most 15 moves, half proven")]


def readings() -> list[bool]:
    points = [point for point in load_game("cookie-monster-solitaire").open_points if point.name != "new-monster"]
    changes = [{point.name: reading.name} for point in points for reading in point.readings[1:]]
    return [under(changed) for changed in [{}, *changes, {"settle": "bite-first", "discard": "after-feeding"}]]


def under(changed: dict[str, str]) -> bool:
    started = perf_counter()
    counts = census(1, 1000, readings=changed, workers=1)
    average = sum(par * deals for par, deals in counts.par.items()) / sum(counts.par.values())
    figure = (
        f"{counts.winnable} won, par {dict(counts.par)}, mean {average:.2f}, {counts.unproven} unproven, "
        f"{perf_counter() - started:.1f} s"
    )
    name = ", ".join(map("=".join, changed.items())) or "standard"
    return judge(name, figure, counts.winnable == counts.deals, "deals 1 to 1,000 all won")


def main() -> int:
    parts = {"moves": moves, "readings": readings}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    results = [holds for name, measure in parts.items() if only in (None, name) for holds in measure()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
