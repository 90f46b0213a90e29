"""The edges of a finished search, and what they show: deadlocks, traps and cycles."""

from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from itertools import accumulate, pairwise

from ..budget import OutOfBudget
from ..codegen.env import NEVER
from ..native.structs import Byte, Half, allocate
from .bfs import BreadthFirst, StateId
from .kernels import attractor, bfs, scc
from .kernels.expansion import AT_REST
from .kernels.scc import CAN_ACT, CAN_END, KERNELS, NO_WAY_OUT, ON_CYCLE, TRAP_AHEAD, Components

# A kind of state: the flags that are tested, and what they must be.
FlagTest = tuple[int, int]
DEADLOCKED = (AT_REST | CAN_END | CAN_ACT, AT_REST)
TRAPPED = (AT_REST | CAN_END | TRAP_AHEAD, AT_REST | TRAP_AHEAD)
CIRCLING = (AT_REST | ON_CYCLE, AT_REST | ON_CYCLE)
DEADLOCK_CORE = (NO_WAY_OUT | CAN_ACT, NO_WAY_OUT)
TRAP_CORE = (NO_WAY_OUT | CAN_ACT, NO_WAY_OUT | CAN_ACT)
ON_ANY_CYCLE = (ON_CYCLE, ON_CYCLE)
ON_OPEN_CYCLE = (ON_CYCLE | CAN_END, ON_CYCLE | CAN_END)
ON_CLOSED_CYCLE = (ON_CYCLE | NO_WAY_OUT, ON_CYCLE | NO_WAY_OUT)

_BYTES_A_NODE = 36
_STATES_A_JOB = 20_000


class Graph:
    """Raises `OutOfBudget` if the search's budget does not cover it. `sides` has a mask of each seat's team."""

    def __init__(self, search: BreadthFirst, sides: Sequence[int] = ()) -> None:
        search.budget.loading(KERNELS.load)
        self._search, self._first_ids = search, [0, *accumulate(search.counts)]
        first_edges = [0, *accumulate(shard.edges for shard in search.shards)]
        nodes, edges = self._first_ids[-1], first_edges[-1]
        if search.bytes_needed() + _BYTES_A_NODE * nodes + 4 * edges > search.budget.memory << 20:
            raise OutOfBudget("memory")
        self._graph = Components(nodes, allocate(int, nodes + 1), allocate(Half, edges), allocate(Half, nodes))
        self._graph.starts[nodes] = edges
        for shard, first_id, first_edge in zip(search.shards, self._first_ids, first_edges, strict=False):
            # At so great a depth, no event is noted as the soonest of its kind.
            shard.first_id, shard.next_edge, shard.depth = first_id, first_edge, NEVER - 1
            if sides:
                shard.sides = allocate(int, len(sides))
                for seat, side in enumerate(sides):
                    shard.sides[seat] = side
        with search.threads() as for_each_shard:
            for_each_shard(self._link, search.budget.workers)
        self.classify(ignored=0)

    def _link(self, shard: bfs.Shard) -> None:
        search, graph, count = self._search, self._graph, shard.table.key_count
        for first in range(0, count, _STATES_A_JOB):
            shard.next, shard.end = first, min(first + _STATES_A_JOB, count)
            search.run_kernel(bfs.link, shard, search.all_shards, graph.starts, graph.targets, graph.flags)

    def classify(self, ignored: int) -> None:
        """Works out each state's flags, as if no move left a state that has one of the `ignored` ones."""
        graph = self._graph
        graph.ignored = ignored
        graph.component, low, waiting, path = (allocate(Half, graph.nodes) for _ in range(4))
        KERNELS.run(scc.classify, graph, low, waiting, path, allocate(int, graph.nodes))

    def can_force(self, *, powerless: int) -> int:
        """A mask of the seats that can force a win from the first state. It takes the `sides`."""
        budget, forces = self._search.budget, allocate(Byte, self._graph.nodes)
        budget.loading(attractor.KERNELS.load)
        while attractor.KERNELS.run(attractor.attract, self._graph, forces, powerless):
            if not budget.seconds_left:
                raise budget.out_of("seconds")
        return int(forces[self._first_ids[self._search.layers[0].index(1)]])

    def count(self, kind: FlagTest) -> int:
        return KERNELS.run(scc.count_flagged, self._graph, *kind)

    def nearest(self, kind: FlagTest) -> StateId | None:
        """A state of that kind that takes the fewest moves."""
        nodes = [KERNELS.run(scc.first_flagged, self._graph, *ids, *kind) for ids in pairwise(self._first_ids)]
        return min((self._state_id(node) for node in nodes if node >= 0), key=self._search.depth_of, default=None)

    def _state_id(self, node: int) -> StateId:
        shard = bisect_right(self._first_ids, node) - 1
        return shard, node - self._first_ids[shard]

    def cycle_from(self, state: StateId) -> list[StateId]:
        """The states of a shortest way from a state that is on a cycle back to it."""
        targets, component = self._graph.targets, self._graph.component
        start = self._first_ids[state[0]] + state[1]
        parents: dict[int, int] = {}
        queue = deque([start])
        while start not in parents:
            node = queue.popleft()
            for target in targets[self._graph.starts[node] : self._graph.starts[node + 1]]:
                if target not in parents and component[target] == component[start]:
                    parents[target] = node
                    queue.append(target)
        way = [start]
        while parents[way[-1]] != start:
            way.append(parents[way[-1]])
        return [self._state_id(node) for node in reversed(way)]
