"""Depth-first search, which is complete. The nodes are a stack, and a child is looked up when its turn comes."""

from ...codegen.interface import distance
from ...native.kernel import copy_words, inline_kernel, invoke, kernel, offset, peek
from ...native.loader import Kernels
from ...native.structs import Array, Half, Struct, Words, struct
from ..hash_table import add, are_equal, hash_of, make_room, prefetch_slot
from .children import EXPANDED, OUT_OF_ROOM
from .tree import EXHAUSTED, PAUSED, Tree, cached, expand, go_to, plant

RECENT_KEYS = 1 << 13
_NODE = (1 << 32) - 1
_FARTHEST = 1 << 29


@struct
class Level(Struct):
    """The children that still wait, as indexes into `order`."""

    next: Half
    end: Half


@struct
class Descent(Tree):
    keys: Words  # of each node
    order: Words  # a node, under its distance
    levels: Array[Level]
    depth: int
    recent: Words  # see `met_lately`
    guided: int  # whether the nearest child comes first


@kernel
def begin_descent(env: Descent) -> None:
    plant(env, env.key_words)
    invoke(env.functions.pack, env, env.root, env.keys)
    env.ring = env.cache
    env.depth = env.order[0] = env.levels[0].next = 0
    env.levels[0].end = 1
    for word in range(RECENT_KEYS if env.key_words == 1 else 0):
        env.recent[word] = 0


@kernel
def met_lately(recent: Words, key: Words) -> bool:
    """A direct-mapped cache in front of a table of one-word keys, small enough to stay in the processor's."""
    slot = offset(recent, hash_of(key, 1) & RECENT_KEYS - 1)
    met = are_equal(slot, key, 1)
    copy_words(key, slot, 1)
    return met


@kernel
def bring_nearest(order: Words, first: int, end: int) -> None:
    best = first
    for entry in range(first + 1, end):
        best = entry if order[entry] < order[best] else best
    order[first], order[best] = order[best], order[first]


@kernel
def rank_of(env: Descent, child: int) -> int:
    if env.made == 1 or env.cache.tags[child & env.cache.mask] != child + 1:
        return child
    return max(min(distance(env, cached(env, child), 0), _FARTHEST), -_FARTHEST) << 32 | child


@inline_kernel
def expand_onto_stack(env: Descent, node: int, end: int, keys: Words) -> int:
    """A cached state is expanded where it lies, unless there are so many children that they would overwrite it."""
    env.first_node = env.first_slot = end
    env.room = min(env.node_room - end, env.cache.mask - (end - node))
    is_cached = env.room > 0 and env.cache.tags[node & env.cache.mask] == node + 1
    if is_cached and (outcome := expand(env, node, cached(env, node), keys)) != OUT_OF_ROOM:
        return outcome
    go_to(env, node)
    env.first_slot, env.room = end, env.node_room - end
    return expand(env, node, env.current, keys)


@inline_kernel
def descend_with(env: Descent, most_states: int, width: int) -> int:
    levels, depth, result = env.levels, env.depth, PAUSED
    while env.table.key_count < most_states and result == PAUSED and not peek(env.stop):
        turn, end = levels[depth].next, levels[depth].end
        if turn == end:
            depth -= 1
            result = EXHAUSTED if depth < 0 else PAUSED
            continue
        if env.guided:
            bring_nearest(env.order, turn, end)
        levels[depth].next, node = turn + 1, env.order[turn] & _NODE
        key = offset(env.keys, node * width)
        # A small game's state is quick to expand, so that is done while its slot is on the way from memory.
        if met_lately(env.recent, key) if width == 1 else not add(env.table, key, width):
            continue
        outcome = expand_onto_stack(env, node, end, offset(env.keys, end * width))
        if env.fuel < 0:
            break
        for child in range(end, end + env.made):
            prefetch_slot(env.table, offset(env.keys, child * width), width)
            env.order[child] = rank_of(env, child) if env.guided else child
        is_new = width != 1 or add(env.table, key, width)
        if outcome != EXPANDED:
            result = outcome
        elif is_new and env.made:
            depth += 1
            levels[depth].next, levels[depth].end = end, end + env.made
    env.depth = depth
    return result


@kernel
def descend(env: Descent, most_states: int) -> int:
    """Searches on until it has met so many states."""
    result = PAUSED
    while result == PAUSED and env.table.key_count < most_states and not peek(env.stop):
        if env.table.key_count == env.key_room:
            return OUT_OF_ROOM
        make_room(env.table, 1, env.most_slots, env.key_words)
        most = min(most_states, env.key_room if env.table.slot_count == env.most_slots else env.table.slot_count // 2)
        # A constant lets the compiler drop the loops over a key's words.
        result = descend_with(env, most, 1) if env.key_words == 1 else descend_with(env, most, env.key_words)
    return result


KERNELS = Kernels(begin_descent, descend)
