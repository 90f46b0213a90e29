"""How well ISMCTS plays, and how fast it is beside OpenSpiel's in C++."""

import argparse
from collections.abc import Iterator
from random import Random
from time import process_time

import pyspiel
from measuring import Row, report

from cardproof.models import load_game
from cardproof.solvers.bots.lineup import Lineup
from cardproof.solvers.bots.playouts import BotPlayouts
from cardproof.solvers.budget import Budget
from cardproof.solvers.simulation.worker import Sampling
from cardproof.verify import simulate

SIMULATIONS, ROUNDS = 1000, 3
LINEUP = Lineup(("ismcts", "random", "random", "random"), SIMULATIONS)


def ours(name: str, games: int) -> float:
    """The time of whole games, so it includes the redeals and the referee."""
    sampling = Sampling(load_game(name).variant({"pass": "none"} if name == "hearts" else {}))
    BotPlayouts(sampling, LINEUP, 1, Budget(workers=1))
    began = process_time()
    played = BotPlayouts(sampling, LINEUP, games, Budget(workers=1))
    return played.simulations / (process_time() - began)


def theirs(name: str, games: int) -> float:
    """The time of its searches alone, for the first seat wherever that has a choice."""
    game, random = pyspiel.load_game(name, {"pass_cards": False} if name == "hearts" else {}), Random(0)
    bot = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, SIMULATIONS)
    seconds, searches = 0.0, 0
    for _ in range(games):
        state = game.new_initial_state()
        if name == "hearts":
            state.apply_action(0)  # no cards are passed
        while not state.is_terminal():
            if state.current_player() == 0 and len(state.legal_actions()) > 1:
                began = process_time()
                action = bot.step(state)
                seconds, searches = seconds + process_time() - began, searches + 1
            else:
                action = random.choice(state.legal_actions())
            state.apply_action(action)
    return searches * SIMULATIONS / seconds


def speed() -> Iterator[Row]:
    for name, games in ("hearts", 10), ("euchre", 30):
        mine, others = map(max, zip(*((ours(name, games), theirs(name, games)) for _ in range(ROUNDS)), strict=True))
        figure = f"{mine:,.0f} against {others:,.0f}: {mine / others:.1f} times as many"
        yield Row(
            f"simulations a CPU second in {name.title()}, against OpenSpiel", figure, mine >= others, "at least 1"
        )


def strength(hands: int) -> Iterator[Row]:
    results = simulate("hearts", readings={"pass": "none"}, bots=LINEUP.bots, games=hands).results
    points = results.mean_scores[0]
    assert points and points.interval
    figure = f"{points.value:.2f} ± {points.interval[1] - points.value:.2f}"
    yield Row(
        f"points a hand of Hearts against random players, {hands:,} hands", figure, points.value <= 3.3, "at most 3.3"
    )
    yield Row("times that it found no redeal in those", str(results.restarts), not results.restarts, "0")


def alone() -> Iterator[Row]:
    for bot in "random", "ismcts":
        (wins,) = simulate("klondike", bots=bot, games=200, simulations=200, most_moves=1000).results.wins_by_seat
        yield Row(f"Klondike won by `{bot}`, which sees no hidden card", f"{wins.count} of {wins.of}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2000)
    report(speed(), strength(parser.parse_args().hands), alone())
