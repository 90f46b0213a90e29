"""Many random games, and their tally. Each kernel returns how many it played before the fuel ran out."""

from ...codegen.interface import must_stop
from ...native.kernel import kernel
from ...native.loader import Kernels
from .cycles import add_cycle
from .divergence import play_both
from .playout import CUT_SHORT, LEAST_REVISITS, out_of_moves, play_game
from .records import MOST_STALLS, SAMPLES, Playout


@kernel
def count_game(env: Playout) -> None:
    for event in range(env.event_count):
        record = env.events[event]
        if record.times != record.times_before_this_game:
            if record.games < SAMPLES:
                env.samples[event * SAMPLES + record.games] = env.cursor
            record.games += 1
            record.times_before_this_game = record.times


@kernel
def play_games(env: Playout, first: int, count: int) -> int:
    tally = env.tally
    for game in range(first, first + count):
        env.cycles_this_game.count = 0
        status = play_game(env, game)
        if env.fuel < 0:
            return game - first
        count_game(env)
        if status != CUT_SHORT or env.monitor_at:
            # A cycle counts only in a game that went on to end. In any other it may be a trap. To a monitor,
            # that is all the same.
            for index in range(env.cycles_this_game.count):
                cycle = env.cycles_this_game.entries[index]
                add_cycle(tally.cycles, cycle.rules, cycle.fewest_steps, game)
        if (
            status == CUT_SHORT
            and out_of_moves(env)
            and env.revisits >= LEAST_REVISITS
            and tally.stall_count < MOST_STALLS
        ):
            tally.stalls[tally.stall_count] = game
            tally.stall_count += 1
    return count


@kernel
def compare_games(env: Playout, other: Playout, first: int, count: int) -> int:
    for game in range(first, first + count):
        play_both(env, other, game)
        if must_stop(env) or must_stop(other):
            return game - first
        count_game(env)
    return count


# Apart, since only an audit compares games.
PLAYING, COMPARING = Kernels(play_games), Kernels(compare_games)
