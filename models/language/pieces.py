"""The half of `Game` that declares what is on the table: zones, counters, the deal, and whose turn it is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from ..errors import RulesError
from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import Dealing, Dealt
from ..ir.walk import find
from .cards import Cards
from .counters import Counter, Flag, Mark, Role
from .declaring import Declarations, piece_name
from .groups import MOST_PLAYERS, Player, Players, player
from .table import Table, checked
from .tracing import caller, current, mistake
from .values import Condition, Number, check_assignable, expected, number
from .zones import Heap, Pile, Slot, Stock


def counts(what: str, given: int | Iterable[int], most: int) -> tuple[int, ...]:
    if isinstance(given, Mapping):
        raise mistake(f"{what} is a list of numbers; to deal by the player count, use either(...) in game.deal")
    listed = (given,) if isinstance(given, int) else tuple(given)
    if not listed or not all(type(count) is int and 1 <= count <= most for count in listed):
        raise mistake(f"{what} must be one or more numbers from 1 to {most}")
    return listed


class Pieces:
    def __init__(self, players: int | Iterable[int]) -> None:
        self._declarations = Declarations()
        self.players = counts("players", players, MOST_PLAYERS)
        self._zones: list[n.Zone] = []
        self._counters = [n.CounterSpec("turn", max(self.players) - 1, holds="player")]
        self._tables: list[Table] = []
        self._dealt: list[Dealt] = []
        self._dealt_at = caller()
        self._least_left = 0
        self._turn = Role(self._counters[0], None)
        self._over, self._won = self.flag("over"), self.flag("won", per_player=True)
        self.everyone = Players(max(self.players))
        self.size = Number(n.Setting("size"))
        self.deck = Cards(n.Deck())

    def __setattr__(self, name: str, value: object) -> None:
        if name != "turn":
            check_assignable(name)
        super().__setattr__(name, value)

    @property
    def opponents(self) -> Players:
        return self.everyone.where(lambda other: other != self.turn)

    @property
    def turn(self) -> Role:
        return self._turn

    @turn.setter
    def turn(self, who: Player) -> None:
        raise mistake("to pass the turn, write game.turn.set(player)")

    def _declare(self, name: str, per_player: bool, copies: int = 1) -> tuple[n.Spread, n.CounterSpec | None]:
        self._declarations.check_place()
        if self._is_taken(piece_name(name)):
            raise mistake(f"the game already has a zone or counter named {name!r}")
        if per_player and copies != 1:
            raise mistake(f"{name} can be per_player or have copies, not both")
        if per_player:
            return ("player" if max(self.players) > 1 else 1), self._counters[0]
        return counts("copies", copies, 52)[0], None

    def _is_taken(self, name: str) -> bool:
        return name in [zone.name for zone in self._zones] + [counter.name for counter in self._all_counters()]

    def _all_counters(self) -> tuple[n.CounterSpec, ...]:
        return (*self._counters, *(field for table in self._tables for field in table._fields))

    def _zone(
        self, name: str, kind: Literal["set", "slot", "pile", "stock"], per_player: bool, copies: int = 1
    ) -> tuple[n.Zone, n.CounterSpec | None]:
        spread, turn = self._declare(name, per_player, copies)
        self._zones.append(n.Zone(name, kind, spread))
        self._declarations.reserve_labels(self._zones[-1], max(self.players))
        return self._zones[-1], turn

    def hand(self, name: str = "hand") -> Heap:
        """Each player's cards, in no order."""
        return self.heap(name, per_player=True)

    def heap(self, name: str, *, per_player: bool = False, copies: int = 1) -> Heap:
        """Cards in no order."""
        return Heap(*self._zone(name, "set", per_player, copies))

    def pile(self, name: str, *, per_player: bool = False, copies: int = 1, bottom_first: bool = False) -> Pile:
        """Cards in order. With `bottom_first`, it is written and shown with its first card, the top one, last."""
        zone, turn = self._zone(name, "pile", per_player, copies)
        self._zones[-1] = replace(zone, bottom_first=bottom_first)
        return Pile(self._zones[-1], turn)

    def slot(self, name: str, *, per_player: bool = False, copies: int = 1) -> Slot:
        """A place for one card."""
        return Slot(*self._zone(name, "slot", per_player, copies))

    def stock(self, name: str = "stock", *, at_least: int = 0) -> Stock:
        """The cards left after the deal, of which there must be `at_least` so many."""
        self._declarations.check_place()
        if any(zone.kind == "stock" for zone in self._zones):
            raise mistake("a game has one stock")
        if not isinstance(at_least, int) or at_least < 0:
            raise expected("a plain number from 0 as at_least", at_least)
        self._least_left = at_least
        return Stock(*self._zone(name, "stock", False))

    def table(self, name: str = "table") -> Table:
        """Any number of face-up stacks."""
        self._declare(name, False)
        self._tables.append(table := Table(name, self._declarations))
        self._zones += [table._tops, table._buried]
        for zone in table._tops, table._buried:
            self._declarations.reserve_labels(zone, max(self.players))
        return table

    def _counter(
        self,
        name: str,
        maximum: int,
        holds: Literal["number", "flag", "player", "card"],
        per_player: bool = False,
        initial: int = 0,
    ) -> tuple[n.CounterSpec, n.CounterSpec | None]:
        spread, turn = self._declare(name, per_player)
        self._counters.append(checked(n.CounterSpec(name, maximum, spread, initial, holds)))
        self._declarations.reserve_labels(self._counters[-1], max(self.players))
        return self._counters[-1], turn

    def counter(self, name: str, maximum: int, *, initial: int = 0, per_player: bool = False) -> Counter:
        """A number from 0 to `maximum`, which is at most 255."""
        return Counter(*self._counter(name, maximum, "number", per_player, initial))

    def flag(self, name: str, *, per_player: bool = False) -> Flag:
        return Flag(*self._counter(name, 1, "flag", per_player))

    def role(self, name: str) -> Role:
        """One of the players, such as the dealer."""
        return Role(*self._counter(name, max(self.players) - 1, "player"))

    def mark(self, name: str) -> Mark:
        """One card singled out."""
        return Mark(*self._counter(name, 52, "card"))

    def deal(self, count: Number | int | Sequence[Number | int], *, to: Heap | Slot | Table) -> None:
        """Deals so many cards to each copy of a zone, or a list's count to each, or so many one-card stacks."""
        self._declarations.check_place()
        if not isinstance(to, Heap | Slot | Table):
            raise expected("a hand, heap, pile, slot or table to deal to", to)
        if not isinstance(to, Table) and to._chosen is not None and to._zone.spread != 1:
            raise mistake(f"a deal is to every {to._name}, so it takes no [...]; a list gives each copy its own count")
        zone = to._tops if isinstance(to, Table) else to._zone
        if isinstance(count, Sequence) and len(count) != zone.spread:
            raise mistake(f"a list of {len(count)} counts deals to a zone with copies={len(count)}")
        nodes = tuple(number(each)._read()[0] for each in (count if isinstance(count, Sequence) else [count]))
        if any(find(nodes, n.Place)) or any(find(nodes, n.Read)) or any(find(nodes, n.Deck)):
            raise mistake("the number of cards dealt can depend only on game.size, the player count and readings")
        if any(find(nodes, n.Total)) or any(find(nodes, n.Exists)):
            raise mistake("the number of cards dealt cannot come from a lambda; the player count is game.everyone.size")
        if any(dealt.zone is zone for dealt in self._dealt):
            raise mistake(f"the {zone.name} is dealt to once; a list of counts gives each copy its own")
        if zone.kind == "slot" and not all(b.is_const(node, 1) for node in nodes):
            raise mistake("a slot is dealt one card")
        if not self._dealt:
            self._dealt_at = caller()
        self._dealt.append(Dealt(zone, nodes))

    def _dealing(self) -> Dealing:
        if not any(zone.kind == "stock" for zone in self._zones):
            if self._is_taken("stock"):
                message = "the undealt cards are called 'stock' too; give them another name with game.stock(name)"
                raise RulesError(message, *self._dealt_at)
            self.stock()
        stock = next(zone for zone in self._zones if zone.kind == "stock")
        origin = n.Origin("deal", "The cards are dealt.", *self._dealt_at)
        return Dealing(origin, tuple(self._dealt), stock, self._least_left)

    def player(self, seat: int) -> Player:
        """The player in that seat; player 1 has the first turn."""
        return Player(n.Const(counts("a seat", seat, min(self.players))[0] - 1))

    @property
    def over(self) -> Condition:
        """For claims: whether the game has ended."""
        return self._over & True

    def won(self, who: Player) -> Condition:
        """For claims: whether the game has ended, and that player has won."""
        return self._won[who] & True

    def end_turn(self) -> None:
        """The turn passes to the next player."""
        self.turn.set(self.turn.next)

    def win(self, who: Player | Callable[[Player], Condition] | None = None) -> None:
        """Ends the game. The winner is the current player, or `who`, or everyone who passes that test."""
        current()
        if callable(who):
            self._won.set_for(who)
        else:
            winner = self.turn if who is None else player(who)
            current().insist(winner._read()[1], "the rule has no single winner")
            self._won[winner].set()
        self.lose()

    def lose(self) -> None:
        """Ends the game with no winner."""
        self._over.set()
        current().emit(n.Finish())
