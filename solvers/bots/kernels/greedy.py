"""The greedy player: the best of some random moves, by its distance from winning in one imagined world."""

from ...codegen.bot_interface import position
from ...codegen.env import BY_LUCK, ONGOING
from ...codegen.interface import apply, copy_state, distance, enabled_rules, must_stop, payoff
from ...native.kernel import kernel
from ...native.structs import Words
from .ismcts import random_rule
from .records import Belief, Mind
from .tree import MARK, begin_search, walk_move

_TRIES = 24


@kernel
def choose_greedily(mind: Mind, belief: Belief, world: Words) -> None:
    """Leaves its choice in the tree, as the only move that was visited."""
    begin_search(mind)
    seat, best = belief.seat, 0
    options = enabled_rules(mind, world)
    if not options or mind.rules[mind.enabled[0]].traits & BY_LUCK:
        return
    for tried in range(_TRIES):
        mind.action.rule = rule = random_rule(mind, world, options)
        if must_stop(mind):
            return
        copy_state(mind, world, mind.trial)
        if apply(mind, mind.trial, rule) == ONGOING:
            score = distance(mind, mind.trial, seat)
        else:
            score = -1 << 62 if payoff(mind, mind.trial, seat) else 1 << 62
        if tried == 0 or score < best:
            best, mind.target = score, mind.action
    mind.path_length = 0
    walk_move(mind, belief, world, position(mind, world, seat), options, MARK)
