"""Tests of one card, such as `card.rank == 7`, that can be made on all cards at once, as a bit mask."""

from collections.abc import Callable
from functools import reduce
from operator import or_

from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.walk import mentions
from ..native.emitter import Val
from .card_sets import cards_by_value
from .zones import NativeState

_CLUBS = (1 << 52) // 15
# An attribute with more values than this is cheaper to test card by card.
MOST_VALUES = 16


def is_mask(condition: n.Expr, var: n.Var, span: int) -> bool:
    match condition:
        case _ if not mentions(condition, var):
            return True
        case n.Logic(_, left, right):
            return is_mask(left, var, span) and is_mask(right, var, span)
        case n.Not(operand):
            return is_mask(operand, var, span)
        case n.Has(cards, card):
            return card is var and not mentions(cards, var)
        case n.Exists() if cases := b.each_case(condition):
            return all(is_mask(case, var, span) for case in cases)
        case n.Compare("==", n.Read(counter, card), n.Const(value)) if card is var:
            return counter.spread == "card" and 0 <= value <= counter.maximum
        case n.Compare(op, left, right):
            mine, other = (left, right) if mentions(left, var) else (right, left)
            if cards_by_value(condition, var, span):
                return True
            values = cards_by_value(mine, var, span)
            return not mentions(other, var) and (_has_formula(op, mine, var) or 0 < len(values or ()) <= MOST_VALUES)
    return False


def _has_formula(op: str, mine: n.Expr, var: n.Var) -> bool:
    if isinstance(mine, n.Rank):
        return mine.card is var
    return op == "==" and (mine is var or (isinstance(mine, n.Suit) and mine.card is var))


def mask_where(condition: n.Expr, var: n.Var, span: int, state: NativeState, value: Callable[[n.Expr], Val]) -> Val:
    """For a condition that `is_mask`. The mask may have bits beyond the deck."""
    sets = state.sets

    def of(part: n.Expr) -> Val:
        return mask_where(part, var, span, state, value)

    match condition:
        case _ if not mentions(condition, var):
            return value(condition).select(sets.everything, 0)
        case n.Logic(op, left, right):
            return of(left) & of(right) if op == "and" else of(left) | of(right)
        case n.Not(operand):
            return ~of(operand)
        case n.Has(cards):
            return value(cards)
        case n.Exists():
            return reduce(or_, map(of, b.each_case(condition)))
        case n.Compare("==", n.Read(counter, card), n.Const(held)) if card is var:
            return state.cards_with(counter, held)
    assert isinstance(condition, n.Compare)
    if constant := cards_by_value(condition, var, span):
        return sets.of(constant.get(1, 0))
    on_left = mentions(condition.left, var)
    mine, other = (condition.left, value(condition.right)) if on_left else (condition.right, value(condition.left))
    if not _has_formula(condition.op, mine, var):
        mirrored = {"<": ">", "<=": ">="}.get(condition.op, "==") if on_left else condition.op
        parts = (
            other.compare(mirrored, k).select(sets.of(cards), 0)
            for k, cards in (cards_by_value(mine, var, span) or {}).items()
        )
        return reduce(or_, parts)
    if isinstance(mine, n.Suit):
        return (other & ~3).eq(0).select(sets.of(_CLUBS) << (other & 3), 0)
    if mine is var:
        return (other & -sets.bits).eq(0).select(sets.single(other), 0)
    lower, up_to = (((rank.max(0).min(13)) * 4).bit - 1 for rank in (other - 1, other))
    if condition.op == "==":
        return up_to & ~lower
    strict = condition.op == "<"
    return (lower if strict else up_to) if on_left else ~(up_to if strict else lower)
