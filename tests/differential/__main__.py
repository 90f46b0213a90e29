"""`python -m tests.differential`: compares many generated games, and exits 1 if any engine disagrees."""

import argparse
import faulthandler
import gc
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count, repeat
from multiprocessing import get_context

from .cases import case
from .comparison import compare

_GAMES_A_REPORT = 100
# A game takes under a second. One that takes so long is stuck, and ends the run with a traceback.
_SECONDS_STUCK = 600
_games_done = count(1)


def _start_worker():
    faulthandler.enable()
    # Generated code and Z3's terms are many small objects, and collecting them as they come takes a third of the time.
    gc.disable()


def _compare(number, thorough):
    faulthandler.dump_traceback_later(_SECONDS_STUCK, exit=True)
    began, outcome = time.process_time(), compare(number, thorough=thorough)
    gc.collect(0 if next(_games_done) % 50 else 2)
    return outcome, time.process_time() - began


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.differential", description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="how many games to compare")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--workers", type=int, default=1, help="how many processes to use")
    parser.add_argument("--thorough", action="store_true", help="put every game to every engine; they take turns")
    parser.add_argument("--stop", action="store_true", help="stop at the first disagreement")
    parser.add_argument("--show", type=int, metavar="N", help="print the rules file of game N, and compare nothing")
    options = parser.parse_args()
    if options.show is not None:
        shown = case(options.show)
        print(*(f"# {truth.executor.setup}" for truth in shown.truths), shown.source, sep="\n")
        return 0

    counts, failed, seconds = Counter(), 0, 0.0
    numbers = range(options.first, options.first + options.games)
    pool = ProcessPoolExecutor(options.workers, get_context("spawn"), _start_worker)
    try:
        for outcome, spent in pool.map(_compare, numbers, repeat(options.thorough)):
            counts, seconds = counts + outcome.counts, seconds + spent
            if outcome.disagreement:
                failed += 1
                print(f"game {outcome.number}: {outcome.disagreement}\n", flush=True)
                if options.stop:
                    break
            if counts["games"] % _GAMES_A_REPORT == 0:
                print(f"{counts['games']:,} of {len(numbers):,} games, {failed} disagree", file=sys.stderr)
    except BaseException:
        print(f"stopped at game {options.first + counts['games']}, or one soon after it", file=sys.stderr)
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    for what, times in sorted(counts.items()):
        print(f"{times:>12,}  {what}")
    print(f"{failed} of {counts['games']:,} games disagree; {seconds / max(counts['games'], 1):.2f} CPU-seconds a game")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
