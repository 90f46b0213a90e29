"""The table: face-up stacks in no order, each known by its top card."""

from __future__ import annotations

from ..tree import build as b
from ..tree import nodes as n
from ..tree import rules
from .cards import Card, Cards, Destination, Home, card, destination, place_taken_from, transfer
from .counters import Counter
from .groups import Bound, Group
from .tracing import current, mistake
from .values import Condition, Number, Value, compared, expected


class Field(Counter):
    """A number that each stack has: `value[stack]`."""

    def _index_of(self, which: Value | int) -> Value:
        if not isinstance(which, Stack):
            raise expected("a stack", which)
        return which


class Stack(Value):
    """One stack: a top card, and the cards buried under it."""

    def __init__(self, table: Table, top: n.Expr, present: n.Expr = b.TRUE) -> None:
        super().__init__(top, present)
        self._table = table

    @property
    def top(self) -> Card:
        return Card(*self._read())

    @property
    def buried(self) -> Cards:
        home = Home(self._table._buried, self)
        place, present = home.place()
        return Cards(n.Contents(place), present, home)

    @property
    def size(self) -> Number:
        return self.buried.size + 1

    def __eq__(self, other: Stack) -> Condition:  # type: ignore[override]
        if not isinstance(other, Stack):
            raise expected("a stack", other)
        return compared("==", self, other)

    def _standing(self) -> n.Expr:
        """The top card, kept in a local. It is a gap if the stack is not on the table."""
        current()
        if self._moment is None and not isinstance(self._node, n.Var):
            raise mistake("a stack must be named inside the rule that changes it")
        if self._moment:
            self._keep()
        place_taken_from(self._table._home, n.Single(self._node), self._present)
        return self._node

    def bury(self, cards: Card | Cards) -> None:
        """Slides cards under the top card."""
        top = self._standing()
        node, present = cards._read() if isinstance(cards, Cards) else card(cards)._read()
        moved = node if isinstance(cards, Cards) else n.Single(node)
        transfer(moved, present, cards._home, Home(self._table._buried, Number(top)))

    def cover(self, new_top: Card) -> None:
        """Lays a card on top. The stack keeps its fields."""
        table, trace, old = self._table, current(), self._standing()
        assert isinstance(old, n.Var)
        new = table.start_stack(new_top)._standing()
        under_old, under_new = n.Place(table._buried, old), n.Place(table._buried, new)
        trace.emit(
            n.Transfer(n.Contents(under_old), under_old, under_new),
            n.Transfer(n.Single(old), table._place, under_new),
            *(n.Assign(field, new, n.Read(field, old)) for field in table._fields),
            *table._reset_fields(old),
            n.Let(old, new),
        )
        trace.taken_from |= {table._tops, table._buried}

    def move_to(self, zone: Destination) -> None:
        """Takes the whole stack off the table."""
        top, target = self._standing(), destination(zone).as_of_now()
        transfer(*self.buried._read(), Home(self._table._buried, self), target)
        transfer(n.Single(top), b.TRUE, self._table._home, target)
        current().emit(*self._table._reset_fields(top))


class Table(Group[Stack]):
    """Any number of stacks. A move names a stack by its top card."""

    def __init__(self, name: str) -> None:
        self._tops, self._buried = n.Zone(name, "set"), n.Zone(f"{name} under", "set", "card")
        self._fields: list[n.Counter] = []
        self._place = n.Place(self._tops, b.ZERO)
        self._home = Home(self._tops, Number(b.ZERO))

    def _frozen(self) -> rules.Table:
        return rules.Table(self._tops, self._buried, tuple(self._fields))

    def _reset_fields(self, top: n.Expr | None) -> list[n.Assign]:
        return [n.Assign(field, top, n.Const(field.initial)) for field in self._fields]

    def _member(self, node: n.Expr, present: n.Expr) -> Stack:
        return Stack(self, node, present)

    def _bind(self, name: str) -> Bound[Stack]:
        over = n.EachCard(n.Var(name), n.Contents(self._place))
        return Bound(rules.Param(over, "stack"), Stack(self, over.var))

    def field(self, name: str, maximum: int, *, initial: int = 0) -> Field:
        """Declares a number that each stack has. A new stack starts with `initial`."""
        self._fields.append(checked(n.Counter(name, maximum, "card", initial)))
        return Field(self._fields[-1], None)

    @property
    def tops(self) -> Cards:
        return Cards(n.Contents(self._place))

    @property
    def cards(self) -> Cards:
        """Every card on the table, buried or not."""
        return self.tops.plus(Cards(n.Contents(n.Place(self._buried, None))))

    @property
    def size(self) -> Number:
        """The number of stacks."""
        return self.tops.size

    @property
    def empty(self) -> Condition:
        return self.tops.empty

    def start_stack(self, top: Card) -> Stack:
        stack = Stack(self, *card(top)._read())
        stack._keep()
        transfer(n.Single(stack._node), stack._present, top._home, self._home)
        return stack

    def move_to(self, zone: Destination) -> None:
        """Clears the table."""
        target, trace = destination(zone).as_of_now(), current()
        transfer(n.Contents(self._place), b.TRUE, self._home, target)
        everything = n.Place(self._buried, None)
        trace.emit(n.Transfer(n.Contents(everything), everything, target.place()[0]), *self._reset_fields(None))
        trace.taken_from.add(self._buried)


def checked(counter: n.Counter) -> n.Counter:
    if not (type(counter.maximum) is type(counter.initial) is int and 0 <= counter.initial <= counter.maximum <= 255):
        raise mistake(f"{counter.name} needs plain numbers with 0 <= initial <= maximum <= 255")
    return counter
