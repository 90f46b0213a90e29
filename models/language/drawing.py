"""Dealing in mid-game, and what follows from cards lying face down."""

from dataclasses import replace

from ..ir import build as b
from ..ir import nodes as n
from ..ir.ranges import interval
from ..ir.rules import Rulebook
from ..ir.walk import find, rewrite
from .decks import face_down_of
from .declaring import plain_truth
from .homes import Home
from .owed import IS_DEALING, Owed
from .players import MOST_PLAYERS
from .tracing import current, mistake
from .values import Number, expected, is_whole

_MOST_OWED = 255
_SHORTAGE = "a card must be dealt, and the stock is empty"


def checked_face_up(face_up: int | None, zone: n.Zone) -> int | None:
    if face_up is not None and not (is_whole(face_up) and face_up >= 0):
        raise expected("a plain number from 0 as face_up", face_up)
    if face_up and zone.kind != "pile":
        raise mistake(f"the {zone.name} has no top, so its cards are all face up, or with face_up=0 all face down")
    return face_up


def deal_later(stock: n.Zone, count: Number, target: Home, face_up: int | None, while_it_lasts: bool) -> None:
    """Notes how many cards are owed, and to whom. The rules of `owed.py` then draw them."""
    trace, zone = current(), target.zone
    if zone is stock:
        raise mistake("cards are dealt from the stock to another zone")
    trace.is_dealing = True
    (amount, present), (place, place_present) = count._read(), target.place()
    if zone.kind == "slot" and interval(amount).high > 1:
        raise mistake("a slot is dealt one card")
    assert place.index is not None
    most, name = max(min(interval(amount).high, _MOST_OWED), 1), f"{trace.origin.name} {len(trace.owed) + 1}"
    copy = place.index if isinstance(place.index, n.Const) else _copy_counter(f"(dealt to by {name})", zone)
    shortage = None if plain_truth("while_it_lasts", while_it_lasts) else trace.gap(_SHORTAGE)
    left, face_up = n.CounterSpec(f"(owed by {name})", most), checked_face_up(face_up, zone)
    owed = Owed(stock, left, zone, copy, face_down_of(stock.deck), face_up, shortage)
    trace.insist(b.all_of(present, place_present), f"the rule does not say how many cards go to which {zone.name}")
    if interval(amount).high > most:
        trace.insist(b.compare("<=", amount, n.Const(most)), f"the rule deals more than {most} cards at once")
    notes: list[n.Statement] = [n.Assign(copy, b.ZERO, place.index)] if isinstance(copy, n.CounterSpec) else []
    trace.awaiting |= {stock, zone}
    trace.emit(n.If(b.compare("<", b.ZERO, amount), (*notes, n.Assign(owed.count, b.ZERO, amount))))
    trace.owed.append(owed)
    trace.is_dealing = False


def _copy_counter(name: str, zone: n.Zone) -> n.CounterSpec:
    if isinstance(zone.spread, int):
        return n.CounterSpec(name, zone.spread - 1)
    return n.CounterSpec(name, MOST_PLAYERS - 1, holds="player")


def with_deals_known(book: Rulebook, is_dealing: n.Expr) -> Rulebook:
    """Puts the real condition in the place of `IS_DEALING`."""
    if IS_DEALING not in find(book, n.CounterSpec):
        return book
    known = b.choose(is_dealing, b.ONE, b.ZERO)
    return rewrite(book, lambda node: known if isinstance(node, n.Read) and node.counter is IS_DEALING else node)


def with_stock_face_up(book: Rulebook) -> Rulebook:
    """A card that is shuffled into the stock is no longer marked as face down, so that it can be seen when drawn."""
    if not (face_down := book.face_down):
        return book

    def turning_up(statement: object) -> list[object]:
        if isinstance(statement, n.Transfer) and statement.target.zone.kind == "stock":
            return [
                n.Let(cards := n.Var("cards", "cards"), statement.cards),
                statement,
                n.AssignEach(face_down, cards, 0),
            ]
        return [statement]

    def changed(node: object) -> object:
        if isinstance(node, tuple) and any(isinstance(each, n.Transfer) for each in node):
            return tuple(each for statement in node for each in turning_up(statement))
        return node

    return replace(book, rules=rewrite(book.rules, changed))
