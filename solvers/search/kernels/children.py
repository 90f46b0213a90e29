"""The inner loop of a search for a win, which is compiled together with a game. It expands one state.

An edge is a legal action and all the safe ones that follow. If the action only prepares another, it is repeated and
then followed up, and the states between are not kept. An edge is named by the ordinals of its actions, in one word.
"""

from typing import Annotated

from ...codegen.env import FAULT, FREELY_MADE, ONGOING, OVER, ActionRecord
from ...codegen.interface import (
    apply,
    are_same,
    byte_at,
    cards_missing,
    copy_state,
    follow_ups,
    is_legal,
    is_safe,
    key_words,
    needed_actions,
    new_state,
    pack,
    payoff,
    prepares,
    safe_actions,
    source_size,
    state_words,
)
from ...native.kernel import inline_kernel, kernel, offset
from ...native.structs import Array, Half, Halves, Struct, Words, struct
from ..hash_table import are_equal
from .dealing import DealingEnv

# What is sought: the fewest moves to a win, the fewest cards missing from one, or the highest declared score.
WIN, MOST_CARDS, SCORE = range(3)
# What `children` returns: it made them all, it found a good enough line, it had no room, or one edge is safe.
EXPANDED, FOUND, OUT_OF_ROOM, ONE_IS_SAFE = range(4)
# The fields of an edge: its first action, how often that is repeated, and the action that follows.
_FIRST, _REPEATS_AT, _FOLLOW_UP_AT = (1 << 32) - 1, 32, 40
_MOST_SAFE_MOVES, _MOST_REPEATS = 200, 255


@struct
class Node(Struct):
    """A state, known by the edge that leads to it. `cost` is the number of moves from the root."""

    edge: int
    parent: Half
    cost: Half
    onward: Half  # the next node, while a path is replayed
    off_line: Half  # how many edges ago it left the line that is being shortened


@struct
class StateRing(Struct):
    """A direct-mapped cache of states. A tag is a node's index plus 1."""

    states: Words
    tags: Halves
    mask: int


@struct
class Expanding(DealingEnv):
    # The children of `node` go to `nodes` from `first_node` on, and to `ring` from `first_slot` on.
    nodes: Array[Node]
    node: int
    first_node: int
    ring: StateRing
    first_slot: int
    room: int
    made: int

    only_edge: int  # if not 0, just this edge is taken
    safe_edge: int
    moves: int  # of the edge so far
    # For `has_come_round`: sizes of the repeated action's source, and for each that it has seen, a state.
    first_size: int
    last_size: int
    sizes_seen: Annotated[Words, 3]
    passed: Words
    prepared: ActionRecord

    # The best line has the least value, and ends with an edge from `node`. One that is `enough` ends the search.
    goal: int
    best: int
    enough: int
    best_edge: int

    log: Array[ActionRecord]  # it gets each action that is taken, while it has room
    log_room: int
    logged: int


@inline_kernel
def note_action(env: Expanding, rule: int) -> None:
    env.moves += bool(env.rules[rule].traits & FREELY_MADE)
    if env.logged < env.log_room:
        env.action.rule = rule
        env.log[env.logged] = env.action
    env.logged += 1


@inline_kernel
def new_child(env: Expanding, state: Words) -> Words:
    slot = env.first_slot + env.made
    env.ring.tags[slot & env.ring.mask] = slot + 1
    child = offset(env.ring.states, (slot & env.ring.mask) * state_words(env))
    copy_state(env, state, child)
    return child


@kernel
def safe_rule(env: Expanding, state: Words) -> int:
    for rule in safe_actions(env, state):
        return rule
    return -1


@kernel
def value_of(env: Expanding, state: Words, status: int) -> int:
    """That of a line which ends here, or the best so far if it does not count."""
    is_won = status == OVER and payoff(env, state, 0)
    if env.goal == WIN:
        return env.nodes[env.node].cost + env.moves if is_won else env.best
    if env.goal == MOST_CARDS:
        return -1 if is_won else cards_missing(env, state)
    score = 0
    for byte in range(env.score_bytes):
        score |= byte_at(state, env.score_at + byte) << 8 * byte
    return -score if status == OVER else env.best


