"""Mutation operators: each makes one small change to an expression, of the kind that a programmer makes by mistake."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...models import Card
from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import Rulebook
from ...models.ir.walk import find

_MOST_NAMED_CARDS = 3
# The parts that may change. An index must stay in range, so no operator reaches into one.
_MUTABLE_PARTS: dict[type, tuple[str, ...]] = {
    n.Arithmetic: ("left", "right"),
    n.Compare: ("left", "right"),
    n.Logic: ("left", "right"),
    n.SetOp: ("left", "right"),
    n.Not: ("operand",),
    n.Choose: ("condition", "then", "otherwise"),
    n.Size: ("cards",),
    n.Has: ("cards",),
    n.Filter: ("body",),
    n.Exists: ("body",),
    n.Total: ("body",),
    n.Deadwood: ("cards",),
}


def named_cards(book: Rulebook) -> list[Card]:
    """Those that the rules single out, as in `card == "QS"`. Variants of a game often differ in just these."""
    named: dict[int, None] = {}
    for test in find(book.rules, n.Logic):
        match test:
            case n.Logic("and", n.Compare("==", n.Rank(), n.Const(rank)), n.Compare("==", n.Suit(), n.Const(suit))):
                named[4 * (rank - 1) + suit] = None
    return [book.deck.by_number[card] for card in named if card in book.deck.cards][:_MOST_NAMED_CARDS]


def mutations(expr: n.Expr, named: Sequence[Card]) -> Iterator[n.Expr]:
    """Each differs from `expr` in one place. The changes nearest to its root come first."""
    pending: deque[tuple[n.Expr, Callable[[n.Expr], n.Expr]]] = deque([(expr, lambda whole: whole)])
    seen = {expr}
    while pending:
        node, put_back = pending.popleft()
        yield from map(put_back, _changes(node, named))
        for name in () if getattr(node, "op", "") == "%" else _MUTABLE_PARTS.get(type(node), ()):
            if (part := getattr(node, name)) not in seen:
                seen.add(part)
                pending.append((part, partial(_with_part, put_back, node, name)))


def _with_part(put_back: Callable[[n.Expr], n.Expr], node: Any, name: str, part: n.Expr) -> n.Expr:
    return put_back(replace(node, **{name: part}))


def _changes(node: n.Expr, named: Sequence[Card]) -> Iterator[n.Expr]:
    match node:
        case n.Logic(_, left, right) | n.SetOp(_, left, right) | n.Arithmetic("+" | "*", left, right):
            yield from (left, right)
        case n.Arithmetic("-" | "%", left):
            yield left
        case n.Compare("<", left, right):
            yield from (n.Compare("<=", left, right), n.Compare("<", n.Arithmetic("+", left, b.ONE), right))
        case n.Compare("<=", left, right):
            yield from (n.Compare("<", left, right), n.Compare("<=", left, n.Arithmetic("+", right, b.ONE)))
        case n.Compare("==", n.Size() | n.Total() as amount, n.Const(0)):
            yield n.Compare("<=", amount, b.ONE)
        case n.Compare("==", n.Rank() | n.Size() | n.Total() | n.Arithmetic() | n.Lookup() as left, right):
            yield from (n.Compare("<=", left, right), n.Compare("<=", right, left))
        case n.Choose(_, then, otherwise):
            yield from (then, otherwise)
        case n.Minimum(gives="first" | "last"):
            yield replace(node, gives="last" if node.gives == "first" else "first")
        case n.Exists(n.EachCard() as over, body):
            yield n.Compare("<", b.ONE, n.Size(n.Filter(over, body)))
    if isinstance(node, n.Exists | n.Filter | n.Total) and isinstance(each := node.over, n.EachCard):
        for card in named:
            overlooked = n.SetOp("minus", each.cards, n.Single(n.Const(int(card))))
            yield replace(node, over=n.EachCard(each.var, overlooked))
