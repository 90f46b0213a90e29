"""One random game, played with a game's generated functions."""

from ..native.words import Words, invoke, kernel, offset, peek, pointer, scramble
from .cycles import watch_for_cycle
from .env import (
    ARG_WORDS,
    ARGS,
    BLOCKED,
    BY_LUCK,
    CURSOR,
    CUT_AT,
    DISTANCE,
    DRAWN_SHIFT,
    ENABLED,
    EVENT_WORDS,
    EVENTS,
    FEWEST_STEPS,
    FIRE,
    FREE,
    FUEL,
    GREEDY,
    HUNTING,
    MOST_MOVES,
    MOST_TURNS,
    MOVES_MADE,
    ONGOING,
    ONLY_DRAWS,
    OPTIONS,
    OVER,
    PASSING,
    PLAYERS,
    RANK_WEIGHTS,
    REFUTED,
    RNG,
    RULE_COUNT,
    RULE_WEIGHTS,
    SAMPLE,
    SEED,
    SHUT_OUT,
    STALLED,
    STATE,
    STATE_WORDS,
    STEPS,
    STOP,
    STYLE,
    TALLY,
    TIMES,
    TRACE,
    TRACE_LENGTH,
    TRACE_ROOM,
    TRAITS,
    TURN_AT,
    TURNS,
    UNDEALT,
    WATCH_CYCLES,
    WEIGHTED,
    WHERE,
    WINS,
    WON_AT,
)

# So many passes in a row, with nothing else to do, are taken for a deadlock; the interpreter then checks it.
IDLE_PASSES = 40
GREEDY_TRIES = 24
CUT_SHORT = -1


@kernel
def below(env: Words, limit: int) -> int:
    env[RNG] = scramble(env[RNG])
    return (scramble(env[RNG] ^ limit) >> 31) * limit >> 32


@kernel
def byte_at(state: Words, at: int) -> int:
    return state[at >> 3] >> 8 * (at & 7) & 255


@kernel
def copy_words(source: Words, target: Words, count: int) -> None:
    for index in range(count):
        target[index] = source[index]


@kernel
def note(env: Words, event: int) -> None:
    words = offset(env, EVENTS + event * EVENT_WORDS)
    words[TIMES] += 1
    if env[STEPS] < words[FEWEST_STEPS]:
        words[FEWEST_STEPS] = env[STEPS]
        words[WHERE] = env[CURSOR]


@kernel
def must_stop(env: Words) -> bool:
    """If so, what generated code last returned means nothing, and the game is given up."""
    env[FUEL] |= peek(env, STOP)
    return env[FUEL] < 0


@kernel
def begin_game(env: Words, game: int) -> None:
    """A game depends on the seed and its own number alone, so that any can be played again."""
    env[RNG] = scramble(scramble(env[SEED]) ^ game)
    env[CURSOR] = game
    env[STEPS] = env[TRACE_LENGTH] = env[REFUTED] = 0
    copy_words(pointer(env[UNDEALT]), pointer(env[STATE]), env[STATE_WORDS])
    if env[STYLE] == HUNTING:
        env[WEIGHTED] = 1
        # In half the games the ranks' weights are shared among rules, which steers the deal and the play alike.
        shared = below(env, 2)
        for rule in range(env[RULE_COUNT]):
            env[RULE_WEIGHTS + rule] = 1 << below(env, 9)
            for rank in range(13):
                weight = env[RANK_WEIGHTS + rank] if shared and rule else 1 << below(env, 13)
                env[RANK_WEIGHTS + 13 * rule + rank] = weight


@kernel
def stop_steering(env: Words) -> None:
    """Weights can keep a game from ending for no fault of its rules, so the later part of a long one is played fair."""
    env[WEIGHTED] = 0
    for rule in range(env[RULE_COUNT]):
        env[RULE_WEIGHTS + rule] = 1


@kernel
def choose_move(env: Words, options: int) -> int:
    """Picks a rule first and then its arguments, so that a rule with many does not crowd out the rest."""
    index = 0
    if options > 1:
        total = 0
        for option in range(options):
            total += env[RULE_WEIGHTS + env[ENABLED + option]]
        left = below(env, total) - env[RULE_WEIGHTS + env[ENABLED]]
        while left >= 0:
            index += 1
            left -= env[RULE_WEIGHTS + env[ENABLED + index]]
    rule = env[ENABLED + index]
    invoke(env[SAMPLE], env, pointer(env[STATE]), rule)
    return rule