@kernel
def keep(env: Expanding, child: Words, keys: Words, status: int, edge: int) -> int:
    """Finishes an edge. Returns `EXPANDED` if there are more to make."""
    for _ in range(_MOST_SAFE_MOVES if env.pruning else 0):
        if status != ONGOING or (rule := safe_rule(env, child)) < 0:
            break
        note_action(env, rule)
        status = apply(env, child, rule)
    if env.only_edge and not env.safe_edge:
        return FOUND
    if status != FAULT and (status == OVER or env.goal != WIN) and (value := value_of(env, child, status)) < env.best:
        env.best, env.best_edge = value, edge
        if value <= env.enough:
            return FOUND
    if status == ONGOING:
        pack(env, child, offset(keys, env.made * key_words(env)))
        node = env.nodes[env.first_node + env.made]
        node.edge, node.parent, node.cost = edge, env.node, env.nodes[env.node].cost + env.moves
        env.made += 1
    return OUT_OF_ROOM if env.made == env.room else EXPANDED


@kernel
def has_come_round(env: Expanding, first: Words, ahead: Words, size: int) -> bool:
    """Whether repeating an action has led to a state that it has passed.

    In any circle the source's size must somewhere fail to grow, so only the states after such a step are kept.
    """
    has_grown, env.last_size = size > env.last_size, size
    if size == env.first_size and are_same(env, first, ahead):
        return True
    if has_grown:
        return False
    last = offset(env.passed, size * state_words(env))
    if env.sizes_seen[size >> 6] >> (size & 63) & 1 and are_same(env, last, ahead):
        return True
    env.sizes_seen[size >> 6] |= 1 << (size & 63)
    copy_state(env, ahead, last)
    return False


@kernel
def have_one_key(env: Expanding, one: Words, other: Words, keys: Words) -> bool:
    """It uses the room for the next two keys."""
    first = offset(keys, env.made * key_words(env))
    pack(env, one, first)
    pack(env, other, offset(first, key_words(env)))
    return are_equal(first, offset(first, key_words(env)), key_words(env))


@kernel
def children(env: Expanding, state: Words, keys: Words) -> int:
    """Writes each unfinished state that an edge leads to, with its key and its node."""
    ahead, only = new_state(env), env.only_edge
    env.made = ordinal = 0
    for rule in needed_actions(env, state):
        ordinal += 1  # noqa: SIM113 - a kernel has no `enumerate`
        if not only or only & _FIRST == ordinal:
            env.moves = 0
            if not prepares(env, state, rule):
                child = new_child(env, state)
                note_action(env, rule)
                if result := keep(env, child, keys, apply(env, child, rule), ordinal):
                    return result
            else:
                copy_state(env, state, ahead)
                env.prepared = env.action
                env.sizes_seen[0] = env.sizes_seen[1] = env.sizes_seen[2] = safe = 0
                env.first_size = env.last_size = source_size(env, state, rule)
                edge = ordinal
                while True:
                    note_action(env, rule)
                    status, moves = apply(env, ahead, rule), env.moves
                    edge += 1 << _REPEATS_AT
                    is_due = not only or only & (1 << _FOLLOW_UP_AT) - 1 == edge
                    if status != ONGOING:
                        if result := keep(env, new_child(env, ahead), keys, status, edge):
                            return result
                        break
                    if not only and has_come_round(env, state, ahead, source_size(env, ahead, rule)):
                        # Having come round to where it began, play could go on to any state on the way.
                        if safe and have_one_key(env, state, ahead, keys):
                            env.safe_edge = safe
                            return ONE_IS_SAFE
                        break
                    if is_due:
                        whole = edge
                        for follow_up in follow_ups(env, ahead, rule):
                            whole += 1 << _FOLLOW_UP_AT
                            if not only or only == whole:
                                safe = whole if not safe and is_safe(env, ahead, follow_up) else safe
                                child, env.moves = new_child(env, ahead), moves
                                note_action(env, follow_up)
                                if result := keep(env, child, keys, apply(env, child, follow_up), whole):
                                    return result
                    env.action = env.prepared
                    env.moves = moves
                    if edge >> _REPEATS_AT == _MOST_REPEATS and (not only or only == edge):
                        # An edge can count no more of them, so this state is kept and they go on from it.
                        if result := keep(env, new_child(env, ahead), keys, status, edge):
                            return result
                        break
                    if (only and is_due) or not (is_legal(env, ahead, rule) and prepares(env, ahead, rule)):
                        break
    return EXPANDED
