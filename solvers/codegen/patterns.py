"""Trees that the language builds for questions about piles, for which a stack has a quicker answer than a loop."""

from ...models.ir import nodes as n
from ...models.ir.walk import mentions


def _is_same(one: n.Place, other: n.Place) -> bool:
    constants = [place.index.value for place in (one, other) if isinstance(place.index, n.Const)]
    same_copy = one.index is other.index or (len(constants) == 2 and constants[0] == constants[1])
    return one.zone is other.zone and same_copy


def top_of(cards: n.Expr) -> tuple[n.Place, n.Expr] | None:
    """For `pile.top(count)`, or a whole pile: the pile and the count."""
    match cards:
        case n.Filter(n.EachCard(var, n.Contents(place)), n.Compare("<", n.Depth(other, card), count)):
            return (place, count) if card is var and _is_same(place, other) and not mentions(count, var) else None
        case n.Contents(place) if place.zone.kind == "pile" and place.index is not None:
            return place, n.Size(cards)
    return None


def count_taken(move: n.Transfer) -> n.Expr | None:
    """How many cards it takes, if they are its source's first."""
    top = top_of(move.cards)
    return top[1] if top and _is_same(top[0], move.source) else None


def copy_holding(total: n.Total) -> tuple[n.Zone, n.Expr, bool] | None:
    """For `pile.copies.the(lambda k: pile[k].has(card))`: the pile, the card, and whether this part only counts."""
    match total:
        case n.Total(n.EachNumber(var, n.Const(1), n.Const(last)), n.Choose(test, then, n.Const(0))):
            has = _has_in_copy(test, var)
            if has and has[0].spread == last and (then is var or (isinstance(then, n.Const) and then.value == 1)):
                return *has, then is not var
    return None


def _has_in_copy(test: n.Expr, var: n.Var) -> tuple[n.Zone, n.Expr] | None:
    match test:
        case n.Has(n.Contents(n.Place(zone, n.Arithmetic("-", index, n.Const(1)))), n.Var() as card):
            return (zone, card) if index is var and card is not var else None
    return None
