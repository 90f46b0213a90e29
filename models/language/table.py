"""The table: face-up stacks in no order, each known by its top card."""

from __future__ import annotations

from ..deck import DeckSpec
from ..ir import build as b
from ..ir import nodes as n
from ..ir import rules
from .cards import Card, Cards, card
from .counters import Counter
from .declaring import Declarations, checked, piece_name
from .groups import Bound, Group
from .homes import Destination, Home, destination, place_taken_from, transfer
from .tracing import current, mistake
from .values import Condition, Number, Value, compared, expected


class Field(Counter):
    """A number that each stack has: `value[stack]`."""

    def _index_of(self, which: Value | int) -> Value:
        if not isinstance(which, Stack):
            raise expected("a stack", which)
        return which if which._moment else Stack(which._table, *which._read())

    def _index(self) -> Value:
        stack = super()._index()
        assert isinstance(stack, Stack)
        if self._counter not in stack._table._fields:
            raise mistake(f"{self._name} is not a field of the {stack._table._tops.name}")
        stack._check_on_table(f"the rule uses the {self._name} of a stack")
        return stack


class Stack(Value):
    """One stack: a top card, and the cards buried under it."""

    def __init__(self, table: Table, top: n.Expr, present: n.Expr = b.TRUE) -> None:
        super().__init__(top, present)
        self._table = table
        self._may_have_left = False
        if self._moment:
            table._stacks.append(self)

    def _check_on_table(self, use: str) -> None:
        top, present = self._read()
        if self._may_have_left and self._moment:
            there = b.any_of(b.negate(present), n.Has(n.Contents(self._table._place), top))
            self._moment.trace.insist_to_read(there, f"{use} that has left the {self._table._tops.name}")

    @property
    def top(self) -> Card:
        return Card(*self._read(), self._table._tops.deck)

    @property
    def buried(self) -> Cards:
        self._check_on_table("the rule uses the cards of a stack")
        return self._under()

    def _under(self) -> Cards:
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
        if self._moment is None:
            raise mistake("a stack must be named inside the rule that changes it")
        self._read()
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
        others = [stack for stack in table._named_stacks() if stack is not self]
        new = table.start_stack(new_top)._standing()
        under_old, under_new = n.Place(table._buried, old), n.Place(table._buried, new)
        trace.emit(
            n.Transfer(n.Contents(under_old), under_old, under_new),
            n.Transfer(n.Single(old), table._place, under_new),
            *(n.Assign(field, new, n.Read(field, old)) for field in table._fields),
            *table._reset_fields(old),
            *(follow for stack in (*others, self) for follow in stack._follow(old, new)),
        )
        trace.taken_from |= {table._tops, table._buried}

    def _follow(self, old: n.Expr, new: n.Expr) -> list[n.Let]:
        """Keeps this name on its stack, if that is the one whose top card changes. A rule may have two names for it."""
        self._keep()
        if not isinstance(top := self._node, n.Var):
            return []  # it is always missing
        return [n.Let(top, new if top is old else b.choose(b.compare("==", top, old), new, top))]

    def move_to(self, zone: Destination) -> None:
        """Takes the whole stack off the table."""
        top, target = self._standing(), destination(zone).as_of_now()
        transfer(*self._under()._read(), Home(self._table._buried, self), target)
        transfer(n.Single(top), b.TRUE, self._table._home, target)
        current().emit(*self._table._reset_fields(top))
        self._table._note_removal()


class Table(Group[Stack]):
    """Any number of stacks. A move names a stack by its top card."""

    def __init__(self, name: str, deck: DeckSpec, declarations: Declarations) -> None:
        self._declarations = declarations
        self._stacks: list[Stack] = []
        self._tops, self._buried = n.Zone(name, "set", deck=deck), n.Zone(f"{name} under", "set", "card", deck=deck)
        self._fields: list[n.CounterSpec] = []
        self._place = n.Place(self._tops, b.ZERO)
        self._home = Home(self._tops, Number(b.ZERO))

    def _frozen(self) -> rules.TableSpec:
        return rules.TableSpec(self._tops, self._buried, tuple(self._fields))

    def _named_stacks(self) -> list[Stack]:
        """Those that the rule being traced has named so far, and can still use."""
        self._stacks = [
            stack for stack in self._stacks if stack._moment and not stack._moment.is_over and not stack._lambda
        ]
        return self._stacks

    def _note_removal(self) -> None:
        for stack in self._named_stacks():
            stack._may_have_left = True

    def _reset_fields(self, top: n.Expr | None) -> list[n.Assign]:
        return [n.Assign(field, top, n.Const(field.initial)) for field in self._fields]

    def _member(self, node: n.Expr, present: n.Expr) -> Stack:
        return Stack(self, node, present)

    def _bind(self, name: str) -> Bound[Stack]:
        over = n.EachCard(n.Var(name), n.Contents(self._place))
        return Bound(rules.Param(over, "stack"), Stack(self, over.var))

    def field(self, name: str, maximum: int, *, initial: int = 0) -> Field:
        """Declares a number that each stack has. A new stack starts with `initial`."""
        self._declarations.check_place()
        self._fields.append(
            checked(n.CounterSpec(piece_name(name), maximum, "card", initial, deck=self._tops.deck), 255)
        )
        return Field(self._fields[-1], None)

    @property
    def tops(self) -> Cards:
        return Cards(n.Contents(self._place), b.TRUE, self._tops.deck)

    @property
    def cards(self) -> Cards:
        """Every card on the table, buried or not."""
        return self.tops.plus(Cards(n.Contents(n.Place(self._buried, None)), b.TRUE, self._tops.deck))

    @property
    def size(self) -> Number:
        """The number of stacks."""
        return self.tops.size

    @property
    def empty(self) -> Condition:
        return self.tops.empty

    def start_stack(self, top: Card) -> Stack:
        current()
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
        self._note_removal()
