"""The tree that a search for a win grows. It keeps edges, and replays them to get a state that is no longer cached."""

from ...codegen.env import NEVER
from ...codegen.interface import copy_state
from ...native.kernel import inline_kernel, invoke, kernel, offset
from ...native.structs import Words, struct
from ..hash_table import HashTable, hash_of, use_slots
from .children import ONE_IS_SAFE, Expanding, StateRing

# What a search returns, beside `FOUND` and `OUT_OF_ROOM`.
PAUSED, EXHAUSTED = 4, 5
_FIRST_SLOTS = 1 << 12


@struct
class Tree(Expanding):
    """Node 0 is the root."""

    root: Words
    cache: StateRing
    current: Words
    spare_keys: Words  # room for two
    node_room: int
    table: HashTable
    key_room: int
    most_slots: int
    expanded: int
    line: Words  # the edges of the best line
    line_length: int


@kernel
def plant(env: Tree, width: int) -> None:
    """Forgets all but the root."""
    env.expanded = env.table.key_count = 0
    env.fuel, env.line_length = NEVER, -1
    use_slots(env.table, min(_FIRST_SLOTS, env.most_slots), width)
    for event in range(env.event_count):
        env.events[event].times = 0


@kernel
def cached(env: Tree, node: int) -> Words:
    if not node:
        return env.root
    return offset(env.cache.states, (node & env.cache.mask) * env.state_words)


@kernel
def take_edge(env: Tree, edge: int, slot: int) -> None:
    """From the `current` state. The next one is cached in that slot, and is then current."""
    env.ring, env.first_slot, env.only_edge, env.safe_edge = env.cache, slot, edge, 0
    invoke(env.functions.inlined_kernel, env, env.current, env.spare_keys)
    copy_state(env, cached(env, slot), env.current)


@kernel
def go_to(env: Tree, node: int) -> None:
    """Makes its state the `current` one."""
    start = node
    while start and env.cache.tags[start & env.cache.mask] != start + 1:
        env.nodes[env.nodes[start].parent].onward = start
        start = env.nodes[start].parent
    copy_state(env, cached(env, start), env.current)
    while start != node and env.fuel >= 0:
        start = env.nodes[start].onward
        take_edge(env, env.nodes[start].edge, start)


@kernel
def save_line(env: Tree, node: int) -> None:
    length, at = 0, node
    while at:
        length, at = length + 1, env.nodes[at].parent
    env.line[length], env.line_length = env.best_edge, length + 1
    for index in range(length - 1, -1, -1):
        env.line[index], node = env.nodes[node].edge, env.nodes[node].parent


@inline_kernel
def expand(env: Tree, node: int, state: Words, keys: Words) -> int:
    """Returns `EXPANDED`, `FOUND` or `OUT_OF_ROOM`."""
    env.node = node
    env.only_edge = env.safe_edge = env.best_edge = 0
    result = invoke(env.functions.inlined_kernel, env, state, keys)
    if result == ONE_IS_SAFE:
        env.only_edge = env.safe_edge
        result = invoke(env.functions.inlined_kernel, env, state, keys)
    if env.best_edge and env.fuel >= 0:
        save_line(env, node)
    return result


@kernel
def follow_line(env: Tree, hashes: Words) -> None:
    """Takes the edges of the best line, which may fill the `log`, and writes a hash of each state's key."""
    copy_state(env, env.root, env.current)
    for index in range(env.line_length):
        take_edge(env, env.line[index], 1)
        invoke(env.functions.pack, env, env.current, env.spare_keys)
        hashes[index] = hash_of(env.spare_keys, env.key_words)
    env.cache.tags[1 & env.cache.mask] = 0
