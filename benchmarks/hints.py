"""Play numbered deals by hints alone, beside a greedy player."""

import argparse
from collections.abc import Iterator
from statistics import mean
from time import perf_counter

from measuring import Row, report

from cardproof.models import Move, Position, numbered_deal
from cardproof.solvers import census
from cardproof.solvers.cookie_monster.hints.players import by_hints, greedily, played_blind


def playing(count: int, size: int) -> Iterator[Row]:
    deals, times = {number: numbered_deal(number, size) for number in range(1, count + 1)}, []
    pars = {number: min(census(number, number, size=size, workers=1).par, default=None) for number in deals}
    played_blind(deals[1], by_hints)  # so that no timed hint compiles

    def timed(position: Position) -> Move | None:
        began = perf_counter()
        move = by_hints(position)
        times.append(perf_counter() - began)
        return move

    for name, player, least in ("by hints", timed, 0.95), ("greedily", greedily, 0):
        games = {number: played_blind(deal, player) for number, deal in deals.items()}
        won = {number: game for number, game in games.items() if game.verdict == "won" and len(game.steps) <= 100}
        over = mean(game.draws - pars[number] for number, game in won.items() if pars[number])
        lengths, share = [len(game.steps) for game in won.values()], len(won) / count
        measured = f"{share:.1%}, in {mean(lengths):.0f} steps on average and at most {max(lengths)}"
        yield Row(f"won {name}, within 100 steps", measured, share >= least, f"at least {least:.0%}" if least else "")
        yield Row("mean draws over par in those games", f"{over:.2f}")
    measured = f"{max(times):.2f} s; the mean is {mean(times) * 1000:.0f} ms"
    yield Row("slowest hint", measured, max(times) <= 2, "at most 2 s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="play deals 1 to this number")
    parser.add_argument("--size", type=int, default=13)
    options = parser.parse_args()
    report(playing(options.deals, options.size))
