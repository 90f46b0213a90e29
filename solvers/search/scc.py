"""The edges of a finished search, and what they show: deadlocks, traps and cycles."""

from bisect import bisect_right
from collections import deque
from itertools import accumulate

from .. import fixed, kernels
from ..budget import OutOfBudget
from ..kernels import components as c
from ..kernels import env as slots
from ..kernels import frontier as job_slots
from ..native.buffers import Buffer
from .bfs import BreadthFirst, StateId

# Each kind of state, as the flags that are tested and what they must be.
FlagTest = tuple[int, int]
DEADLOCKED = (slots.AT_REST | c.CAN_END | c.CAN_ACT, slots.AT_REST)
TRAPPED = (slots.AT_REST | c.CAN_END | c.TRAP_AHEAD, slots.AT_REST | c.TRAP_AHEAD)
CIRCLING = (slots.AT_REST | c.ON_CYCLE, slots.AT_REST | c.ON_CYCLE)
DEADLOCK_CORE = (c.NO_WAY_OUT | c.CAN_ACT, c.NO_WAY_OUT)
TRAP_CORE = (c.NO_WAY_OUT | c.CAN_ACT, c.NO_WAY_OUT | c.CAN_ACT)
ON_CYCLE = (c.ON_CYCLE, c.ON_CYCLE)
ON_OPEN_CYCLE = (c.ON_CYCLE | c.CAN_END, c.ON_CYCLE | c.CAN_END)

_BYTES_A_NODE = 36
_STATES_A_JOB = 20_000


class Graph:
    """Raises `OutOfBudget` if the search's budget does not cover it."""

    def __init__(self, search: BreadthFirst) -> None:
        self._search, counts = search, search.store.counts
        self._first_ids = [0, *accumulate(counts)]
        self._first_edges = [0, *accumulate(search.job(shard)[job_slots.EDGES] for shard in search.shards)]
        self._nodes, edges = self._first_ids[-1], self._first_edges[-1]
        needed = search.store.bytes_with([0] * len(counts)) + _BYTES_A_NODE * self._nodes + 4 * edges
        if needed > search.budget.memory << 20:
            raise OutOfBudget("memory")
        self._starts, self._targets = Buffer(self._nodes + 1), Buffer(edges // 2 + 1)
        self._starts.words[self._nodes] = edges
        self._flags = self._halves()
        for shard in search.shards:
            search.store.set_header(shard, slots.FIRST_ID, self._first_ids[shard])
        with search.threads() as for_each_shard:
            for_each_shard(self._link, search.budget.workers)
        self.classify(ignored=0)

    def _halves(self) -> Buffer:
        return Buffer(self._nodes // 2 + 1)

    def _link(self, shard: int) -> None:
        job, count = self._search.job(shard), self._search.store.counts[shard]
        job[job_slots.OUT], job[job_slots.OUT_COUNT] = self._targets.address, self._first_edges[shard]
        job[job_slots.NODE_FLAGS], job[job_slots.EDGE_STARTS] = self._flags.address, self._starts.address
        self._search.envs[shard].words[slots.STEPS] = slots.NEVER - 1
        for first in range(0, count, _STATES_A_JOB):
            job[job_slots.NEXT], job[job_slots.END] = first, min(first + _STATES_A_JOB, count)
            self._search.run_job(kernels.link, shard)

    def classify(self, ignored: int) -> None:
        """Works out each state's flags, as if no move left a state that has one of the `ignored` ones."""
        self._component = self._halves()
        work = [self._component, self._halves(), self._halves(), self._halves(), Buffer(self._nodes)]
        graph = Buffer(c.GRAPH_WORDS)
        graph.write(0, [self._nodes, ignored, *(b.address for b in (self._starts, self._targets, self._flags, *work))])
        fixed.run(kernels.classify, graph.address)

    def count(self, kind: FlagTest) -> int:
        return fixed.run(kernels.count_flagged, self._flags.address, self._nodes, *kind)

    def nearest(self, kind: FlagTest) -> StateId | None:
        """A state of that kind that takes the fewest moves."""
        ranges = zip(self._first_ids, self._first_ids[1:], strict=False)
        nodes = [fixed.run(kernels.first_flagged, self._flags.address, *ids, *kind) for ids in ranges]
        return min((self._place(node) for node in nodes if node >= 0), key=self._search.depth_of, default=None)

    def _place(self, node: int) -> StateId:
        shard = bisect_right(self._first_ids, node) - 1
        return shard, node - self._first_ids[shard]

    def cycle_from(self, place: StateId) -> list[StateId]:
        """The states of a shortest way from a state that is on a cycle back to it."""
        targets, component = self._targets.words.cast("B").cast("I"), self._component.words.cast("B").cast("I")
        start = self._first_ids[place[0]] + place[1]
        parents: dict[int, int] = {}
        queue = deque([start])
        while start not in parents:
            node = queue.popleft()
            for target in targets[self._starts.words[node] : self._starts.words[node + 1]]:
                if target not in parents and component[target] == component[start]:
                    parents[target] = node
                    queue.append(target)
        way = [start]
        while parents[way[-1]] != start:
            way.append(parents[way[-1]])
        return [self._place(node) for node in reversed(way)]