@kernel
def choose_greedily(env: Words, spare: Words, options: int) -> int:
    """The best of some random moves, by the mover's distance from winning. A move that draws is tried blind."""
    state, trial = pointer(env[STATE]), pointer(spare[STATE])
    mover, best_rule, best = byte_at(state, env[TURN_AT]), -1, 0
    kept = offset(spare, ENABLED)
    for _ in range(GREEDY_TRIES):
        rule = choose_move(env, options)
        if must_stop(env):
            return rule
        spare[FUEL] = env[FUEL]
        copy_words(state, trial, env[STATE_WORDS])
        copy_words(offset(env, ARGS), offset(spare, ARGS), ARG_WORDS)
        if invoke(env[FIRE], spare, trial, rule) == ONGOING:
            distance = invoke(env[DISTANCE], spare, trial, mover)
        else:
            distance = -1 << 40 if byte_at(trial, env[WON_AT] + mover) else 1 << 40
        env[FUEL] = spare[FUEL]
        if best_rule < 0 or distance < best:
            best_rule, best = rule, distance
            copy_words(offset(env, ARGS), kept, ARG_WORDS)
    # The card that a trial drew must not be the one that is really drawn.
    drawn = (env[TRAITS + best_rule] >> DRAWN_SHIFT) - 1
    if drawn >= 0:
        invoke(env[SAMPLE], env, state, best_rule)
        kept[drawn] = env[ARGS + drawn]
    copy_words(kept, offset(env, ARGS), ARG_WORDS)
    return best_rule


@kernel
def make_move(env: Words, rule: int) -> int:
    if must_stop(env):
        return CUT_SHORT
    if env[TRACE_LENGTH] < env[TRACE_ROOM]:
        entry = offset(pointer(env[TRACE]), env[TRACE_LENGTH] * (1 + ARG_WORDS))
        entry[0] = rule
        copy_words(offset(env, ARGS), offset(entry, 1), ARG_WORDS)
    env[TRACE_LENGTH] += 1
    env[STEPS] += 0 if env[TRAITS + rule] & ONLY_DRAWS else 1
    status = invoke(env[FIRE], env, pointer(env[STATE]), rule)
    return CUT_SHORT if env[FUEL] < 0 else status


@kernel
def can_only_pass(env: Words, options: int) -> bool:
    for option in range(options):  # noqa: SIM110 - a kernel cannot build a generator
        if not env[TRAITS + env[ENABLED + option]] & PASSING:
            return False
    return True


@kernel
def out_of_moves(env: Words) -> bool:
    """Draws are not counted as moves, but a game of nothing else must stop too."""
    return env[STEPS] > env[MOST_MOVES] or env[TRACE_LENGTH] >= 8 * env[MOST_MOVES] + 64


@kernel
def play_game(env: Words, spare: Words, game: int) -> int:
    """Returns how the game ended, or `CUT_SHORT`. A turn lasts until another player moves; alone, it is a move."""
    begin_game(env, game)
    state, tally = pointer(env[STATE]), pointer(env[TALLY])
    status, movers, last_mover, turns, idle, since_luck = ONGOING, 0, -1, 0, 0, 0
    while status == ONGOING:
        options = invoke(env[OPTIONS], env, state, 0)
        if env[FUEL] < 0:
            return CUT_SHORT
        if options == 0 or idle > IDLE_PASSES:
            note(env, BLOCKED)
            return CUT_SHORT
        if out_of_moves(env):
            note(env, STALLED)
            return CUT_SHORT
        if 0 < env[CUT_AT] <= env[STEPS] and not env[TRAITS + env[ENABLED]] & ONLY_DRAWS:
            return CUT_SHORT
        if env[WEIGHTED] and env[STEPS] > env[MOST_MOVES] // 3:
            stop_steering(env)
        by_luck = env[TRAITS + env[ENABLED]] & BY_LUCK
        rule = (
            choose_greedily(env, spare, options) if env[STYLE] == GREEDY and not by_luck else choose_move(env, options)
        )
        if not by_luck:
            idle = idle + 1 if can_only_pass(env, options) else 0
        if env[TRAITS + rule] & FREE:
            mover = byte_at(state, env[TURN_AT])
            turns += 1 if mover != last_mover or env[PLAYERS] == 1 else 0
            movers, last_mover = movers | 1 << mover, mover
        if env[WATCH_CYCLES]:
            since_luck = watch_for_cycle(env, rule, since_luck, idle)
        status = make_move(env, rule)
        tally[MOVES_MADE] += 1
    if status == OVER:
        tally[TURNS + min(turns, MOST_TURNS)] += 1
        for seat in range(env[PLAYERS]):
            tally[WINS + seat] += byte_at(state, env[WON_AT] + seat)
        if movers != (1 << env[PLAYERS]) - 1:
            note(env, SHUT_OUT)
    return status
