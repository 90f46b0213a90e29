"""Cards that a rule has dealt, and that are still to come. Counters remember them, and derived rules draw them."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import Param, Requirement, Rule

DEAL_VERB = "deal"
# Stands for "some cards are still to come", until every rule has been traced.
IS_DEALING = n.CounterSpec("(is dealing)", 1, holds="flag")


@dataclass(frozen=True)
class Owed:
    """One call of `stock.deal`. `copy` is the constant index of the zone's copy, or the counter that holds it."""

    stock: n.Zone
    count: n.CounterSpec
    zone: n.Zone
    copy: n.Const | n.CounterSpec
    face_down: n.CounterSpec
    face_up: int | None
    shortage: n.Stop | None  # None if the cards come only while the stock lasts

    @property
    def is_due(self) -> n.Expr:
        return b.compare("<", b.ZERO, n.Read(self.count, b.ZERO))

    def _settled(self) -> n.Block:
        """The counters go back to 0, so that they do not tell two positions apart."""
        return tuple(
            n.Assign(each, b.ZERO, b.ZERO) for each in (self.count, self.copy) if isinstance(each, n.CounterSpec)
        )

    def drawing(self, card: n.Var) -> n.Block:
        left = n.Read(self.count, b.ZERO)
        index = self.copy if isinstance(self.copy, n.Const) else n.Read(self.copy, b.ZERO)
        block: list[n.Statement] = [n.Transfer(n.Single(card), n.Place(self.stock, b.ZERO), n.Place(self.zone, index))]
        if self.face_up is not None:
            block.append(
                n.If(b.compare("<", n.Const(self.face_up), left), (n.AssignEach(self.face_down, n.Single(card), 1),))
            )
        one_fewer = n.Assign(self.count, b.ZERO, b.arithmetic("-", left, b.ONE))
        return (*block, n.If(b.compare("==", left, b.ONE), self._settled(), (one_fewer,)))

    def running_out(self) -> n.Block:
        return (self.shortage,) if self.shortage else self._settled()


def rules_for(origin: n.Origin, owed: Sequence[Owed]) -> tuple[Rule, Rule]:
    """The rule that draws the next card, and the one that fires if the stock is empty and no `must` refills it."""
    card, stock = n.Var("card"), n.Contents(n.Place(owed[0].stock, b.ZERO))
    drawing: n.Block = ()
    running_out: n.Block = ()
    for each in reversed(owed):
        drawing = (n.If(each.is_due, each.drawing(card), drawing),) if drawing else each.drawing(card)
        running_out = (n.If(each.is_due, each.running_out(), running_out),) if running_out else each.running_out()
    due, drawn = (Requirement(b.any_of(*(each.is_due for each in owed))),), (Param(n.EachCard(card, stock), "drawn"),)
    return (
        Rule(origin, DEAL_VERB, "must", drawn, due, drawing, derived=True),
        Rule(origin, origin.name, "must", (), due, running_out, derived=True),
    )
