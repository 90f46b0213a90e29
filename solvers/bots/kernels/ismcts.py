"""Information-set Monte Carlo tree search, with a tree for each player (Cowling, Powley and Whitehouse's MO-ISMCTS).

Each simulation starts from the bot's imagined world, which is redealt in between. Nothing here reads the real state.
"""

from ...codegen.bot_interface import cards_seen, position
from ...codegen.env import BY_LUCK, ONGOING
from ...codegen.interface import apply, copy_state, enabled_rules, must_stop, random_action, turn
from ...native.kernel import kernel, peek, scramble
from ...native.structs import Words
from .beliefs import redeal
from .cards import below, hash_of
from .observing import chosen_by, hear
from .records import MOST_PATH, Belief, Mind
from .rewards import distance_of, set_rewards
from .tree import EXPLORE, begin_search, times_remembered, walk_move

# In steps replayed: the redealing before the first simulation, and the least between two.
_FIRST_REDEAL, _LEAST_REDEAL = 512, 24
# UCB1's constant is this many sixteenths of the rewards' mean deviation, which is known after so many simulations.
_EXPLORATION, _SAMPLE = 24, 32
# A lone player's progress counts for less when it comes later: for half, after so many steps.
_HALF_LIFE = 16
# For a lone player: going round is worse than losing, which is bad only until so many moves have brought nothing.
_GOING_ROUND, _LOSING, _MOST_IDLE_MOVES = -64, -32, 100


@kernel
def random_rule(mind: Mind, state: Words, options: int) -> int:
    """It gives up only if it has to."""
    index = below(mind, options) if options > 1 else 0
    if options > 1 and mind.forms[mind.enabled[index]].only_loses:
        index = (index + 1 + below(mind, options - 1)) % options
    rule = mind.enabled[index]
    random_action(mind, state, rule)
    return rule


@kernel
def apply_in_tree(mind: Mind, state: Words, rule: int) -> int:
    """Takes an action, and moves each player to the node for what they saw of it."""
    if mind.is_open:
        return apply(mind, state, rule)
    mover = turn(mind, state)
    for seat in range(mind.players):
        cards_seen(mind, state, seat)
        mind.sights[2 * seat], mind.sights[2 * seat + 1] = mind.seen[0], mind.seen[1]
    status = apply(mind, state, rule)
    for seat in range(mind.players):
        cards_seen(mind, state, seat)
        news = 0
        for half in range(2):
            mind.sight[half] = mind.seen[half] | mind.sights[2 * seat + half]
            news += hash_of(mind.kinds, mind.seen[half] & ~mind.sights[2 * seat + half], half)
        if seat == mover or not (mind.forms[rule].is_simultaneous and mind.is_choosing):
            news ^= hear(mind, rule, chosen_by(mind, rule, mover, seat), mind.kinds)
        mind.keys[seat] = scramble(scramble(mind.keys[seat]) ^ news)
    return status


@kernel
def is_repeated(mind: Mind, belief: Belief, key: int, moves: int) -> bool:
    """Whether a position has come before, in this simulation or lately in the game."""
    for index in range(moves):
        if mind.positions[index] == key:
            return True
    mind.positions[moves] = key
    return moves > 0 and mind.players == 1 and times_remembered(belief, key) > 0


@kernel
def simulate_once(mind: Mind, belief: Belief, root: int) -> int:
    """Down the tree, a new edge, and then at random. Returns the number of steps."""
    state, status, steps, moves, last = mind.trial, ONGOING, 0, 0, MOST_PATH
    copy_state(mind, belief.world, state)
    mind.path_length = mind.has_expanded = progress = 0
    start = distance_of(mind, state, 0) if mind.players == 1 else 0
    for seat in range(mind.players):
        mind.keys[seat] = root if seat == belief.seat else seat
    while status == ONGOING and steps < last and (options := enabled_rules(mind, state)) and not must_stop(mind):
        in_tree, seat = not mind.has_expanded, turn(mind, state)
        if in_tree and not mind.rules[mind.enabled[0]].traits & BY_LUCK:
            if mind.is_open:
                mind.keys[seat] = position(mind, state, seat)
                if is_repeated(mind, belief, mind.keys[seat], moves):
                    progress = progress if progress and moves > 1 else _GOING_ROUND
                    break
            else:
                cards_seen(mind, state, seat)
            rule = walk_move(mind, mind.beliefs[seat], state, mind.keys[seat], options, EXPLORE)
            moves, last = moves + 1, steps + 1 + mind.horizon if mind.has_expanded else last
        else:
            rule = random_rule(mind, state, options)
        if must_stop(mind):
            break
        status = apply(mind, state, rule) if mind.has_expanded else apply_in_tree(mind, state, rule)
        steps += 1
        if mind.players == 1:
            progress = max(progress, 16 * _HALF_LIFE * (start - distance_of(mind, state, 0)) // (_HALF_LIFE + steps))
    if status != ONGOING and mind.players == 1:
        progress += _LOSING if belief.idle_moves < _MOST_IDLE_MOVES else -_LOSING * (steps == 1)
    set_rewards(mind, state, status, steps, progress)
    for index in range(mind.path_length):
        edge = mind.edges[mind.path[index]]
        edge.total += mind.rewards[mind.path_seats[index]]
        edge.mean = edge.total // edge.visits
    return steps


@kernel
def search(mind: Mind, belief: Belief, simulations: int) -> None:
    """Grows the tree from `belief.world`."""
    begin_search(mind)
    root, credit, total, deviations = position(mind, belief.world, belief.seat), _FIRST_REDEAL, 0, 0
    for done in range(1, simulations + 1):
        if credit > 0:
            credit -= redeal(mind, belief, credit)
        credit += max(simulate_once(mind, belief, root), _LEAST_REDEAL)
        if must_stop(mind) or (mind.referee and peek(mind.referee[0].stop)):
            break
        mind.simulated += 1
        reward = mind.rewards[belief.seat]
        total += reward
        deviations += max(reward - total // done, total // done - reward)
        mind.exploration = max(deviations * _EXPLORATION // (16 * done), mind.exploration if done > _SAMPLE else 1)
