"""One random game."""

from ...codegen.env import BLOCKED, BY_LUCK, ONGOING, ONLY_DRAWS, OVER, PASSING, SHUT_OUT, STALLED, TAKES_A_TURN
from ...codegen.interface import (
    apply,
    copy_state,
    deal_at_random,
    enabled_rules,
    legal_rule,
    must_stop,
    note,
    payoff,
    random_action,
    turn,
)
from ...native.kernel import invoke, kernel, scramble, view
from .cycles import is_revisit, watch_for_cycle
from .records import HABITS, MOST_TURNS, SWARM, Playout
from .rule_order import compare_orders

# So many passes in a row, with nothing else to do, are taken for a deadlock; the interpreter then checks it.
IDLE_PASSES = 40
HABIT_TRIES = 8
# A game that is trapped among a few thousand states comes back to some of them within so many moves.
LAST_MOVES, LEAST_REVISITS = 384, 16
CUT_SHORT = -1


@kernel
def below(env: Playout, limit: int) -> int:
    env.random_state = scramble(env.random_state)
    return (scramble(env.random_state ^ limit) >> 31) * limit >> 32


@kernel
def begin_game(env: Playout, game: int) -> None:
    """A game depends on the seed and its own number alone, so that any can be played again."""
    env.random_state, env.cursor = scramble(scramble(env.seed) ^ game), game
    env.steps = env.trace_length = env.refuted = env.steps_on_orders = env.revisits = 0
    copy_state(env, env.undealt, env.state)
    if env.style == SWARM:
        env.weighted = 1
        # In half the games all rules share the ranks' weights, which steers the deal and the play alike.
        shared = below(env, 2)
        for rule in range(env.rule_count):
            env.rules[rule].weight = 1 << below(env, 9)
            for rank in range(env.rank_count):
                weight = env.rules[0].rank_weights[rank] if shared and rule else 1 << below(env, 13)
                env.rules[rule].rank_weights[rank] = weight


@kernel
def stop_steering(env: Playout) -> None:
    """Weights can keep a game from ending for no fault of its rules, so the later part of a long one is played fair."""
    env.weighted = 0
    for rule in range(env.rule_count):
        env.rules[rule].weight = 1


@kernel
def first_traits(env: Playout) -> int:
    """Those of the first enabled rule. If luck is to act, its rule comes first."""
    return env.rules[env.enabled[0]].traits


@kernel
def choose_move(env: Playout, options: int) -> int:
    """Picks a rule first and then its arguments, so that a rule with many does not crowd out the rest."""
    index = 0
    if options > 1:
        total = 0
        for option in range(options):
            total += env.rules[env.enabled[option]].weight
        left = below(env, total) - env.rules[env.enabled[0]].weight
        while left >= 0:
            index += 1
            left -= env.rules[env.enabled[index]].weight
    random_action(env, env.state, env.enabled[index])
    return env.enabled[index]


@kernel
def choose_by_habit(env: Playout, options: int) -> int:
    """Mostly makes a recent move again, if one is legal. That closes the cycles which chance seldom would."""
    rule = -1
    for _ in range(HABIT_TRIES if env.habit_count and below(env, 8) else 0):
        env.action = env.habits[below(env, min(env.habit_count, HABITS))]
        rule = legal_rule(env, env.state, env.action.rule)
        if rule >= 0 and env.rules[rule].drawn_arg < 0 and not env.rules[rule].traits & PASSING:
            return rule
    env.action.rule = rule = choose_move(env, options)
    env.habits[env.habit_count % HABITS] = env.action
    env.habit_count += 1
    return rule


@kernel
def make_move(env: Playout, rule: int) -> int:
    if must_stop(env):
        return CUT_SHORT
    if env.trace_length < env.trace_room:
        env.action.rule = rule
        env.trace[env.trace_length] = env.action
    env.trace_length += 1
    env.steps += 0 if env.rules[rule].traits & ONLY_DRAWS else 1
    status = apply(env, env.state, rule)
    return CUT_SHORT if env.fuel < 0 else status


@kernel
def can_only_pass(env: Playout, options: int) -> bool:
    for option in range(options):  # noqa: SIM110 - a kernel cannot build a generator
        if not env.rules[env.enabled[option]].traits & PASSING:
            return False
    return True


@kernel
def moves_left(env: Playout) -> int:
    """Draws are not counted as moves, but a game of nothing else must stop too."""
    return min(env.most_moves - env.steps, 8 * env.most_moves + 63 - env.trace_length)


@kernel
def out_of_moves(env: Playout) -> bool:
    return moves_left(env) < 0


@kernel
def play_game(env: Playout, game: int) -> int:
    """Returns how the game ended, or `CUT_SHORT`. A turn lasts until another player moves; alone, it is a move."""
    begin_game(env, game)
    status, movers, last_mover, turns, idle, since_luck = ONGOING, 0, -1, 0, 0, 0
    has_habits, env.habit_count = env.watch_cycles and game % 4 == 3, 0
    while status == ONGOING:
        options = enabled_rules(env, env.state)
        if env.fuel < 0:
            return CUT_SHORT
        if options == 0 or idle > IDLE_PASSES:
            note(env, BLOCKED)
            return CUT_SHORT
        if out_of_moves(env):
            note(env, STALLED)
            return CUT_SHORT
        if moves_left(env) < min(LAST_MOVES, env.most_moves >> 1):
            env.revisits += is_revisit(env)
        if 0 < env.cut_at <= env.steps and not first_traits(env) & ONLY_DRAWS:
            return CUT_SHORT
        if env.weighted and env.steps > env.most_moves // 3:
            stop_steering(env)
        by_luck = first_traits(env) & BY_LUCK
        if has_habits and env.weighted and not by_luck:
            rule = choose_by_habit(env, options)
        else:
            rule = invoke(env.choose, env, options) if env.choose else choose_move(env, options)
        if not by_luck:
            idle = idle + 1 if can_only_pass(env, options) else 0
            movers |= 1 << turn(env, env.state)
        if env.rules[rule].traits & TAKES_A_TURN:
            seat = turn(env, env.state)
            turns += 1 if seat != last_mover or env.players == 1 else 0
            movers, last_mover = movers | 1 << seat, seat
        if env.watch_cycles:
            since_luck = watch_for_cycle(env, rule, since_luck, idle)
        status = make_move(env, rule)
        if env.due_together:
            status = compare_orders(env, view(Playout, env.spare))
        env.tally.moves_made += 1
        if env.trace_length == 1 and env.trace_room == 0 and status == ONGOING:
            dealt = deal_at_random(env, env.state)
            env.trace_length += dealt
            env.tally.moves_made += dealt
    if status == OVER:
        env.tally.turns[min(turns, MOST_TURNS)] += 1
        for seat in range(env.players):
            env.tally.wins[seat] += payoff(env, env.state, seat)
        if movers != (1 << env.players) - 1:
            note(env, SHUT_OUT)
    return status
