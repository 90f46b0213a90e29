"""The search tree, and the walk through one move's picks.

The tree is a hash table of edges. An edge's key is a hash of what its player has seen since the root, and of the pick.
A card is picked by its kind and its place, so interchangeable cards share an edge. A subset's edge does not depend on
the order of its cards.
"""

from ...codegen.bot_interface import DONE, list_picks, place
from ...codegen.env import A_CARD, A_NUMBER, A_SUBSET
from ...native.kernel import kernel, scramble
from ...native.structs import Words
from .cards import below, cards_of, clear, flip_argument, has
from .records import MOST_PATH, MOST_REMEMBERED, Belief, Mind

# How a walk picks: by UCB1; the most visited; or as in `mind.target`, to mark, remember or count it.
EXPLORE, ANSWER, MARK, REMEMBER, COUNT = range(5)
A_RULE = -1
_LABEL_BITS = 8  # are dropped from each label, so that a subset's add up within a word


@kernel
def begin_search(mind: Mind) -> None:
    mind.search += 1
    mind.edge_count = 0


@kernel
def slot_of(mind: Mind, key: int) -> int:
    """That of the edge, or the free one where it would go."""
    slot = key & mind.edge_mask
    while mind.edges[slot].search == mind.search and mind.edges[slot].key != key:
        slot = slot + 1 & mind.edge_mask
    return slot


@kernel
def visits_to(mind: Mind, key: int) -> int:
    edge = mind.edges[slot_of(mind, key)]
    return edge.visits if edge.search == mind.search else 0


@kernel
def visit(mind: Mind, key: int, seat: int) -> None:
    """Puts an edge on the path, and first in the tree if it is new and there is room."""
    slot = slot_of(mind, key)
    edge = mind.edges[slot]
    if edge.search != mind.search or mind.path_length == MOST_PATH:
        mind.has_expanded = True
        if 2 * mind.edge_count > mind.edge_mask or mind.path_length == MOST_PATH:
            return
        edge.key, edge.search, edge.visits, edge.total, edge.mean, edge.offers = key, mind.search, 0, 0, 0, 1
        mind.edge_count += 1
    edge.visits += 1
    mind.path[mind.path_length], mind.path_seats[mind.path_length] = slot, seat
    mind.path_length += 1


@kernel
def most_promising(mind: Mind, choices: int) -> int:
    """An untried pick at random, or else the best by UCB1, which counts only the times that a pick was on offer."""
    best, best_bound, untried = 0, -1 << 62, 0
    mind.offer += 1
    for index in range(choices):
        edge = mind.edges[slot_of(mind, mind.labels[index])]
        if edge.search != mind.search:
            untried += 1
            best = index if untried == 1 or below(mind, untried) == 0 else best
        elif edge.last_offer != mind.offer:
            edge.last_offer, edge.offers = mind.offer, edge.offers + 1
            doubt = mind.root_logs[min(edge.offers, mind.simulations)]
            doubt *= mind.inverse_roots[min(edge.visits, mind.simulations)]
            bound = edge.mean + (mind.exploration * (doubt >> 12) >> 16)
            if not untried and bound > best_bound:
                best, best_bound = index, bound
    return best


@kernel
def times_remembered(belief: Belief, key: int) -> int:
    times = 0
    for index in range(min(belief.remembered_count, MOST_REMEMBERED)):
        times += belief.remembered[index] == key
    return times


@kernel
def remember(belief: Belief, key: int) -> None:
    belief.remembered[belief.remembered_count % MOST_REMEMBERED] = key
    belief.remembered_count += 1


@kernel
def by_luck(mind: Mind, choices: int) -> int:
    mind.luck = scramble(mind.luck)
    return (scramble(mind.luck ^ choices) >> 31) * choices >> 32


