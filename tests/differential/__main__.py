"""`python -m tests.differential`: compares many generated games, and exits 1 if any engine disagrees."""

import argparse
import os
import sys
from collections import Counter
from itertools import islice

from .cases import FIRST_SOLITAIRE, case
from .workers import outcomes

_GAMES_A_REPORT = 100
_MOST_TRIES_A_GAME = 50
_PARTS = (
    "induction",
    "invariants",
    "bounded_search",
    "terms",
    "grounding",
    "check",
    "forced_wins",
    "rule_order",
    "liveness",
    "conform",
    "mutants",
)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.differential", description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="how many games to compare")
    parser.add_argument("--first", type=int, default=0, help=f"the first game; solitaires start at {FIRST_SOLITAIRE}")
    parser.add_argument("--workers", type=int, default=1, help="how many processes to use")
    parser.add_argument("--thorough", action="store_true", help="put every game to every engine; they take turns")
    parser.add_argument(
        "--only", action="append", choices=_PARTS, help="put every game to the interpreter and this part"
    )
    parser.add_argument("--using", metavar="TEXT", help="compare only games whose rules files have this text")
    parser.add_argument("--stop", action="store_true", help="stop at the first disagreement")
    parser.add_argument("--show", type=int, metavar="N", help="print the rules file of game N, and compare nothing")
    options = parser.parse_args()
    if min(options.games, options.workers) < 1:
        parser.error("--games and --workers must be at least 1")
    if options.show is not None:
        shown = case(options.show)
        print(*(f"# {truth.executor.setup}" for truth in shown.truths), shown.source, sep="\n")
        return 0

    counts, failed, numbers = Counter(), 0, range(options.first, options.first + options.games)
    if options.using:
        tried = range(options.first, options.first + _MOST_TRIES_A_GAME * options.games)
        numbers = list(islice((number for number in tried if options.using in case(number).source), options.games))
        if len(numbers) < options.games:
            parser.error(f"only {len(numbers)} of {len(tried)} games have {options.using!r}")
    for outcome in outcomes(numbers, options.workers, thorough=options.thorough, only=options.only or ()):
        counts += outcome.counts
        if outcome.disagreement:
            failed += 1
            print(f"game {outcome.number}: {outcome.disagreement}\n", flush=True)
            if options.stop:
                break
        if options.thorough or counts["games"] % _GAMES_A_REPORT == 0:
            print(f"{counts['games']:,} of {len(numbers):,} games, {failed} disagree", file=sys.stderr)
    for what, times in sorted(counts.items()):
        print(f"{times:>12,}  {what}")
    seconds = sum(os.times()[:4]) / counts["games"]
    print(f"{failed} of {counts['games']:,} games disagree; {seconds:.2f} CPU-seconds a game")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
