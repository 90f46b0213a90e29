"""Goals: what an engine looks for, such as a claim failing. Only the interpreter decides whether a trace shows one."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Literal, assert_never

from ..models import State, Step
from ..models.interpreter.machine import machine_of
from ..models.interpreter.steps import legal_steps
from .liveness import refutes
from .rule_order import OrderConflict, conflict_at
from .trace import ReplayedTrace

CARDS_CONSERVED = "cards-conserved"
# The most states that the interpreter visits to show that there is no way out.
MOST_CLOSED_STATES = 5000

StepsFrom = Callable[[State], Iterable[Step]]
GoalKind = Literal[
    "violates", "meets", "fires", "gap", "contradiction", "deadlock", "trap", "endless", "cycle", "shut-out",
    "rule-order", "unmet",
]  # fmt: skip


@dataclass(frozen=True)
class Goal:
    """`violates` and `meets` name a claim and `fires` a rule. A `gap` or `contradiction` may name the rule at fault.

    A `cycle` is any return to an earlier state; it is `endless` if chance had no part in it. A `rule-order` names two
    musts that are due together, and whose order changes the result. `unmet` names an `eventually` claim.
    """

    kind: GoalKind
    name: str = ""

    @property
    def is_momentary(self) -> bool:
        """Whether a trace shows it by itself. A deadlock or a trap takes a search of what can follow."""
        return self.kind not in ("deadlock", "trap")

    def closed_set(
        self, state: State, most_states: int = MOST_CLOSED_STATES, steps_from: StepsFrom = legal_steps
    ) -> "ClosedSet | None":
        """For a deadlock or a trap: all that can follow a state, if that is one."""
        closed = closed_set(state, most_states, steps_from, only_passing=self.kind == "deadlock")
        return closed if self.is_met_in(closed) else None

    def is_met_in(self, closed: "ClosedSet | None") -> bool:
        """For a deadlock or a trap: whether that is one."""
        return closed is not None and closed.only_passing == (self.kind == "deadlock")

    def shown_by(self, run: ReplayedTrace, most_states: int = MOST_CLOSED_STATES) -> bool:
        """Whether the run ends by showing this."""
        final, book = run.final, run.dealt.variant.book
        match self.kind:
            case "violates" if self.name == CARDS_CONSERVED:
                return any(not (state.fault or state.conserves_cards) for state in run.last_states)
            case "violates" | "meets":
                meets = self.kind == "meets"
                claims = [c for c in book.claims if c.name == self.name and (c.kind != "always") == meets]
                return any(machine_of(book).judge(c, state) is meets for c in claims for state in run.last_states)
            case "fires":
                return any(firing.rule.name == self.name and not firing.rule.derived for firing in run.last_firings)
            case "gap" | "contradiction":
                fault = final.fault
                return fault is not None and fault.kind == self.kind and self.name in ("", fault.rules[0].name)
            case "deadlock" | "trap":
                return self.closed_set(final, most_states) is not None
            case "endless" | "cycle":
                return cycle_start(run, by_choice=self.kind == "endless") is not None
            case "shut-out":
                return final.over and bool(shut_out(run))
            case "rule-order":
                return order_conflict(run, self.name) is not None
            case "unmet":
                return any(refutes(run, each, most_states) for each in book.eventualities if each.name == self.name)
            case _:
                assert_never(self.kind)


def order_conflict(run: ReplayedTrace, name: str) -> OrderConflict | None:
    """That of the named pair of rules, in the run's last move."""
    return next(filter(None, (conflict_at(state, name) for state in run.last_states)), None)


def cycle_start(run: ReplayedTrace, *, by_choice: bool) -> int | None:
    """After how many moves the run was last in the state where it ends, if ever."""
    if run.final.over or run.final.fault:
        return None
    key = run.final.key
    for moves in reversed(range(len(run.steps))):
        if by_choice and any(firing.rule.chance or firing.rule.draws for firing in run.steps[moves].firings):
            return None
        if run.state_after(moves).key == key:
            return moves
    return None


def shut_out(run: ReplayedTrace) -> tuple[int, ...]:
    """The players who never had a turn. In a game with no free moves, any choice is one."""
    has_mays, rules = bool(run.dealt.variant.book.mays), (step.firings[0].rule for step in run.steps)
    turns = (rule.takes_a_turn or not (has_mays or rule.is_luck) for rule in rules)
    moved = {run.state_after(k).player for k, is_turn in enumerate(turns) if is_turn}
    return tuple(player for player in range(1, run.dealt.variant.players + 1) if player not in moved)


@dataclass(frozen=True)
class ClosedSet:
    """A state and all that can follow it, with no ending among them. Each move has the index of its target."""

    states: tuple[State, ...]
    moves: tuple[tuple[tuple[Step, int], ...], ...]

    @property
    def core(self) -> list[int]:
        """The states of a smallest part that play can go all round and never leave."""
        import networkx

        graph: networkx.DiGraph[int] = networkx.DiGraph()
        graph.add_nodes_from(range(len(self.states)))
        graph.add_edges_from((state, target) for state, moves in enumerate(self.moves) for _, target in moves)
        return min(map(sorted, networkx.attracting_components(graph)), key=lambda part: (len(part), part))

    @property
    def leeway(self) -> int:
        """How many states are worth listing to tell whether a play much like this one is stuck too."""
        return 2 * len(self.states) + 50

    @property
    def only_passing(self) -> bool:
        rules = {step.firings[0].rule for moves in self.moves for step, _ in moves}
        return all(rule.is_idle for rule in rules)


def closed_set(
    first: State,
    most_states: int = MOST_CLOSED_STATES,
    steps_from: StepsFrom = legal_steps,
    *,
    only_passing: bool = False,
) -> ClosedSet | None:
    """All that can follow a state; None if that includes an ending or a fault, or is too much to list.

    With `only_passing`, it is also None as soon as anyone has a real move.
    """
    if first.over or first.fault:
        return None
    states, pending = [first], [0]
    moves: dict[int, tuple[tuple[Step, int], ...]] = {}
    numbers: dict[Hashable, int] = {first.key: 0}
    while pending:  # the newest first, since an ending, if there is one, usually lies deep
        source, leaving = pending.pop(), []
        for step in steps_from(states[source]):
            if step.state.over or step.state.fault or (only_passing and not step.firings[0].rule.is_idle):
                return None
            number = numbers.setdefault(step.state.key, len(states))
            if number == len(states):
                if number == most_states:
                    return None
                states.append(step.state)
                pending.append(number)
            leaving.append((step, number))
        moves[source] = tuple(leaving)
    return ClosedSet(tuple(states), tuple(moves[source] for source in range(len(states))))
