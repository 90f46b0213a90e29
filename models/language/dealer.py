"""The part of `Game` that declares the deal, and deals it again."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import get_args

from ..deck import Face
from ..errors import RulesError
from ..ir import build as b
from ..ir import nodes as n
from ..ir.ranges import ranges_over
from ..ir.rules import Dealing, Dealt, Numbering
from ..ir.walk import find
from .cards import Cards
from .decks import card_named, face_down_of
from .declaring import counts, plain_truth
from .drawing import checked_face_up, deal_later
from .homes import Home, transfer
from .pieces import Pieces
from .players import PLAYERS
from .table import Table
from .tracing import caller, current, mistake
from .values import Number, expected, number
from .zones import Heap, Slot, Stock


class Dealer(Pieces):
    def __init__(self, players: int | Iterable[int], deck: Iterable[Face] | None) -> None:
        super().__init__(players, deck)
        self._dealt: list[Dealt] = []
        self._dealt_at = caller()
        self._numbering: Numbering = "microsoft"
        self.size = Number(n.Setting("size"))

    def _number_deals_as(self, numbering: Numbering) -> None:
        if numbering not in get_args(Numbering):
            raise expected(f"{' or '.join(map(repr, get_args(Numbering)))} as the numbering", numbering)
        if numbering == "pysolfc" and not self._deck.is_usual:
            raise mistake("PySolFC's numbers are for the usual deck")
        self._numbering = numbering

    def deal(
        self,
        count: Number | int | str | Sequence[Number | int] | Sequence[str],
        *,
        to: Heap | Slot | Table,
        in_rounds: bool | Sequence[int] = False,
        face_up: int | None = None,
    ) -> None:
        """Deals so many cards to each copy of a zone, or a list's count to each, or so many one-card stacks.

        Names, as in "AS KS", deal those very cards. `in_rounds` deals a card to each copy in turn, or to the copies
        that it lists. Only the first `face_up` cards of a pile lie face up.
        """
        zone = self._zone_to_deal(to)
        is_list = isinstance(count, Sequence) and not isinstance(count, str)
        listed = list(count) if isinstance(count, Sequence) and is_list else [count]
        if is_list and len(listed) != zone.spread:
            raise mistake(f"a list of {len(listed)} counts deals to a zone with copies={len(listed)}")
        given = self._given(listed, zone) if any(isinstance(each, str) for each in listed) else ()
        nodes = tuple(number(each)._read()[0] for each in (map(len, given) if given else listed))
        if any(find(nodes, n.Place)) or any(find(nodes, n.Read)) or any(find(nodes, n.Deck)):
            raise mistake("the number of cards dealt can depend only on game.size, the player count and readings")
        if any(isinstance(node, n.Total | n.Exists | n.Minimum) for node in find(nodes, object)):
            raise mistake("the number of cards dealt cannot come from a lambda; the player count is game.everyone.size")
        if zone.kind == "slot" and not all(b.is_const(node, 1) for node in nodes):
            raise mistake("a slot is dealt one card")
        order = _order(in_rounds, zone) if isinstance(in_rounds, list | tuple) else ()
        rounds = bool(order) or plain_truth("in_rounds", in_rounds)
        self._dealt.append(Dealt(zone, nodes, rounds, given, checked_face_up(face_up, zone), order))

    def deal_rest(self, *, to: Heap | Table, face_up: int | None = None) -> None:
        """Deals all the cards that are left, one to each copy in turn."""
        zone = self._zone_to_deal(to)
        if zone.kind == "slot":
            raise mistake("a slot is dealt one card")
        self._dealt.append(Dealt(zone, (), in_rounds=True, face_up=checked_face_up(face_up, zone)))

    def _zone_to_deal(self, to: object) -> n.Zone:
        self._declarations.check_place()
        if not isinstance(to, Heap | Slot | Table):
            raise expected("a hand, heap, pile, slot or table to deal to", to)
        if not isinstance(to, Table) and to._chosen is not None and to._zone.spread != 1:
            raise mistake(f"a deal is to every {to._name}, so it takes no [...]; a list gives each copy its own count")
        zone = to._tops if isinstance(to, Table) else to._zone
        if any(dealt.zone is zone for dealt in self._dealt):
            raise mistake(f"the {zone.name} is dealt to once; a list of counts gives each copy its own")
        if any(not dealt.counts for dealt in self._dealt):
            raise mistake("the rest of the deck has been dealt already; make game.deal_rest the last deal")
        if not self._dealt:
            self._dealt_at = caller()
        return zone

    def _given(self, listed: Sequence[object], zone: n.Zone) -> tuple[tuple[int, ...], ...]:
        if len(listed) != zone.spread or not all(isinstance(each, str) for each in listed):
            raise mistake('cards are dealt by name to a single zone, or to its copies with a list such as ["AC", "AD"]')
        taken = [card for dealt in self._dealt for cards in dealt.given for card in cards]

        def next_named(name: str) -> int:
            free = [card for card in self._deck.copies_of(card_named(self._deck, name)) if card not in taken]
            if not free:
                raise mistake(f"{name} is dealt more often than the deck has it")
            taken.append(int(free[0]))
            return taken[-1]

        return tuple(tuple(map(next_named, str(names).split())) for names in listed)

    def _dealing(self) -> Dealing:
        if not any(zone.kind == "stock" for zone in self._zones):
            if self._is_taken("stock"):
                message = "the undealt cards are called 'stock' too; give them another name with game.stock(name)"
                raise RulesError(message, *self._dealt_at)
            self.stock()
        origin = n.Origin("deal", "The cards are dealt.", *self._dealt_at)
        opening = tuple(statement for dealt in self._dealt for statement in self._turning_down(dealt))
        return Dealing(origin, tuple(self._dealt), self._stock_zone, self._least_left, opening, self._numbering)

    @property
    def _stock_zone(self) -> n.Zone:
        return next(zone for zone in self._zones if zone.kind == "stock")

    def _copies_dealt(self, zone: n.Zone) -> list[tuple[n.Const, n.Expr]]:
        """Each copy, and whether this set-up has it."""
        copies = map(n.Const, range(zone.spread if isinstance(zone.spread, int) else max(self.players)))
        is_fixed = zone.spread != "player"
        return [(k, b.TRUE if is_fixed or k.value < min(self.players) else b.compare("<", k, PLAYERS)) for k in copies]

    def _turning_down(self, dealt: Dealt) -> Iterable[n.Statement]:
        for copy, exists in self._copies_dealt(dealt.zone) if dealt.face_up is not None else ():
            place, card = n.Place(dealt.zone, copy), n.Var("card")
            cards: n.Expr = n.Contents(place)
            if dealt.face_up:
                cards = n.Filter(n.EachCard(card, cards), b.compare("<=", n.Const(dealt.face_up), n.Depth(place, card)))
            yield n.If(exists, (n.AssignEach(face_down_of(self._deck), cards, 1),))

    def gather(self) -> None:
        """Shuffles every card into the stock."""
        current()
        stock, on_tables = (
            Stock(self._stock_zone, None),
            [zone for table in self._tables for zone in (table._tops, table._buried)],
        )
        for table in self._tables:
            table.move_to(stock)
        for zone in self._zones:
            if zone not in on_tables and (zone.kind != "stock" or len(self._zones) == 1):
                home = Home(zone, number(0) if zone.spread == 1 else None)
                Cards(n.Contents(home.place()[0]), b.TRUE, home).move_to(stock)

    def deal_again(self) -> None:
        """Gathers the cards, and deals them as at the start. They come after the rule's other effects."""
        self.gather()
        stock = Home(self._stock_zone, number(0))
        for dealt in self._dealt:
            for index, cards in enumerate(dealt.given):
                self._give(dealt, cards, stock, Home(dealt.zone, number(index)))
        for dealt in (dealt for dealt in self._dealt if not dealt.given):
            for copy, exists in self._copies_dealt(dealt.zone):
                count = dealt.count(copy.value) if dealt.counts else self._share_of_rest(dealt.zone, copy)
                seated = Number(b.choose(exists, count, b.ZERO))
                deal_later(stock.zone, seated, Home(dealt.zone, Number(copy)), dealt.face_up, while_it_lasts=False)

    def _give(self, dealt: Dealt, cards: tuple[int, ...], stock: Home, target: Home) -> None:
        from_the_bottom = cards if dealt.zone.bottom_first else cards[::-1]
        for position, card in enumerate(from_the_bottom):
            current().taken_from.add(stock.zone)  # it may have been lost
            transfer(n.Single(n.Const(card)), b.TRUE, stock, target)
            if dealt.face_up is not None and len(cards) - position > dealt.face_up:
                current().emit(n.AssignEach(face_down_of(self._deck), n.Single(n.Const(card)), 1))

    def _share_of_rest(self, zone: n.Zone, copy: n.Const) -> n.Expr:
        """The number of positions among the cards left at which it is that copy's turn."""
        earlier = [
            b.choose(b.all_of(exists, b.compare("<", b.ZERO, dealt.count(each.value))), dealt.count(each.value), b.ZERO)
            for dealt in self._dealt[:-1]
            for each, exists in self._copies_dealt(dealt.zone)
        ]
        start: n.Expr = b.arithmetic("-", n.Size(n.Deck(self._deck)), n.Const(self._least_left + 1))
        last = reduce(lambda left, count: b.arithmetic("-", left, count), earlier, start)
        position = ranges_over(n.Var("position"), b.ZERO, last)
        copies = n.Const(zone.spread) if isinstance(zone.spread, int) else PLAYERS
        is_turn = b.compare("==", b.arithmetic("%", position, copies), copy)
        return n.Total(n.EachNumber(position, b.ZERO, last), b.choose(is_turn, b.ONE, b.ZERO))


def _order(copies: Sequence[int], zone: n.Zone) -> tuple[int, ...]:
    if not isinstance(zone.spread, int) or zone.spread == 1:
        raise mistake("in_rounds lists copies only for a zone that is declared with copies=")
    return tuple(copy - 1 for copy in counts("the copies of in_rounds", copies, zone.spread))
