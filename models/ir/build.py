"""Constructors that fold constants, so that a tree holds only what play can change."""

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial, reduce
from typing import Literal, TypeVar

from . import nodes as n
from .walk import mentions, rewrite

T = TypeVar("T")

TRUE, FALSE = n.Const(True), n.Const(False)
ZERO, ONE = n.Const(0), n.Const(1)
_LONGEST_CHAIN = 32
OPERATORS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": operator.mod,
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
}


def is_const(expr: n.Expr, value: int) -> bool:
    return isinstance(expr, n.Const) and expr.value == value


def arithmetic(op: Literal["+", "-", "*", "%"], left: n.Expr, right: n.Expr) -> n.Expr:
    if isinstance(left, n.Const) and isinstance(right, n.Const):
        return n.Const(OPERATORS[op](left.value, right.value))
    return n.Arithmetic(op, left, right)


def compare(op: Literal["==", "<", "<="], left: n.Expr, right: n.Expr) -> n.Expr:
    if isinstance(left, n.Const) and isinstance(right, n.Const):
        return n.Const(OPERATORS[op](left.value, right.value))
    return n.Compare(op, left, right)


def logic(op: Literal["and", "or"], left: n.Expr, right: n.Expr) -> n.Expr:
    deciding = op == "or"
    for one, other in (left, right), (right, left):
        if isinstance(one, n.Const):
            return one if one.value == deciding else other
    return left if left is right else n.Logic(op, left, right)


def all_of(*conditions: n.Expr) -> n.Expr:
    return _joined("and", conditions) if conditions else TRUE


def any_of(*conditions: n.Expr) -> n.Expr:
    return _joined("or", conditions) if conditions else FALSE


def _joined(op: Literal["and", "or"], conditions: tuple[n.Expr, ...]) -> n.Expr:
    """A long list is halved, so that the tree stays shallow."""
    if len(conditions) > _LONGEST_CHAIN:
        half = len(conditions) // 2
        return logic(op, _joined(op, conditions[:half]), _joined(op, conditions[half:]))
    return reduce(partial(logic, op), conditions)


def negate(condition: n.Expr) -> n.Expr:
    if isinstance(condition, n.Const):
        return n.Const(not condition.value)
    return condition.operand if isinstance(condition, n.Not) else n.Not(condition)


def choose(condition: n.Expr, then: n.Expr, otherwise: n.Expr) -> n.Expr:
    if isinstance(condition, n.Const):
        return then if condition.value else otherwise
    return n.Choose(condition, then, otherwise)


def lookup(values: Iterable[int], index: n.Expr) -> n.Expr:
    table = n.LookupTable(tuple(values))
    if isinstance(index, n.Const):
        return n.Const(table.values[index.value] if 0 <= index.value < len(table.values) else 0)
    return n.Lookup(table, index)


def conjuncts(condition: n.Expr) -> list[n.Expr]:
    if isinstance(condition, n.Logic) and condition.op == "and":
        return conjuncts(condition.left) + conjuncts(condition.right)
    return [condition]


def exists(over: n.Binder, body: n.Expr) -> n.Expr:
    """Keeps under the quantifier only what depends on it, so that subsets are seldom listed."""
    inside = [part for part in conjuncts(body) if mentions(part, over.var)]
    outside = [part for part in conjuncts(body) if part not in inside]
    return all_of(*outside, n.Exists(over, all_of(*inside)) if inside else _has_values(over))


def _has_values(over: n.Binder) -> n.Expr:
    if isinstance(over, n.EachCard):
        return compare("<", ZERO, n.Size(over.cards))
    if isinstance(over, n.EachNumber):
        return compare("<=", over.low, over.high)
    return all_of(
        compare("<=", ZERO, over.most),
        compare("<=", over.least, over.most),
        compare("<=", over.least, n.Size(over.cards)),
    )


@lru_cache(maxsize=4096)
def each_case(some: n.Exists) -> tuple[n.Expr, ...]:
    """Its body for each of a few plain numbers, such as those of the columns. Empty if it is over anything else."""
    match some.over:
        case n.EachNumber(var, n.Const(low), n.Const(high)) if high - low < _LONGEST_CHAIN:
            return tuple(_with_value(some.body, var, n.Const(number)) for number in range(low, high + 1))
    return ()


def _with_value(body: n.Expr, var: n.Var, value: n.Const) -> n.Expr:
    return specialise(rewrite(body, lambda node: value if node is var else node), {})


def specialise(root: T, settings: Mapping[str, int], kept: Mapping[int, object] | None = None) -> T:
    """`root` with those settings made constant, and all that follows from them folded. `kept` is as for `rewrite`."""

    def fold(node: object) -> object:
        match node:
            case n.Setting(name) if name in settings:
                return n.Const(settings[name])
            case n.Arithmetic(op, left, right):
                return arithmetic(op, left, right)
            case n.Compare(op, left, right):
                return compare(op, left, right)
            case n.Logic(op, left, right):
                return logic(op, left, right)
            case n.Not(operand):
                return negate(operand)
            case n.Choose(condition, then, otherwise):
                return choose(condition, then, otherwise)
            case n.Lookup(table, n.Const() as index):
                return lookup(table.values, index)
            case n.Exists(over, body):
                return exists(over, body)
            case tuple() if any(isinstance(statement, n.If) for statement in node):
                return tuple(kept for statement in node for kept in _taken(statement))
        return node

    return rewrite(root, fold, kept)


def _taken(statement: n.Statement) -> n.Block:
    if isinstance(statement, n.If) and isinstance(statement.condition, n.Const):
        return statement.then if statement.condition.value else statement.otherwise
    return (statement,)
