"""Many random games, and their tally."""

from ..native.words import Words, kernel, offset, pointer
from .cycles import add_cycle
from .env import (
    CYCLE_WORDS,
    CYCLES,
    CYCLES_THIS_GAME,
    EVENT_COUNT,
    EVENT_WORDS,
    EVENTS,
    FUEL,
    GAMES,
    MOST_STALLS,
    STALL_COUNT,
    STALLS,
    TALLY,
    TIMES,
    TIMES_SEEN,
)
from .games import CUT_SHORT, must_stop, out_of_moves, play_game
from .parting import play_both


@kernel
def count_game(env: Words) -> None:
    for event in range(env[EVENT_COUNT]):
        words = offset(env, EVENTS + event * EVENT_WORDS)
        words[GAMES] += 1 if words[TIMES] != words[TIMES_SEEN] else 0
        words[TIMES_SEEN] = words[TIMES]


@kernel
def play_games(env: Words, spare: Words, first: int, count: int) -> int:
    """Returns how many were played before the fuel ran out."""
    tally = pointer(env[TALLY])
    for game in range(first, first + count):
        tally[CYCLES_THIS_GAME] = 0
        status = play_game(env, spare, game)
        if env[FUEL] < 0:
            return game - first
        count_game(env)
        if status != CUT_SHORT:
            # A cycle counts only in a game that went on to end: else it may be a trap.
            for index in range(tally[CYCLES_THIS_GAME]):
                cycle = offset(tally, CYCLES_THIS_GAME + 1 + index * CYCLE_WORDS)
                add_cycle(offset(tally, CYCLES), cycle[0], cycle[1], game)
        elif out_of_moves(env) and tally[STALL_COUNT] < MOST_STALLS:
            tally[STALLS + tally[STALL_COUNT]] = game
            tally[STALL_COUNT] += 1
    return count


@kernel
def compare_games(env: Words, other: Words, first: int, count: int) -> int:
    for game in range(first, first + count):
        play_both(env, other, game)
        if must_stop(env) or must_stop(other):
            return game - first
        count_game(env)
    return count
