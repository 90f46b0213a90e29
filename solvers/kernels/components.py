"""What can follow each state of a finished search, from the strongly connected components of its graph."""

from ..native.words import Words, half, kernel, pointer, set_half
from .env import ACTIVE, ENDS

# Added to a state's flags. A trap's core is a component that play cannot leave or end, and in which someone can act.
CAN_END, CAN_ACT, TRAP_AHEAD, NO_WAY_OUT, ON_CYCLE = 16, 32, 64, 128, 256
OWN_FLAGS = 15
# The graph's words: sizes, then addresses. Edges out of a state that has a flag of IGNORED are left out.
NODES, IGNORED, STARTS, TARGETS, NODE_FLAGS, COMPONENT, LOW, WAITING, PATH, NEXT_EDGE, GRAPH_WORDS = range(11)
FINISHED = 1 << 31


@kernel
def edges_end(graph: Words, node: int) -> int:
    return pointer(graph[STARTS])[node + (0 if half(pointer(graph[NODE_FLAGS]), node) & graph[IGNORED] else 1)]


@kernel
def close_component(graph: Words, first: int, end: int) -> None:
    """The waiting states from `first` on are a component, and all components that it leads to are closed."""
    flags, component, waiting = pointer(graph[NODE_FLAGS]), pointer(graph[COMPONENT]), pointer(graph[WAITING])
    name = FINISHED | half(waiting, first)
    for index in range(first, end):
        set_half(component, half(waiting, index), name)
    shared = NO_WAY_OUT
    for index in range(first, end):
        node = half(waiting, index)
        shared |= CAN_ACT if half(flags, node) & ACTIVE else 0
        if half(flags, node) & ENDS:
            shared = shared & ~NO_WAY_OUT | CAN_END
        for edge in range(pointer(graph[STARTS])[node], edges_end(graph, node)):
            target = half(pointer(graph[TARGETS]), edge)
            if half(component, target) == name:
                shared |= ON_CYCLE
            else:
                shared = shared & ~NO_WAY_OUT | half(flags, target) & (CAN_END | CAN_ACT | TRAP_AHEAD)
    if shared & NO_WAY_OUT and shared & CAN_ACT:
        shared |= TRAP_AHEAD
    for index in range(first, end):
        node = half(waiting, index)
        set_half(flags, node, half(flags, node) & OWN_FLAGS | shared)


@kernel
def classify(graph: Words) -> int:
    """Tarjan's algorithm, without recursion. `COMPONENT` starts zeroed, and holds visiting order until it is final."""
    order, low, waiting = pointer(graph[COMPONENT]), pointer(graph[LOW]), pointer(graph[WAITING])
    path, next_edge = pointer(graph[PATH]), pointer(graph[NEXT_EDGE])
    top = 0
    for root in range(graph[NODES]):
        depth, entering = -1, root if half(order, root) == 0 else -1
        while entering >= 0 or depth >= 0:
            if entering >= 0:
                # A place on the waiting stack serves as the visiting order: it is only compared among those waiting.
                set_half(waiting, top, entering)
                top, depth = top + 1, depth + 1
                set_half(order, entering, top)
                set_half(low, depth, top)
                set_half(path, depth, entering)
                next_edge[depth], entering = pointer(graph[STARTS])[entering], -1
            node = half(path, depth)
            if next_edge[depth] < edges_end(graph, node):
                target = half(pointer(graph[TARGETS]), next_edge[depth])
                next_edge[depth] += 1
                if half(order, target) == 0:
                    entering = target
                else:
                    set_half(low, depth, min(half(low, depth), half(order, target)))
                continue
            if half(low, depth) == half(order, node):
                close_component(graph, half(low, depth) - 1, top)
                top = half(low, depth) - 1
            else:
                set_half(low, depth - 1, min(half(low, depth - 1), half(low, depth)))
            depth -= 1
    return 0


@kernel
def count_flagged(flags: Words, nodes: int, tested: int, wanted: int) -> int:
    found = 0
    for node in range(nodes):
        found += 1 if half(flags, node) & tested == wanted else 0
    return found


@kernel
def first_flagged(flags: Words, first: int, end: int, tested: int, wanted: int) -> int:
    for node in range(first, end):
        if half(flags, node) & tested == wanted:
            return node
    return -1