@kernel
def most_visited(mind: Mind, belief: Belief, choices: int, kind: int) -> int:
    """A pick that the bot has made here before counts for less each time, so that it does not go round for ever.

    Among interchangeable cards it takes the first, and among hidden ones luck picks.
    """
    best, best_visits, best_order, alike = 0, -1, 0, 0
    for index in range(choices):
        key, card = mind.labels[index], mind.picks[index]
        visits = visits_to(mind, key) + 1 << 32 >> min(4 * times_remembered(belief, key), 32)
        order = scramble(key ^ mind.random_state)
        mind.had_choice |= key != mind.labels[0]
        if visits > best_visits or (visits == best_visits and order > best_order):
            best, best_visits, best_order, alike = index, visits, order, 1
        elif key == mind.labels[best] and kind in (A_CARD, A_SUBSET) and not has(mind.seen, card):
            alike += 1
            best = index if by_luck(mind, alike) == 0 else best
    return best


@kernel
def as_in_target(mind: Mind, choices: int, kind: int, argument: int) -> int:
    """Of a subset, the cards come by their labels, and `DONE`, which is listed last, once none is left."""
    best = choices - 1
    for index in range(choices - 1, -1, -1):
        pick = mind.picks[index]
        if kind != A_SUBSET:
            best = index if pick == (mind.target.rule if kind == A_RULE else mind.target.args[argument]) else best
        elif pick != DONE and cards_of(mind.target, kind, argument, pick >> 6) >> (pick & 63) & 1:
            last = mind.picks[best]
            is_first = last == DONE or not cards_of(mind.target, kind, argument, last >> 6) >> (last & 63) & 1
            best = index if is_first or mind.labels[index] < mind.labels[best] else best
    return best


@kernel
def pick_one(mind: Mind, belief: Belief, how: int, choices: int, kind: int, argument: int) -> int:
    """The index of one of `mind.picks`, whose edges are `mind.labels`. `belief` is the mover's."""
    if choices == 1:
        return 0
    if how == ANSWER:
        return most_visited(mind, belief, choices, kind)
    index = most_promising(mind, choices) if how == EXPLORE else as_in_target(mind, choices, kind, argument)
    if how == REMEMBER:
        remember(belief, mind.labels[index])
    elif how == COUNT:
        mind.counted = min(mind.counted, visits_to(mind, mind.labels[index]))
    else:
        visit(mind, mind.labels[index], belief.seat)
    return index


@kernel
def label_of(mind: Mind, state: Words, kind: int, pick: int) -> int:
    if kind == A_NUMBER or pick == DONE:
        return scramble(pick) >> _LABEL_BITS
    return scramble(place(mind, state, pick) ^ (mind.kinds[pick] if has(mind.seen, pick) else 0)) >> _LABEL_BITS


@kernel
def walk_move(mind: Mind, mover: Belief, state: Words, key: int, options: int, how: int) -> int:
    """Picks one of the enabled rules, and its arguments into `mind.action`. `mind.seen` is what the mover sees."""
    for index in range(options):
        mind.picks[index], mind.labels[index] = mind.enabled[index], scramble(scramble(key) ^ mind.enabled[index])
    index = pick_one(mind, mover, how, options, A_RULE, 0)
    rule, key = mind.picks[index], mind.labels[index]
    clear(mind.action)
    mind.action.rule = rule
    for argument in range(mind.forms[rule].argument_count):
        kind, node, picked = mind.rules[rule].arg_kinds[argument], scramble(key), 0
        while True:
            choices = list_picks(mind, state, rule, argument)
            if choices == 0 or mind.fuel < 0:
                return rule
            if mind.forms[rule].drawn >> argument & 1:
                index = by_luck(mind, choices) if how == ANSWER else below(mind, choices) if how == EXPLORE else 0
                mind.action.args[argument] = mind.target.args[argument] if how >= MARK else mind.picks[index]
                break
            for index in range(choices):
                mind.labels[index] = scramble(node ^ picked + label_of(mind, state, kind, mind.picks[index]))
            index = pick_one(mind, mover, how, choices, kind, argument)
            pick, key = mind.picks[index], mind.labels[index]
            if kind != A_SUBSET:
                mind.action.args[argument] = pick
            if kind != A_SUBSET or pick == DONE:
                break
            flip_argument(mind.action, argument, pick)
            picked += label_of(mind, state, kind, pick)
    return rule
