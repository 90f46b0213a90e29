"""The least deadwood, as a term. On a large deck Z3 is told only its range."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ....models.cards import mask_of, numbers_in
from ....models.interpreter.expressions import melds_in
from ....models.ir import nodes as n
from . import terms as t
from .terms import Symbol, Term

_MOST_CARDS_WORKED_OUT = 8


@dataclass(frozen=True, eq=False)
class MeldList(Symbol):
    """The data of a `deadwood` binder."""

    melds: n.Melds = field(kw_only=True)
    points: tuple[int, ...] = field(kw_only=True)

    def worked_out(self, has: Callable[[Term], Term], deck: Sequence[int]) -> Term | None:
        """The least over every union of melds that share no card; None if the deck is too large for that."""
        if len(deck) > _MOST_CARDS_WORKED_OUT:
            return None
        unions = {0}
        for meld in melds_in(self.melds)(mask_of(deck)):
            unions |= {union | meld for union in unions if not union & meld}
        most = t.ZERO
        for points, union in sorted((sum(self.points[card] for card in numbers_in(union)), union) for union in unions):
            most = t.ite(t.all_of(*(has(t.number(card)) for card in numbers_in(union))), t.number(points), most)
        return t.subtract(
            t.add(*(t.ite(has(t.number(card)), t.number(self.points[card]), t.ZERO) for card in deck)), most
        )


@lru_cache(maxsize=256)
def meld_list(melds: n.Melds, points: n.LookupTable) -> MeldList:
    return MeldList(0, sum(points.values), melds=melds, points=points.values)
