"""Best-first search: greedy, weighted, or exact as A*.

Unless it is exact, it knows a state by a hash of its key. So it can find a line, and proves nothing.
"""

from ...codegen.interface import cards_missing, distance
from ...native.kernel import count, invoke, kernel, offset, peek, scramble
from ...native.loader import Kernels
from ...native.structs import Halves, Words, struct
from ..hash_table import HashTable, add, hash_of, index_at, make_room, prefetch_slot, slot_of, use_slots
from .children import EXPANDED, OUT_OF_ROOM, WIN, StateRing
from .tree import EXHAUSTED, PAUSED, Tree, expand, follow_line, go_to, plant

_NODE = (1 << 32) - 1
_FARTHEST = 1 << 16


@struct
class Frontier(Tree):
    heap: Words  # a node, under its priority
    heap_size: int
    node_count: int
    costs: Halves  # for each key of the table, the fewest moves to it so far
    child_keys: Words
    children: StateRing

    # A priority is a weighted sum of a state's distance and its moves, and a random number below `noise`.
    distance_weight: int
    move_weight: int
    noise: int
    seed: int

    is_exact: int
    is_bounded: int  # whether each card that is missing takes a move
    bound: int  # if it is exact: no line has fewer moves

    # If `stage_quota` is not 0, the states after a draw from the stock wait until so many before it have been expanded.
    # Otherwise a search draws too early or never, since the distances before and after a draw are not comparable.
    stage_quota: int
    stage_end: int
    stock_size: int
    stock_words: int
    waiting: Words
    waiting_count: int

    # If `reach` is not 0, a node is kept only within so many edges of a state of `corridor`.
    reach: int
    corridor: HashTable


@kernel
def key_width(env: Frontier) -> int:
    return env.key_words if env.is_exact else 1


@kernel
def begin_frontier(env: Frontier) -> None:
    plant(env, key_width(env))
    invoke(env.functions.pack, env, env.root, env.child_keys)
    if not env.is_exact:
        env.child_keys[0] = hash_of(env.child_keys, env.key_words)
    add(env.table, env.child_keys, key_width(env))
    env.heap[0] = env.costs[0] = env.bound = 0
    env.heap_size = env.node_count = 1
    env.stage_end, env.waiting_count = env.stage_quota, 0


@kernel
def fill_corridor(env: Frontier, hashes: Words, length: int) -> None:
    env.corridor.key_count = 0
    use_slots(env.corridor, 4 * length, 1)
    for index in range(length):
        add(env.corridor, offset(hashes, index), 1)


@kernel
def push(env: Frontier, entry: int) -> None:
    at = env.heap_size
    env.heap_size += 1
    while at and env.heap[at - 1 >> 1] > entry:
        env.heap[at], at = env.heap[at - 1 >> 1], at - 1 >> 1
    env.heap[at] = entry


@kernel
def pop(env: Frontier) -> int:
    env.heap_size -= 1
    heap, first, last, at = env.heap, env.heap[0], env.heap[env.heap_size], 0
    while (child := 2 * at + 1) < env.heap_size:
        child += child + 1 < env.heap_size and heap[child + 1] < heap[child]
        if last <= heap[child]:
            break
        heap[at], at = heap[child], child
    heap[at] = last
    return first


@kernel
def stock_size(env: Frontier, state: Words) -> int:
    first = env.stock_at >> 3
    return count(state[first]) + (count(state[first + 1]) if env.stock_words == 2 else 0)


@kernel
def next_stage(env: Frontier) -> None:
    env.heap_size, env.stage_end = 0, env.expanded + env.stage_quota
    for index in range(env.waiting_count):
        push(env, env.waiting[index])
    env.waiting_count = 0


@kernel
def is_worth_a_node(env: Frontier, key: Words, cost: int) -> bool:
    """Whether the state is new or, where moves count, reached in fewer."""
    width = key_width(env)
    if add(env.table, key, width):
        env.costs[env.table.key_count - 1] = cost
        return True
    if not (env.is_exact or env.reach):
        return False
    index = index_at(env.table, slot_of(env.table, key, width, width, hash_of(key, width)))
    is_shorter = cost < env.costs[index]
    env.costs[index] = min(env.costs[index], cost)
    return is_shorter


@kernel
def consider(env: Frontier, child: int, first_node: int) -> None:
    """Gives a child of the last expansion its place among the nodes and in the heap, or drops it."""
    node, key = env.nodes[first_node + child], offset(env.child_keys, child * env.key_words)
    state = offset(env.children.states, child * env.state_words)
    if env.reach:
        is_on_line = env.corridor.slots[slot_of(env.corridor, key, 1, 1, hash_of(key, 1))]
        node.off_line = 0 if is_on_line else env.nodes[node.parent].off_line + 1
        if node.off_line == env.reach:
            return
    least = node.cost + (cards_missing(env, state) if env.is_bounded else 0)
    if (env.goal == WIN and least >= env.best) or not is_worth_a_node(env, key, node.cost):
        return
    priority = least if env.is_exact or env.reach else env.move_weight * node.cost
    if env.distance_weight:
        priority += env.distance_weight * max(min(distance(env, state, 0), _FARTHEST), -_FARTHEST)
    if env.noise:
        priority += scramble(key[0] ^ env.seed) % env.noise
    index = env.node_count
    env.nodes[index] = node
    env.node_count += 1
    if env.cache.tags[index & env.cache.mask] == index + 1:  # from an earlier search
        env.cache.tags[index & env.cache.mask] = 0
    entry = min(priority, _NODE >> 1) << 32 | _NODE - index  # of equals, the newest comes first
    if env.stage_quota and stock_size(env, state) < env.stock_size:
        env.waiting[env.waiting_count] = entry
        env.waiting_count += 1
    else:
        push(env, entry)


@kernel
def advance(env: Frontier, most_expansions: int) -> int:
    """Searches on until it has expanded so many nodes."""
    while env.expanded < most_expansions and not peek(env.stop):
        if env.waiting_count and (not env.heap_size or env.expanded >= env.stage_end):
            next_stage(env)
        if not env.heap_size or (env.is_exact and env.heap[0] >> 32 >= env.best):
            return EXHAUSTED
        if env.node_count + env.children.mask >= env.node_room:
            return OUT_OF_ROOM
        entry = pop(env)
        node, env.bound = _NODE - (entry & _NODE) if env.expanded else 0, entry >> 32
        go_to(env, node)
        first_node, env.stock_size = env.node_count, stock_size(env, env.current)
        env.ring, env.first_node, env.first_slot, env.room = env.children, first_node, 0, env.children.mask
        outcome = expand(env, node, env.current, env.child_keys)
        env.expanded += 1
        if env.fuel < 0:
            break
        if outcome != EXPANDED:
            return outcome
        make_room(env.table, env.made, env.most_slots, key_width(env))
        for child in range(env.made):
            key = offset(env.child_keys, child * env.key_words)
            if not env.is_exact:
                key[0] = hash_of(key, env.key_words)
            prefetch_slot(env.table, key, key_width(env))
        for child in range(env.made):
            consider(env, child, first_node)
    return PAUSED


KERNELS = Kernels(begin_frontier, advance, fill_corridor, follow_line)
