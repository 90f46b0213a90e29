"""The parts of `cards.deadwood(...)` that depend on the deck alone, and so are worked out once."""

from ..deck import DeckSpec
from ..interpreter.expressions import function_of
from ..ir import nodes as n
from ..ir.walk import find, free_variables
from .tracing import caller, mistake
from .values import expected, is_whole


def _check_reads_only(var: n.Var, what: str, *nodes: n.Expr) -> None:
    reads_play = any(isinstance(node, n.Place | n.Read | n.Setting | n.Deck) for node in find(nodes, object))
    if reads_play or free_variables(nodes) - {var}:
        raise mistake(
            f"{what} can depend on nothing but the cards themselves. "
            "If it differs by reading or by round, choose between two deadwoods with either(...)"
        )


def melds_of(deck: DeckSpec, meld: n.Var, test: n.Expr, sizes: tuple[int, int]) -> n.Melds:
    _check_reads_only(meld, "what makes a meld", test)
    if not (isinstance(sizes, tuple) and len(sizes) == 2 and all(map(is_whole, sizes)) and 1 <= sizes[0] <= sizes[1]):
        raise expected("the least and the greatest size of a meld, such as sizes=(3, 5)", sizes)
    return n.Melds(deck, meld, test, int(sizes[0]), int(sizes[1]), n.Origin("melds", "", *caller()))


def points_of(deck: DeckSpec, card: n.Var, amount: n.Expr, present: n.Expr) -> n.LookupTable:
    _check_reads_only(card, "a card's points", amount, present)
    points, has_points = function_of(card, amount), function_of(card, present)
    for each in deck.cards:
        if not has_points(each) or points(each) < 0:
            raise mistake(f"every card needs points that are not negative, and {each} has none such")
    return n.LookupTable(tuple(points(each) if each in deck.cards else 0 for each in deck.by_number))
