"""Random games from one deal, in search of a win in which no other player gets a free move."""

from ...codegen.env import BY_LUCK, NEVER, ONGOING, OVER
from ...codegen.interface import enabled_rules, must_stop, payoff, turn
from ...native.kernel import kernel
from ...native.loader import Kernels
from .playout import begin_game, choose_move, first_traits, make_move, out_of_moves
from .records import Playout


@kernel
def play_sweep(env: Playout, game: int, most_choices: int) -> int:
    """Returns how many choices the first player to move freely made, if they won by at most so many; else `NEVER`."""
    begin_game(env, game)
    status, seat, choices = ONGOING, -1, 0
    while status == ONGOING and not out_of_moves(env):
        options = enabled_rules(env, env.state)
        if options == 0 or must_stop(env):
            return NEVER
        seat = turn(env, env.state) if seat < 0 and env.at_rest else seat
        is_own = turn(env, env.state) == seat and not first_traits(env) & BY_LUCK
        choices += is_own
        if choices > most_choices or (env.at_rest and not is_own):
            return NEVER
        status = make_move(env, choose_move(env, options))
        env.tally.moves_made += 1
    return choices if status == OVER and seat >= 0 and payoff(env, env.state, seat) else NEVER


@kernel
def find_sweep(env: Playout, games: int, most_moves: int, most_choices: int) -> int:
    """Returns the game with the fewest choices, which `trace` then has; or -1."""
    best = -1
    for game in range(games):
        if env.tally.moves_made > most_moves or must_stop(env):
            break
        if (choices := play_sweep(env, game, most_choices)) != NEVER:
            best, most_choices = game, choices - 1
    if best >= 0:
        play_sweep(env, best, most_choices + 1)
    return best


KERNELS = Kernels(find_sweep)
