"""Play numbered deals by hints alone, beside a greedy player."""

import argparse
import sys
from statistics import mean
from time import perf_counter

from measuring import judge

from cardproof.models import numbered_deal
from cardproof.solvers import census
from cardproof.solvers.hints.players import by_hints, greedily, played_blind


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="play deals 1 to this number")
    parser.add_argument("--size", type=int, default=13)
    options, times = parser.parse_args(), []
    deals = {number: numbered_deal(number, options.size) for number in range(1, options.deals + 1)}
    pars = {number: min(census(number, number, size=options.size, workers=1).par, default=None) for number in deals}
    played_blind(deals[1], by_hints)  # so that no timed hint compiles

    def timed(position):
        began = perf_counter()
        move = by_hints(position)
        times.append(perf_counter() - began)
        return move

    shares = {}
    for name, player in ("hints", timed), ("greedy", greedily):
        games = {number: played_blind(deal, player) for number, deal in deals.items()}
        won = {number: game for number, game in games.items() if game.verdict == "won" and len(game.steps) <= 100}
        over = mean(game.draws - pars[number] for number, game in won.items() if pars[number])
        lengths, shares[name] = [len(game.steps) for game in won.values()], len(won) / len(deals)
        print(
            f"     {name}: {shares[name]:.1%} won, {over:.2f} draws over par, "
            f"{mean(lengths):.1f} steps, at most {max(lengths)}"
        )
    results = [
        judge("won within 100 hints", f"{shares['hints']:.1%}", shares["hints"] >= 0.95, "at least 95%"),
        judge("slowest hint", f"{max(times):.2f} s; mean {mean(times) * 1000:.1f} ms", max(times) <= 2, "at most 2 s"),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
