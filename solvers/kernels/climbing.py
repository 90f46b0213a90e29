"""Hill climbing over plays: change a play a little, and keep the change unless it ends up further from the goal."""

from ..native.words import Words, count, invoke, kernel, offset, pointer
from .env import (
    A_CARD,
    A_SUBSET,
    APPROACH,
    ARG_KINDS,
    ARG_WORDS,
    ARGS,
    BLOCKED,
    BY_LUCK,
    DECK,
    DECK_CARDS,
    ENABLED,
    EVENT_WORDS,
    EVENTS,
    GOAL,
    NEAREST,
    NEVER,
    ONGOING,
    ONLY_DRAWS,
    OPTIONS,
    PARENT,
    PARENT_LENGTH,
    PERMITS,
    RNG,
    SHUNNED,
    STATE,
    STATE_WORDS,
    STEPS,
    TIMES,
    TRACE,
    TRACE_LENGTH,
    TRACE_ROOM,
    TRAITS,
    UNDEALT,
)
from .games import IDLE_PASSES, begin_game, below, choose_move, copy_words, make_move, must_stop, note

# A climb is given up after so many moves with no gain, or so many plays that never get as far as it looks.
PATIENCE, MOST_MISSES = 100_000, 100
# A climb looks at plays of up to 2 ** SCALES moves.
SCALES = 8
ENTRY_WORDS = 1 + ARG_WORDS


@kernel
def swapped(env: Words, rule: int, index: int, value: int, one: int, other: int) -> int:
    """An argument of a rule, with two cards taking each other's part."""
    if env[ARG_KINDS + rule] >> 2 * index & A_CARD:
        return other if value == one else one if value == other else value
    if env[ARG_KINDS + rule] >> 2 * index & A_SUBSET and (value >> one ^ value >> other) & 1:
        return value ^ 1 << one ^ 1 << other
    return value


@kernel
def next_move(env: Words, options: int, one: int, other: int, changed: int) -> int:
    """The parent's next move with two cards swapped. If that is illegal, or is the `changed` one, a random move."""
    at = env[TRACE_LENGTH]
    if at < env[PARENT_LENGTH] and at != changed:
        entry = offset(pointer(env[PARENT]), at * ENTRY_WORDS)
        for index in range(ARG_WORDS):
            env[ARGS + index] = swapped(env, entry[0], index, entry[1 + index], one, other)
        rule = invoke(env[PERMITS], env, pointer(env[STATE]), entry[0])
        if rule >= 0:
            return rule
    return choose_move(env, options)


@kernel
def play_mutant(env: Words, first: int, last: int) -> int:
    """Plays a mutant of the parent. Returns its least distance from the goal, from move `first` to move `last`."""
    one, other, changed = 0, 0, -1
    if below(env, 4):
        one = env[DECK_CARDS + below(env, count(env[DECK]))]
        other = env[DECK_CARDS + below(env, count(env[DECK]))]
    else:
        changed = env[PARENT_LENGTH] - 1 - below(env, 1 + below(env, 1 + env[PARENT_LENGTH]))
    state, status, score, idle = pointer(env[STATE]), ONGOING, NEVER, 0
    copy_words(pointer(env[UNDEALT]), state, env[STATE_WORDS])
    env[STEPS] = env[TRACE_LENGTH] = 0
    env[NEAREST] = NEVER
    while True:
        options = invoke(env[OPTIONS], env, state, 0) if status == ONGOING else 0
        if must_stop(env):
            return NEVER
        if status == ONGOING and (options == 0 or idle > IDLE_PASSES):
            note(env, BLOCKED)
            options = 0
        traits = env[TRAITS + env[ENABLED]] if options else 0
        if env[STEPS] >= first and env[GOAL] != BLOCKED:
            score = min(score, env[NEAREST])
            if env[STEPS] >= last and not traits & ONLY_DRAWS:
                return score
        elif env[STEPS] >= first and options and not traits & BY_LUCK:
            # Each pass in a row is a step nearer to a deadlock.
            if env[NEAREST]:
                return (IDLE_PASSES + 1 - idle) * APPROACH + env[NEAREST]
            idle += 1
        if options == 0 or env[TRACE_LENGTH] == env[TRACE_ROOM]:
            return score
        env[NEAREST] = NEVER
        status = make_move(env, next_move(env, options, one, other, changed))


@kernel
def climb(env: Words, number: int) -> int:
    """One climb from a random play. Returns the moves made. If the goal's event was noted, `TRACE` has the play."""
    begin_game(env, number)
    env[SHUNNED], env[PARENT_LENGTH] = env[RNG], 0
    # The nearest moment of a whole play is often a dead end, so half the climbs look at one moment alone.
    last = 1 << below(env, 1 + below(env, SCALES) + below(env, 2))
    last += below(env, last)
    first = last if env[GOAL] == BLOCKED or below(env, 2) else 1
    last = last if first == last else 2 * last
    times = offset(env, EVENTS + env[GOAL] * EVENT_WORDS + TIMES)
    times[0] = 0
    best, moves, last_gain, misses = NEVER, 0, 0, 0
    while moves - last_gain < PATIENCE and misses < MOST_MISSES:
        score = play_mutant(env, first, last)
        moves += env[TRACE_LENGTH]
        if times[0] or must_stop(env):
            break
        last_gain = moves if score < best else last_gain
        misses += 1 if best == NEVER else 0
        if score <= best:
            best, env[PARENT_LENGTH] = score, env[TRACE_LENGTH]
            env[PARENT], env[TRACE] = env[TRACE], env[PARENT]
    return moves
