"""The attractor of each seat's wins: the states from which it can force one, if it sees every card."""

from ...native.kernel import kernel
from ...native.loader import Kernels
from ...native.structs import Bytes
from .expansion import FAILS_AT, MOVER_AT, SEATS, WINS_AT
from .scc import Components


@kernel
def attract(graph: Components, forces: Bytes, powerless: int) -> int:
    """Adds to each node's mask of seats, and returns how many nodes changed.

    In a node with one of the `powerless` flags, the mover is taken to have no say.
    """
    changed = 0
    for back in range(graph.nodes):
        node = graph.nodes - 1 - back
        flags = graph.flags[node]
        some, every = flags >> WINS_AT & SEATS, ~(flags >> FAILS_AT) & SEATS
        for edge in range(graph.starts[node], graph.starts[node + 1]):
            some |= forces[graph.targets[edge]]
            every &= forces[graph.targets[edge]]
        mover = 0 if flags & powerless else 1 << (flags >> MOVER_AT & 15) >> 1
        changed += forces[node] != some & (every | mover)
        forces[node] = some & (every | mover)
    return changed


KERNELS = Kernels(attract)
