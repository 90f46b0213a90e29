"""The part of `Game` that declares what is on the table: zones and counters."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from ..deck import USUAL_DECK, Face
from ..errors import unknown_name
from ..ir import build as b
from ..ir import nodes as n
from .cards import Cards
from .counters import Counter, Flag, Mark, NamedCounter, Role
from .decks import deck_of
from .declaring import Declarations, checked, counts, piece_name, plain_truth
from .names import Names, names_of
from .players import MOST_PLAYERS, Player
from .table import Table
from .tracing import mistake
from .values import LARGEST_CONSTANT, check_assignable, expected
from .zones import Heap, Pile, Slot, Stock


class Pieces:
    def __init__(self, players: int | Iterable[int], deck: Iterable[Face] | None) -> None:
        self._declarations = Declarations()
        self.players = counts("players", players, MOST_PLAYERS)
        self._deck = USUAL_DECK if deck is None else deck_of(deck, dir(Slot))
        self._zones: list[n.Zone] = []
        self._counters = [n.CounterSpec("turn", max(self.players) - 1, holds="player")]
        self._tables: list[Table] = []
        self._least_left = 0
        self._score: n.CounterSpec | None = None
        self._turn = Role(self._counters[0], None)
        self._over, self._won = self.flag("over"), self.flag("won", per_player=True)
        self.deck = Cards(n.Deck(self._deck), b.TRUE, self._deck)

    def __setattr__(self, name: str, value: object) -> None:
        if name != "turn":
            check_assignable(name)
        super().__setattr__(name, value)

    @property
    def turn(self) -> Role:
        return self._turn

    @turn.setter
    def turn(self, who: Player) -> None:
        raise mistake("to pass the turn, write game.turn.set(player)")

    def values_of(self, attribute: str) -> Names:
        """The names that an attribute of the deck's cards has, such as its colours."""
        named = [each for each in self._deck.attribute_names if self._deck.attribute(each).names]
        if attribute not in named:
            raise mistake(str(unknown_name("attribute with names", str(attribute), named)))
        values, names = self._deck.attribute(attribute).values, self._deck.attribute(attribute).names
        used = {values[card] for card in self._deck.cards}
        return names_of(tuple(name for index, name in enumerate(names) if index in used))

    def _declare(
        self, name: str, per_player: bool, copies: int = 1, seen_by: n.Sight = "everyone"
    ) -> tuple[n.Spread, n.CounterSpec | None]:
        self._declarations.check_place()
        if self._is_taken(piece_name(name)):
            raise mistake(f"the game already has a zone or counter named {name!r}")
        if per_player and copies != 1:
            raise mistake(f"{name} can be per_player or have copies, not both")
        if seen_by not in get_args(n.Sight):
            raise expected(f"one of {', '.join(map(repr, get_args(n.Sight)))} as seen_by", seen_by)
        if seen_by not in ("everyone", "nobody") and not per_player:
            raise mistake(f"seen_by={seen_by!r} needs an owner, so {name} must be per_player")
        if per_player:
            return ("player" if max(self.players) > 1 else 1), self._counters[0]
        return counts("copies", copies, 52)[0], None

    def _is_taken(self, name: str) -> bool:
        return name in [zone.name for zone in self._zones] + [counter.name for counter in self._all_counters()]

    def _all_counters(self) -> tuple[n.CounterSpec, ...]:
        return (*self._counters, *(field for table in self._tables for field in table._fields))

    def _zone(self, zone: n.Zone, per_player: bool, copies: int = 1) -> tuple[n.Zone, n.CounterSpec | None]:
        spread, turn = self._declare(zone.name, per_player, copies, zone.seen_by)
        if plain_truth("interchangeable", zone.interchangeable) and copies == 1:
            raise mistake(f"only copies can be interchangeable, and {zone.name} has none")
        self._zones.append(replace(zone, spread=spread, deck=self._deck))
        self._declarations.reserve_labels(self._zones[-1], max(self.players))
        return self._zones[-1], turn

    def hand(self, name: str = "hand", *, seen_by: n.Sight = "owner") -> Heap:
        """Each player's cards, in no order."""
        return self.heap(name, per_player=True, seen_by=seen_by)

    def heap(
        self,
        name: str,
        *,
        per_player: bool = False,
        copies: int = 1,
        interchangeable: bool = False,
        seen_by: n.Sight = "everyone",
    ) -> Heap:
        """Cards in no order."""
        return Heap(
            *self._zone(n.Zone(name, "set", seen_by=seen_by, interchangeable=interchangeable), per_player, copies)
        )

    def pile(
        self,
        name: str,
        *,
        per_player: bool = False,
        copies: int = 1,
        bottom_first: bool = False,
        interchangeable: bool = False,
        seen_by: n.Sight = "everyone",
    ) -> Pile:
        """Cards in order. With `bottom_first`, it is written and shown with its first card, the top one, last."""
        zone = n.Zone(name, "pile", bottom_first=bottom_first, seen_by=seen_by, interchangeable=interchangeable)
        return Pile(*self._zone(zone, per_player, copies))

    def slot(
        self,
        name: str,
        *,
        per_player: bool = False,
        copies: int = 1,
        interchangeable: bool = False,
        seen_by: n.Sight = "everyone",
    ) -> Slot:
        """A place for one card."""
        return Slot(
            *self._zone(n.Zone(name, "slot", seen_by=seen_by, interchangeable=interchangeable), per_player, copies)
        )

    def stock(self, name: str = "stock", *, at_least: int = 0) -> Stock:
        """The cards left after the deal, of which there must be `at_least` so many."""
        self._declarations.check_place()
        if any(zone.kind == "stock" for zone in self._zones):
            raise mistake("a game has one stock")
        if not isinstance(at_least, int) or at_least < 0:
            raise expected("a plain number from 0 as at_least", at_least)
        self._least_left = at_least
        return Stock(*self._zone(n.Zone(name, "stock", seen_by="nobody"), False))

    def table(self, name: str = "table") -> Table:
        """Any number of face-up stacks."""
        self._declare(name, False)
        self._tables.append(table := Table(name, self._deck, self._declarations))
        self._zones += [table._tops, table._buried]
        for zone in table._tops, table._buried:
            self._declarations.reserve_labels(zone, max(self.players))
        return table

    def _counter(
        self, counter: n.CounterSpec, per_player: bool = False, copies: int = 1, per_card: bool = False
    ) -> tuple[n.CounterSpec, n.CounterSpec | None]:
        spread, turn = self._declare(counter.name, per_player, copies, counter.seen_by)
        if per_card and (per_player or copies != 1 or counter.minimum):
            raise mistake(f"{counter.name} is per_card, so it cannot also be per_player, have copies or have a minimum")
        counter = replace(counter, spread="card" if per_card else spread, deck=self._deck)
        self._counters.append(checked(counter, 255 if per_card else LARGEST_CONSTANT))
        self._declarations.reserve_labels(self._counters[-1], max(self.players))
        return self._counters[-1], turn

    def counter(
        self,
        name: str,
        maximum: int,
        *,
        initial: int = 0,
        per_player: bool = False,
        minimum: int = 0,
        copies: int = 1,
        per_card: bool = False,
        seen_by: n.Sight = "everyone",
    ) -> Counter:
        """A number from `minimum` to `maximum`."""
        counter = n.CounterSpec(name, maximum, initial=initial, minimum=minimum, seen_by=seen_by)
        return Counter(*self._counter(counter, per_player, copies, per_card))

    def score(
        self,
        name: str = "score",
        *,
        minimum: int = -LARGEST_CONSTANT,
        maximum: int = LARGEST_CONSTANT,
        initial: int = 0,
    ) -> Counter:
        """Each player's score: a counter, with which the game ends beside its winners."""
        if self._score:
            raise mistake("a game has one score; for other points, use game.counter(..., per_player=True)")
        score = self.counter(name, maximum, initial=initial, per_player=True, minimum=minimum)
        self._score = score._counter
        return score

    def named(
        self,
        name: str,
        names: Iterable[str],
        *,
        per_player: bool = False,
        copies: int = 1,
        seen_by: n.Sight = "everyone",
    ) -> NamedCounter:
        """A counter that holds one of some names; the first, at first."""
        if isinstance(names, str) or not isinstance(names, Iterable):
            raise expected('a list of names, such as ["bidding", "playing"]', names)
        listed = (names if isinstance(names, Names) else Names(*names))._names
        return NamedCounter(
            *self._counter(n.CounterSpec(name, len(listed) - 1, names=listed, seen_by=seen_by), per_player, copies)
        )

    def flag(self, name: str, *, per_player: bool = False, copies: int = 1, seen_by: n.Sight = "everyone") -> Flag:
        return Flag(*self._counter(n.CounterSpec(name, 1, holds="flag", seen_by=seen_by), per_player, copies))

    def role(self, name: str, *, initial: int = 1, per_card: bool = False) -> Role:
        """One of the players, such as the dealer, or the one who played each card. `initial` is a seat."""
        seat = counts("the initial seat", initial, min(self.players))[0] - 1
        return Role(
            *self._counter(n.CounterSpec(name, max(self.players) - 1, initial=seat, holds="player"), per_card=per_card)
        )

    def mark(self, name: str, *, per_player: bool = False, copies: int = 1) -> Mark:
        """One card singled out."""
        return Mark(*self._counter(n.CounterSpec(name, self._deck.span, holds="card"), per_player, copies))
