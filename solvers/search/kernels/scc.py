"""What can follow each state of a finished search, from the strongly connected components of its graph."""

from ...codegen.env import ACTIVE
from ...native.kernel import kernel
from ...native.loader import Kernels
from ...native.structs import Halves, Struct, Words, struct
from .expansion import ENDS

# Added to a state's own flags. A trap's core is a component that play cannot leave or end, where someone can act.
CAN_END, CAN_ACT, TRAP_AHEAD, NO_WAY_OUT, ON_CYCLE = 16, 32, 64, 128, 256
OWN_FLAGS = ~(CAN_END | CAN_ACT | TRAP_AHEAD | NO_WAY_OUT | ON_CYCLE)
FINISHED = 1 << 31


@struct
class Components(Struct):
    """The edges of node `n` lead to `targets[starts[n]:starts[n + 1]]`."""

    nodes: int
    starts: Words
    targets: Halves
    flags: Halves
    ignored: int  # the edges of a node with one of these flags are left out
    component: Halves


@kernel
def edges_end(graph: Components, node: int) -> int:
    return graph.starts[node + (0 if graph.flags[node] & graph.ignored else 1)]


@kernel
def close_component(graph: Components, waiting: Halves, first: int, end: int) -> None:
    """The waiting nodes from `first` on are a component, and all components that it leads to are closed."""
    flags, component, name = graph.flags, graph.component, FINISHED | waiting[first]
    for index in range(first, end):
        component[waiting[index]] = name
    shared = NO_WAY_OUT
    for index in range(first, end):
        node = waiting[index]
        shared |= CAN_ACT if flags[node] & ACTIVE else 0
        if flags[node] & ENDS:
            shared = shared & ~NO_WAY_OUT | CAN_END
        for edge in range(graph.starts[node], edges_end(graph, node)):
            target = graph.targets[edge]
            if component[target] == name:
                shared |= ON_CYCLE
            else:
                shared = shared & ~NO_WAY_OUT | flags[target] & (CAN_END | CAN_ACT | TRAP_AHEAD)
    if shared & NO_WAY_OUT and shared & CAN_ACT:
        shared |= TRAP_AHEAD
    for index in range(first, end):
        flags[waiting[index]] = flags[waiting[index]] & OWN_FLAGS | shared


@kernel
def classify(graph: Components, low: Halves, waiting: Halves, path: Halves, next_edge: Words) -> None:
    """Tarjan's algorithm, without recursion. `component` starts zeroed, and holds visiting order until it is final."""
    order, top = graph.component, 0
    for root in range(graph.nodes):
        depth, entering = -1, root if order[root] == 0 else -1
        while entering >= 0 or depth >= 0:
            if entering >= 0:
                # A place on the waiting stack serves as the visiting order: it is only compared among those waiting.
                waiting[top] = entering
                top, depth = top + 1, depth + 1
                order[entering], low[depth], path[depth] = top, top, entering
                next_edge[depth], entering = graph.starts[entering], -1
            node = path[depth]
            if next_edge[depth] < edges_end(graph, node):
                target = graph.targets[next_edge[depth]]
                next_edge[depth] += 1
                if order[target] == 0:
                    entering = target
                else:
                    low[depth] = min(low[depth], order[target])
                continue
            if low[depth] == order[node]:
                close_component(graph, waiting, low[depth] - 1, top)
                top = low[depth] - 1
            else:
                low[depth - 1] = min(low[depth - 1], low[depth])
            depth -= 1


@kernel
def count_flagged(graph: Components, tested: int, wanted: int) -> int:
    found = 0
    for node in range(graph.nodes):
        found += graph.flags[node] & tested == wanted
    return found


@kernel
def first_flagged(graph: Components, first: int, end: int, tested: int, wanted: int) -> int:
    for node in range(first, end):
        if graph.flags[node] & tested == wanted:
            return node
    return -1


KERNELS = Kernels(classify, count_flagged, first_flagged)
