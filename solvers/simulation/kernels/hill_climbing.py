"""Hill climbing over plays: change a play a little, and keep the change unless it ends up further from the goal."""

from ....models.ir.rules import MOST_ARGUMENTS
from ...codegen.env import A_CARD, A_SUBSET, APPROACH, BLOCKED, BY_LUCK, NEVER, ONGOING, ONLY_DRAWS
from ...codegen.interface import copy_state, enabled_rules, legal_rule, must_stop, note
from ...native.kernel import kernel
from ...native.loader import Kernels
from ...native.structs import Words
from .playout import IDLE_PASSES, begin_game, below, choose_move, first_traits, make_move
from .records import Playout

# A climb is given up after so many moves with no gain, or so many plays that never get as far as it looks.
PATIENCE, MOST_MISSES = 100_000, 100
# A climb looks at plays of up to 2 ** SCALES moves.
SCALES = 8


@kernel
def swap_cards(args: Words, index: int, kind: int, one: int, other: int) -> None:
    """In one argument, two cards take each other's part."""
    if kind == A_CARD:
        args[index] = other if args[index] == one else one if args[index] == other else args[index]
    first, second = index + MOST_ARGUMENTS * (one >> 6), index + MOST_ARGUMENTS * (other >> 6)
    if kind == A_SUBSET and (args[first] >> (one & 63) ^ args[second] >> (other & 63)) & 1:
        args[first] ^= 1 << (one & 63)
        args[second] ^= 1 << (other & 63)


@kernel
def next_move(env: Playout, options: int, one: int, other: int, changed: int) -> int:
    """The parent's next move with two cards swapped. If that is illegal, or is the `changed` one, a random move."""
    if env.trace_length < env.parent_length and env.trace_length != changed:
        action = env.parent[env.trace_length]
        env.action.args = action.args
        for index in range(MOST_ARGUMENTS):
            swap_cards(env.action.args, index, env.rules[action.rule].arg_kinds[index], one, other)
        if (rule := legal_rule(env, env.state, action.rule)) >= 0:
            return rule
    return choose_move(env, options)


@kernel
def play_mutant(env: Playout, first: int, last: int) -> int:
    """Plays a mutant of the parent. Returns its least distance from the goal, from move `first` to move `last`."""
    one, other, changed = 0, 0, -1
    if below(env, 4):
        one = env.deck_cards[below(env, env.card_count)]
        other = env.deck_cards[below(env, env.card_count)]
    else:
        changed = env.parent_length - 1 - below(env, 1 + below(env, 1 + env.parent_length))
    status, score, idle = ONGOING, NEVER, 0
    copy_state(env, env.undealt, env.state)
    env.steps, env.trace_length, env.nearest = 0, 0, NEVER
    while True:
        options = enabled_rules(env, env.state) if status == ONGOING else 0
        if must_stop(env):
            return NEVER
        if status == ONGOING and (options == 0 or idle > IDLE_PASSES):
            note(env, BLOCKED)
            options = 0
        traits = first_traits(env) if options else 0
        if env.steps >= first and env.goal != BLOCKED:
            score = min(score, env.nearest)
            if env.steps >= last and not traits & ONLY_DRAWS:
                return score
        elif env.steps >= first and options and not traits & BY_LUCK:
            # Each pass in a row is a step nearer to a deadlock.
            if env.nearest:
                return (IDLE_PASSES + 1 - idle) * APPROACH + env.nearest
            idle += 1
        if options == 0 or env.trace_length == env.trace_room:
            return score
        env.nearest = NEVER
        status = make_move(env, next_move(env, options, one, other, changed))


@kernel
def climb_once(env: Playout, number: int) -> int:
    """One climb from a random play. Returns the moves made. If the goal's event was noted, `trace` has the play."""
    begin_game(env, number)
    env.shunned, env.parent_length = env.random_state, 0
    # The nearest moment of a whole play is often a dead end, so half the climbs look at one moment alone.
    last = 1 << below(env, 1 + below(env, SCALES) + below(env, 2))
    last += below(env, last)
    first = last if env.goal == BLOCKED or below(env, 2) else 1
    last = last if first == last else 2 * last
    env.events[env.goal].times = 0
    best, moves, last_gain, misses = NEVER, 0, 0, 0
    while moves - last_gain < PATIENCE and misses < MOST_MISSES:
        score = play_mutant(env, first, last)
        moves += env.trace_length
        if env.events[env.goal].times or must_stop(env):
            break
        last_gain = moves if score < best else last_gain
        misses += best == NEVER
        if score <= best:
            best, env.parent_length = score, env.trace_length
            env.parent, env.trace = env.trace, env.parent
    return moves


KERNELS = Kernels(climb_once)
