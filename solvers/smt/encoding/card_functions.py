"""What the rules work out from one card alone, such as its points, or whether it is the two of clubs."""

from dataclasses import dataclass, field
from functools import lru_cache

from ....models import Variant
from ....models.interpreter.expressions import Frame, value_of
from ....models.interpreter.state import lay_out, layout_of
from ....models.ir import nodes as n
from ....models.ir.walk import children, expressions, find

_OF_A_CARD = (n.Const, n.Var, n.Arithmetic, n.Compare, n.Logic, n.Not, n.Choose, n.Rank, n.Suit, n.Lookup)
_MOST_WEIGHTS = 2
_MOST_CARDS_OF_A_KIND, _MOST_LANDMARKS = 4, 8


@dataclass(frozen=True)
class Weight:
    """A number for each card of the deck, which rules add up over a zone. It is `body`, with the card as `var`."""

    values: tuple[int, ...]
    var: n.Var = field(compare=False)
    body: n.Expr = field(compare=False)

    @property
    def least(self) -> int:
        """Of any set of cards."""
        return sum(value for value in self.values if value < 0)

    @property
    def most(self) -> int:
        return sum(value for value in self.values if value > 0)


def _card_read_by(expr: n.Expr) -> n.Var | None:
    """The variable of an expression that reads only the attributes of one card, and nothing of the state."""
    variables, parts = list(find(expr, n.Var)), list(expressions(expr))
    if len(variables) != 1 or not all(isinstance(part, _OF_A_CARD) for part in parts):
        return None
    readers = [part for part in parts if variables[0] in children(part)]
    return variables[0] if readers and all(isinstance(part, n.Rank | n.Suit | n.Lookup) for part in readers) else None


def _values(expr: n.Expr, var: n.Var, variant: Variant) -> tuple[int, ...]:
    value, frame, values = value_of(expr, layout_of(variant.book)), Frame(lay_out(variant, {})), []
    for card in variant.deck:
        frame.values[var] = card
        values.append(int(value(frame)))
    return tuple(values)


@lru_cache(maxsize=16)
def weights_of(variant: Variant) -> dict[tuple[n.Var, n.Expr], Weight]:
    """The weight that each total over a zone or the deck adds up, by its variable and body."""
    book, found = variant.specialised, {}
    for total in find((book.rules, book.claims), n.Total):
        over = total.over
        is_of_zone = isinstance(over, n.EachCard) and isinstance(over.cards, n.Contents | n.Deck)
        if is_of_zone and _card_read_by(total.body) is over.var:
            found[over.var, total.body] = Weight(_values(total.body, over.var, variant), over.var, total.body)
    kept = list(dict.fromkeys(found.values()))[:_MOST_WEIGHTS]
    return {key: kept[kept.index(weight)] for key, weight in found.items() if weight in kept}


def landmarks(variant: Variant) -> list[int]:
    """The few cards that the rules single out, such as the aces. A proof may need to know that they are somewhere."""
    book, kinds, seen = variant.specialised, dict[tuple[int, ...], None](), set[int]()
    pending: list[object] = [book.claims, book.rules]
    while pending:
        if id(node := pending.pop()) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, n.Compare | n.Logic) and (var := _card_read_by(node)):
            passes = _values(node, var, variant)
            kinds[tuple(card for card, value in zip(variant.deck, passes, strict=True) if value)] = None
        pending += reversed(children(node))
    few = sorted((kind for kind in kinds if len(kind) <= _MOST_CARDS_OF_A_KIND), key=len)
    return list(dict.fromkeys(card for kind in few for card in kind))[:_MOST_LANDMARKS]
