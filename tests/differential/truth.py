"""All that can follow some deals, by the executor alone."""

from collections import deque
from functools import cached_property
from itertools import islice

import networkx

from .declarations import TooLarge
from .executor import Fault

DEADLOCK, TRAP, CYCLE = ("deadlock", ""), ("trap", ""), ("cycle", "")


class Truth:
    """`depth` has the fewest moves that reach each state, and `fewest` those that show each goal of one moment."""

    def __init__(self, executor, firsts, most_states):
        self.executor, self.depth, self.fewest, self.steps = executor, {}, {}, 0
        self.firsts = list(islice(firsts, most_states))
        # With so many deals the states would seldom fit, and it is dear to find that out.
        if not 0 < 4 * len(self.firsts) <= most_states:
            raise TooLarge
        # Breadth first, with the steps that are not moves put at the front of the queue.
        queue = deque((0, state) for state in self.firsts)
        while queue:
            moves, state = queue.popleft()
            if state in self.depth:
                continue
            self.depth[state], node = moves, executor.node(state)
            self.steps += len(node.steps)
            if len(self.depth) > most_states or self.steps > 4 * most_states:
                raise TooLarge
            self._note(node.shows, moves)
            for step in node.steps:
                after = moves + (step.move is not None)
                self._note([("fires", step.rule)] if step.rule else [], after)
                if isinstance(step.after, Fault):
                    self._note([tuple(step.after)], after)
                else:
                    (queue.appendleft if step.move is None else queue.append)((after, step.after))

    @classmethod
    def of_every_deal(cls, executor, most_states):
        return cls(executor, (executor.lay_out(deal, order_known=False) for deal in executor.deals()), most_states)

    def _note(self, goals, moves):
        for goal in goals:
            self.fewest[goal] = min(moves, self.fewest.get(goal, moves))

    def _graph(self, *, moves):
        graph = networkx.DiGraph()
        graph.add_nodes_from(self.depth)
        for state in self.depth:
            steps = self.executor.node(state).steps
            graph.add_edges_from((state, step.after) for step in steps if moves or step.move is None)
        return graph

    @cached_property
    def fires_for_ever(self):
        return not networkx.is_directed_acyclic_graph(self._graph(moves=False))

    @cached_property
    def goals(self):
        """A deadlock or a trap counts here only if play can go all round it."""
        graph, goals = self._graph(moves=True), set(self.fewest)
        goals |= {stuck(self.executor, next(iter(part))) for part in networkx.attracting_components(graph)} - {None}
        return goals if networkx.is_directed_acyclic_graph(graph) else goals | {CYCLE}

    @cached_property
    def winnable(self):
        return any(self.executor.node(state).over and self.executor.winners(state) for state in self.depth)

    def shown_within(self, goal, moves):
        """Whether some play of at most so many moves shows a goal."""
        if goal not in (DEADLOCK, TRAP):
            return self.fewest.get(goal, moves + 1) <= moves
        near = (state for state, depth in self.depth.items() if depth <= moves)
        return any(stuck(self.executor, real) == goal for state in near for real in self.executor.orders_of(state))


def stuck(executor, first):
    """DEADLOCK or TRAP if no ending and no fault can follow a state; otherwise None."""
    seen, pending, idle = {first}, [first], True
    while pending:
        state = pending.pop()
        if isinstance(state, Fault) or executor.node(state).over:
            return None
        for step in executor.node(state).steps:
            idle &= step.idle
            if step.after not in seen:
                seen.add(step.after)
                pending.append(step.after)
    return DEADLOCK if idle else TRAP
