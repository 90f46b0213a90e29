"""The truth about one position of a solitaire, move by move, by the executor alone."""

from collections import deque
from functools import cached_property
from typing import NamedTuple

from .declarations import TooLarge
from .executor import Fault


class Move(NamedTuple):
    """`action` is a rule's name and its arguments. Only a `may` has a `cost`."""

    action: tuple
    cost: int
    after: "tuple | Fault"


class Plays:
    """`moves` has those of each position that can follow the `first`, and `fewest` the least cost of reaching it."""

    def __init__(self, executor, first, most_states):
        self.executor, self.first, self.moves, self.fewest = executor, executor.settle(first)[1], {}, {}
        mays, queue = {rule.name for rule in executor.game.rules if rule.kind == "may"}, deque([(0, self.first)])
        while queue:
            cost, state = queue.popleft()
            if state in self.moves:
                continue
            if len(self.moves) == most_states:
                raise TooLarge
            steps = [] if isinstance(state, Fault) else executor.node(state).steps
            self.moves[state] = [Move(step[:2], step.rule in mays, executor.settle(step.after)[1]) for step in steps]
            self.fewest[state] = cost
            for move in self.moves[state]:
                (queue.append if move.cost else queue.appendleft)((cost + move.cost, move.after))
        self.positions = [state for state in self.moves if not isinstance(state, Fault)]
        self.is_faulty = len(self.positions) < len(self.moves)
        self.endings = [state for state in self.positions if executor.node(state).over]
        self.unfinished = [state for state in self.positions if not executor.node(state).over]
        self.wins = [state for state in self.endings if executor.winners(state)]

    @cached_property
    def fewest_to_win(self):
        return min((self.fewest[state] for state in self.wins), default=None)

    def wins_when_pruned(self):
        """Whether a win is left by the declarations about moves, whichever safe move a search takes.

        A situation is a position, and the move that has just prepared another, if any. It is won if one of the ways
        on is, and all that a search may be forced into are too.
        """
        ways, forced, pending = {}, {}, [(self.first, None)]
        while pending:
            if (situation := pending.pop()) not in ways:
                ways[situation], forced[situation] = list(self._ways(*situation)), list(self._forced(*situation))
                pending += ways[situation] + forced[situation]
        won = {situation for situation in ways if situation[0] in self.wins}
        while more := {each for each in ways.keys() - won if won & {*ways[each]} and won >= {*forced[each]}}:
            won |= more
        return (self.first, None) in won

    def _ways(self, state, prepared):
        for move in self.moves[state]:
            said = self.executor.declared_of(state).get(move.action, {})
            if "needless" in said:
                continue
            if not prepared or move.action[0] in prepared[1]:
                yield move.after, (move.action, said["only before"]) if "only before" in said else None
            elif move.action == prepared[0] and "only before" in said:
                yield move.after, prepared

    def _forced(self, state, prepared):
        """A safe move, or one that can follow a preparing move that is made any number of times."""
        for move in () if prepared else self.moves[state]:
            said = self.executor.declared_of(state).get(move.action, {})
            yield from [(move.after, None)] * ("safe" in said)
            later, passed = move.after, set()
            while "only before" in said and later not in passed:
                passed.add(later)
                for each in self.moves[later]:
                    is_safe = "safe" in self.executor.declared_of(later).get(each.action, {})
                    yield from [(each.after, None)] * (is_safe and each.action[0] in said["only before"])
                later = next((each.after for each in self.moves[later] if each.action == move.action), later)
