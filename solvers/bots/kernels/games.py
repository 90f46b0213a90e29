"""Whole games between bots, as random play has them; and the kernels that Python calls."""

from ....models.interpreter.machine import MOST_FORCED_STEPS
from ...codegen.bot_interface import fire, forced_rule, measure, position
from ...codegen.dealing import DEALING_RULES
from ...codegen.env import BY_LUCK, ENDED, ONGOING, OVER
from ...codegen.interface import apply, copy_state, enabled_rules, must_stop, payoff, turn
from ...native.kernel import kernel, scramble, view
from ...native.loader import Kernels
from ...native.structs import Words
from ...simulation.kernels.batches import play_games
from ...simulation.kernels.playout import choose_move
from ...simulation.kernels.records import Playout
from .beliefs import redeal
from .ismcts import random_rule
from .records import RANDOM, Mind
from .referee import announce, decide, imagine, sit_down
from .rewards import score_of
from .tree import COUNT, walk_move

UNFINISHED = -1


@kernel
def choose_for_bots(env: Playout, options: int) -> int:
    """Takes the place of `choose_move`, and tells the bots of each step."""
    mind, state = view(Mind, env.bots), env.state
    if mind.rules[env.enabled[0]].traits & BY_LUCK or mind.beliefs[turn(env, state)].kind == RANDOM:
        rule = choose_move(env, options)
    else:
        rule = decide(mind, state)
        env.action = mind.action
        env.fuel -= mind.fuel_used
    if must_stop(env) or mind.fuel < 0:
        env.fuel = -1
        return rule
    mind.action = mind.target = env.action
    if rule >= DEALING_RULES:
        announce(mind, state, rule)
    else:
        copy_state(mind, state, mind.dealt)
        fire(mind, mind.dealt, rule)
        if not enabled_rules(mind, mind.dealt) or mind.enabled[0] >= DEALING_RULES:
            mind.luck = scramble(env.random_state ^ env.cursor)
            sit_down(mind, mind.dealt, scramble(scramble(~env.seed) ^ env.cursor), True)
    env.fuel = -1 if mind.fuel < 0 else env.fuel
    return rule


@kernel
def play_recorded_games(env: Playout, results: Words, first: int, count: int) -> int:
    """As `play_games`. Each game gets a row: a mask of its winners, each score, and two words for each measure."""
    mind, column = view(Mind, env.bots), 0
    for game in range(first, first + count):
        endings, winners = env.events[ENDED].times, 0
        if not play_games(env, game, 1):
            return game - first
        for seat in range(env.players):
            winners |= payoff(env, env.state, seat) << seat
            results[column + 1 + seat] = score_of(mind, env.state, seat)
        results[column] = winners if env.events[ENDED].times > endings else UNFINISHED
        column += 1 + env.players
        for index in range(mind.measure_count):
            for seat in range(env.players):
                results[column] = measure(mind, env.state, index, seat)
                results[column + 1] = mind.measured
                column += 2
        if mind.fuel < 0:
            env.fuel = -1
            return game - first
    return count


@kernel
def play_out(mind: Mind, state: Words, scores: Words, most_steps: int) -> int:
    """Plays at random, and writes the scores. Returns a mask of the winners, or `UNFINISHED`."""
    status, winners = ONGOING, 0
    for _ in range(most_steps):
        options = enabled_rules(mind, state)
        if not options or must_stop(mind):
            break
        rule = random_rule(mind, state, options)
        if must_stop(mind) or (status := apply(mind, state, rule)) != ONGOING:
            break
    for seat in range(mind.players):
        winners |= payoff(mind, state, seat) << seat
        scores[seat] = score_of(mind, state, seat)
    return winners if status == OVER and mind.fuel >= 0 else UNFINISHED


@kernel
def sit_down_to_play(mind: Mind, state: Words, seed: int, is_deal: int) -> None:
    """As `sit_down`, and takes the steps that are forced."""
    sit_down(mind, state, seed, is_deal)
    if (rule := forced_rule(mind, state)) >= 0:
        for _ in range(MOST_FORCED_STEPS):
            if fire(mind, state, rule) != ONGOING or (rule := forced_rule(mind, state)) < 0:
                break


@kernel
def advance(mind: Mind, state: Words, rule: int) -> None:
    """Tells the bots of the real step `mind.target`, and takes it."""
    announce(mind, state, rule)
    mind.action = mind.target
    apply(mind, state, rule)


@kernel
def sample_world(mind: Mind, state: Words, seat: int, work: int) -> None:
    """Moves a bot's belief on to another history."""
    imagine(mind, mind.beliefs[seat], state)
    redeal(mind, mind.beliefs[seat], work)


@kernel
def count_visits(mind: Mind, state: Words) -> int:
    """How many simulations of the last search began with `mind.target`."""
    mind.counted, seat, options = mind.simulations, turn(mind, state), enabled_rules(mind, state)
    walk_move(mind, mind.beliefs[seat], state, position(mind, state, seat), options, COUNT)
    return mind.counted


KERNELS = Kernels(
    count_visits,
    choose_for_bots,
    play_recorded_games,
    play_out,
    advance,
    sample_world,
    sit_down_to_play,
    decide,
    thorough=True,
)
