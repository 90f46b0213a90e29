"""Time random games of Hearts beside OpenSpiel's rollouts in C++."""

from random import choice
from time import process_time

import pyspiel
from measuring import Row, report

from cardproof.models import load_game
from cardproof.solvers.budget import Budget
from cardproof.solvers.simulation.playouts import Playouts
from cardproof.solvers.simulation.worker import Sampling

GAMES, ROUNDS = 30_000, 5


def ours() -> float:
    began = process_time()
    played = Playouts(Sampling(load_game("hearts").variant()), GAMES, Budget(workers=1))
    assert played.turns.total() == GAMES
    return GAMES / (process_time() - began)


def theirs() -> float:
    """With cards passed to the left. Its search cannot start at a move of chance, so it is spared the deal."""
    game, evaluator = pyspiel.load_game("hearts"), pyspiel.RandomRolloutEvaluator(GAMES // 2, 0)
    state = game.new_initial_state()
    state.apply_action(1)
    while state.is_chance_node():
        state.apply_action(choice(state.legal_actions()))
    # Python cannot call the evaluator itself. A search calls it once for each simulation.
    search = pyspiel.MCTSBot(game, evaluator, 2.0, 2, 1000, False, 0, False)
    began = process_time()
    search.step(state)
    return GAMES / (process_time() - began)


if __name__ == "__main__":
    mine, others = map(max, zip(*((ours(), theirs()) for _ in range(ROUNDS)), strict=True))
    figure = f"{mine:,.0f} games a second against {others:,.0f}: {mine / others:.1f} times as fast"
    report([Row("random Hearts, deal included", figure, mine >= others, "at least 1")])
