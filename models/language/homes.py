"""The zone in which some cards were named, and the moving of cards from there."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from ..ir import build as b
from ..ir import nodes as n
from .tracing import current, mistake
from .values import Number, Value, expected


@dataclass(frozen=True)
class Home:
    """One copy of a zone, or with no index, any of its copies."""

    zone: n.Zone
    index: Value | None

    def place(self) -> tuple[n.Place, n.Expr]:
        index, present = (None, b.TRUE) if self.index is None else self.index._read()
        return n.Place(self.zone, index), present

    def as_of_now(self) -> Home:
        """The same copy even after the turn has passed. The cards under a stack stay with it when it is covered."""
        if self.index is None or (self.zone.spread == "card" and self.index._moment):
            return self
        return Home(self.zone, Number(*self.index._read()))


class Destination(Protocol):
    @property
    def _home(self) -> Home | None: ...


def destination(target: object) -> Home:
    home = getattr(target, "_home", None) if getattr(target, "_is_zone", False) else None
    if not isinstance(home, Home):
        raise expected("a zone to put cards in (on a table, use .start_stack or .cover)", target)
    return home


def place_taken_from(home: Home | None, cards: n.Expr, present: n.Expr) -> n.Place:
    """Where cards that are about to move lie now. It is a gap if there are none, or they have left."""
    trace = current()
    if home is None:
        raise mistake("these cards are not all in one known zone, so they cannot be moved; name them from their zone")
    place, place_present = home.place()
    trace.insist(
        b.all_of(present, place_present), f"the rule needs a card from the {home.zone.name}, and there is none"
    )
    if home.zone in trace.taken_from:
        if isinstance(cards, n.Single):
            there: n.Expr = n.Has(n.Contents(place), cards.card)
        else:
            there = b.compare("==", n.Size(n.SetOp("minus", cards, n.Contents(place))), b.ZERO)
        trace.insist(there, f"the rule moves a card that is no longer in the {home.zone.name}")
    return place


def transfer(
    cards: n.Expr, present: n.Expr, home: Home | None, target: Home, *, under: bool = False, turned: bool = False
) -> None:
    trace = current()
    if (under or turned) and target.zone.kind != "pile":
        advice = "; for a stock in order, deal the rest to a pile with game.deal_rest" * (target.zone.kind == "stock")
        raise mistake(f"the {target.zone.name} is not a pile, so it keeps no order{advice}")
    in_order = target.zone.kind == "pile" and home and home.zone.kind == "pile" and home.index is not None
    if target.zone.kind in ("pile", "slot") and not isinstance(cards, n.Single) and not in_order:
        others = ", or cards from a pile, which have an order" * (target.zone.kind == "pile")
        raise mistake(f"the {target.zone.name} takes one card at a time{others}")
    source = place_taken_from(home, cards, present)
    place, place_present = target.place()
    trace.insist(place_present, f"the rule does not say which {target.zone.name} gets the cards")
    trace.emit(n.Transfer(cards, source, place, under, turned))
    trace.taken_from |= {source.zone, target.zone} if target.zone.kind == "slot" else {source.zone}
