"""The graph of a small search, for drawing."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import count
from typing import TYPE_CHECKING, Any

from ..models import InputError, State
from ..models.interpreter.machine import machine_of
from ..models.interpreter.observations import counters_of, outcome_of, zones_of
from ..models.interpreter.steps import legal_steps, start
from ..solvers.codegen.dealing import undealt
from .explore import Exploration

if TYPE_CHECKING:
    from networkx import MultiDiGraph

MOST_GRAPH_STATES = 20_000


def state_graph(exploration: Exploration) -> MultiDiGraph[Any]:
    """A node for each state and each kind of ending, and an edge for each move, all from the interpreter.

    Nodes have a `label` and a `kind`: position, choice, ending or fault. Node 0 is the first.
    """
    import networkx

    too_large = InputError(f"a graph is drawn of at most {MOST_GRAPH_STATES:,} states; take a smaller deal or deck")
    if not exploration.counted_all or exploration.states > MOST_GRAPH_STATES:
        raise too_large
    first = start(exploration.variant, exploration.deal) if exploration.deal else undealt(exploration.variant)
    graph: MultiDiGraph[Any] = networkx.MultiDiGraph()
    numbers: dict[Hashable, int] = {}
    states: list[State] = []

    def node(state: State) -> int:
        key = outcome_of(state) or state.key
        if key not in numbers:
            if len(states) > MOST_GRAPH_STATES + len(first.variant.book.faults) + 256:
                raise too_large
            numbers[key] = len(states)
            states.append(state)
            graph.add_node(numbers[key], label=outcome_of(state) or _label(state), kind=_kind(state))
        return numbers[key]

    node(first)
    edges = count()
    for number, state in enumerate(states):
        for step in legal_steps(state):
            # GraphML takes an edge's key for its id, which must be unique in the file.
            graph.add_edge(number, node(step.state), f"e{next(edges)}", label=str(step.move))
    return graph


def _kind(state: State) -> str:
    if state.fault or state.over:
        return "fault" if state.fault else "ending"
    return "position" if machine_of(state.variant.book).at_rest(state) else "choice"


def _label(state: State) -> str:
    zones = [zone for zone in zones_of(state) if zone.cards and not zone.spent]
    turn = [f"turn: player {state.player}"] if state.variant.players > 1 else []
    return "\n".join([*(f"{zone.name}: {zone.words}" for zone in zones), *counters_of(state), *turn])
