"""Traversals that need not know one node from another."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from hashlib import sha256
from operator import attrgetter, is_not
from typing import Any, TypeVar

from ..deck import DeckSpec
from .nodes import CounterSpec, EachCard, EachNumber, EachSubset, Expr, Fault, LookupTable, Melds, Origin, Var, Zone

T = TypeVar("T")
_LEAVES = (Origin, Fault, Zone, CounterSpec, Var, DeckSpec, LookupTable)


def _branches(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) and not issubclass(kind, _LEAVES) else ()


@cache
def _children_of(kind: type) -> Callable[[object], tuple[object, ...]]:
    names = _branches(kind)
    if len(names) > 1:  # for one name, `attrgetter` gives no tuple
        return attrgetter(*names)
    return (lambda node: (getattr(node, names[0]),)) if names else lambda node: ()


def children(node: object) -> tuple[object, ...]:
    kind: type = type(node)
    return node if isinstance(node, tuple) else _children_of(kind)(node)


def find(root: object, kind: type[T]) -> Iterator[T]:
    """Each node of that kind at or under `root`, once, in the order written."""
    seen: set[int] = set()
    pending = [root]
    while pending:
        node = pending.pop()
        if id(node) not in seen:
            seen.add(id(node))
            if isinstance(node, kind):
                yield node
            pending.extend(reversed(children(node)))


def expressions(root: object) -> Iterator[Expr]:
    return (node for node in find(root, object) if isinstance(node, Expr))


def mentions(root: object, *variables: Var) -> bool:
    return any(var in variables for var in find(root, Var))


def free_variables(root: object) -> set[Var]:
    """Those that nothing under `root` binds."""
    bound = {node.var for node in find(root, object) if isinstance(node, EachCard | EachNumber | EachSubset | Melds)}
    return set(find(root, Var)) - bound


def without(root: object, kind: type) -> dict[int, object]:
    """By its id, each node that has none of that kind at or under it."""
    free: dict[int, object] = {}

    def note(node: object) -> object:
        if not isinstance(node, kind) and all(
            isinstance(each, str | int) or id(each) in free for each in children(node)
        ):
            free[id(node)] = node
        return node

    rewrite(root, note)
    return free


def rewrite(root: T, change: Callable[[Any], object], kept: Mapping[int, object] | None = None) -> T:
    """A copy of `root` with `change` applied to each node, children first. Shared nodes stay shared.

    The nodes that are `kept`, by their ids, are not looked into.
    """
    done: dict[int, Any] = dict(kept or {})

    def visit(node: Any) -> Any:
        if isinstance(node, str | int):
            return node
        if id(node) not in done:
            old = children(node)
            new = tuple(map(visit, old))
            rebuilt = node
            if any(map(is_not, new, old)):
                names = () if isinstance(node, tuple) else _branches(type(node))
                rebuilt = new if isinstance(node, tuple) else replace(node, **dict(zip(names, new, strict=True)))
            done[id(node)] = change(rebuilt)
        return done[id(node)]

    result: T = visit(root)
    return result


def fingerprint(root: object) -> str:
    """A digest of what a tree means: the same for the same rules, wherever and in whatever words they are written."""
    digest = sha256()
    numbers: dict[object, int] = {}
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            word = f"({len(node)}"
        elif not is_dataclass(node):
            word = repr(node)
        elif isinstance(node, Origin):
            word = node.name
        elif node in numbers:
            digest.update(f"#{numbers[node]} ".encode())
            continue
        else:
            numbers[node] = len(numbers)
            word = repr(node) if isinstance(node, _LEAVES) else ""
            if isinstance(node, Fault):
                word = repr((node.kind, [rule.name for rule in node.rules]))
        digest.update(f"{type(node).__name__}:{word} ".encode())
        pending.extend(children(node))
    return digest.hexdigest()
