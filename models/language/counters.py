"""What a game remembers beside its cards. A counter's name always stands for what it holds now."""

from __future__ import annotations

from collections.abc import Callable

from ..ir import build as b
from ..ir import nodes as n
from .cards import Card, card
from .copies import Copies
from .names import Named
from .players import PLAYERS, Player, player
from .statements import when
from .tracing import current, mistake, quantifying
from .values import Condition, Number, Value, number, truth


class _Stored(Copies):
    def __init__(self, counter: n.CounterSpec, turn: n.CounterSpec | None) -> None:
        Copies.__init__(self, counter.name, counter.spread, turn)
        self._counter, self._deck, self._names = counter, counter.deck, counter.names

    def _index_of(self, which: Value | int) -> Value:
        if self._spread != "card":
            return super()._index_of(which)
        node, present = card(which)._read()
        return Number(b.choose(present, node, b.ZERO), present)

    def _stored(self) -> tuple[n.Expr, n.Expr]:
        index, present = self._index()._read()
        return n.Read(self._counter, index), present

    def _store(self, value: n.Expr, present: n.Expr = b.TRUE) -> None:
        trace, (index, index_present) = current(), self._index()._read()
        trace.insist(b.all_of(present, index_present), f"the rule has no single answer for `{self._name}`")
        if self._counter.holds == "number":
            low, high = self._counter.minimum, self._counter.maximum
            fits = b.all_of(b.compare("<=", n.Const(low), value), b.compare("<=", value, n.Const(high)))
            leaves = "is given a name that it lacks" if self._names else f"leaves its range of {low} to {high}"
            trace.insist(fits, f"the counter `{self._name}` {leaves}")
        trace.emit(n.Assign(self._counter, index, value))


class Counter(_Stored, Number):
    """A number from its minimum to its maximum. To leave that range is a gap."""

    def _read(self) -> tuple[n.Expr, n.Expr]:
        return self._stored()

    def set(self, value: Number | int) -> None:
        self._store(*number(value)._read())

    def add(self, amount: Number | int) -> None:
        self.set(self + amount)


class NamedCounter(_Stored, Named):
    """One of some names, such as the phase of the game."""

    def _read(self) -> tuple[n.Expr, n.Expr]:
        return self._stored()

    def set(self, value: Named | str | int) -> None:
        self._store(*self._comparable(value)._read())


class Flag(_Stored, Condition):
    """Something that is so or not; not, at first."""

    def _read(self) -> tuple[n.Expr, n.Expr]:
        stored, present = self._stored()
        return b.all_of(present, b.compare("==", stored, b.ONE)), b.TRUE

    def set(self, value: Condition | bool = True) -> None:
        self._store(b.choose(truth(value), b.ONE, b.ZERO))

    def clear(self) -> None:
        self.set(False)

    def set_for(self, test: Callable[[Player], Condition]) -> None:
        """Sets the flag of each player who passes the test, and clears the others'."""
        if not self._turn:
            raise mistake(f"set_for needs a per_player flag, and {self._name} is not one")
        if self._chosen is not None:
            raise mistake(f"set_for sets every player's flag, so {self._name} takes no [...] here")
        seats = [Player(n.Const(seat)) for seat in range(self._turn.maximum + 1)]
        with quantifying():
            results = [Condition(truth(test(seat))) for seat in seats]
        for index, (seat, passes) in enumerate(zip(seats, results, strict=True)):
            with when(Number(PLAYERS) > index):
                self[seat].set(passes)
        current().end_branches()


class Role(_Stored, Player):
    """One of the players, such as the dealer."""

    def _read(self) -> tuple[n.Expr, n.Expr]:
        return self._stored()

    def set(self, value: Player) -> None:
        self._store(*player(value)._read())


class Mark(_Stored, Card):
    """One card singled out, wherever it lies; missing, at first."""

    _named_in = None

    def _read(self) -> tuple[n.Expr, n.Expr]:
        stored, present = self._stored()
        return b.arithmetic("-", stored, b.ONE), b.all_of(present, b.compare("<", b.ZERO, stored))

    def set(self, value: Card) -> None:
        node, present = card(value)._read()
        self._store(b.arithmetic("+", node, b.ONE), present)

    def clear(self) -> None:
        self._store(b.ZERO)
