"""A state graph as GraphML or DOT."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..models import InputError
from .escaping import printable

if TYPE_CHECKING:
    from networkx import MultiDiGraph

_COLOURS = {"position": "white", "choice": "lightgrey", "ending": "palegreen", "fault": "salmon"}


def check_name(path: str) -> None:
    if Path(path).suffix.lower() not in (".graphml", ".dot", ".gv"):
        raise InputError(f"a graph's file name ends in .graphml, .dot or .gv, and {path!r} does not")


def by_name(graph: MultiDiGraph[Any], path: str) -> str:
    """The graph in the format that a file of that name should have."""
    import networkx

    graph, as_dot = graph.copy(), Path(path).suffix.lower() != ".graphml"
    for attributes in [*(data for _, data in graph.nodes(data=True)), *(data for *_, data in graph.edges(data=True))]:
        lines = [printable(line) for line in attributes["label"].split("\n")]
        # networkx leaves the quoting of DOT to its caller.
        quoted = "\\n".join(line.replace("\\", "\\\\").replace('"', '\\"') for line in lines)
        attributes["label"] = f'"{quoted}"' if as_dot else "\n".join(lines)
        if as_dot and "kind" in attributes:
            attributes.update(shape="box", style="filled", fillcolor=_COLOURS[attributes["kind"]])
    if as_dot:
        return str(networkx.nx_pydot.to_pydot(graph).to_string())
    return "\n".join(networkx.generate_graphml(graph)) + "\n"
