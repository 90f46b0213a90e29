"""The values and effects of the rules language, on concrete cards. It imports nothing of cardproof.

Each word does at once what docs/language.md says. A value is kept in `.value`, which is None if it is missing. A card
is a number from 0 to 51, suits fastest, and a set of cards is a tuple.
"""

import operator
from contextlib import contextmanager
from itertools import combinations

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
CARD_NAMES = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]

TURN, OVER = ("turn", 0), ("over", 0)
# The cards whose place on top of the stock is settled, and whether the stock has been shuffled since the deal.
KNOWN, SHUFFLED = ("(known)", 0), ("(shuffled)", 0)


class Unmet(Exception):
    """A requirement is false."""


class Halt(Exception):
    """The step ends here: the game is over, or only the requirements were wanted."""


class Gap(Exception):
    """The step needs something that is not there."""


class Frame:
    """The state that the running function sees. `cells` has each copy of a zone or counter, by name and index."""

    def __init__(self):
        self.cells, self.players, self.stacks = {}, 1, []
        self.may_act = self.skipping = self.last_when = False


now = Frame()


def acts():
    """Whether an effect takes place here. Python runs the body of every `when`, so a false one turns effects off."""
    if not now.may_act:
        raise Halt
    return not now.skipping


def present(value):
    if value is None:
        raise Gap
    return value


def copy(original):
    """As `copy.copy`, at a fifth of the cost."""
    duplicate = object.__new__(type(original))
    duplicate.__dict__.update(original.__dict__)
    return duplicate


def value_of(operand):
    return operand if isinstance(operand, int) else operand.value


def require(*conditions):
    if not all(map(value_of, conditions)):
        raise Unmet


def when(condition):
    return _branch(value_of(condition))


def otherwise():
    return _branch(not now.last_when)


@contextmanager
def _branch(taken):
    skipping = not acts()
    now.skipping = skipping or not taken
    yield
    now.skipping, now.last_when = skipping, taken


def gap(what):
    if acts():
        raise Gap


def _comparison(compare):
    def method(self, other):
        left, right = self.value, value_of(other)
        return Condition(left is not None and right is not None and compare(left, right))

    return method


def _arithmetic(apply):
    def method(self, other):
        left, right = self.value, value_of(other)
        return Number(None if left is None or right is None else apply(left, right))

    return method


class Value:
    def __init__(self, value):
        self.value = value

    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)


class Condition(Value):
    def __and__(self, other):
        return Condition(self.value and value_of(other))

    def __or__(self, other):
        return Condition(self.value or value_of(other))

    __rand__, __ror__ = __and__, __or__

    def __invert__(self):
        return Condition(not self.value)


class Number(Value):
    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(lambda right, left: left - right)
    __mod__ = _arithmetic(operator.mod)
    __lt__, __le__, __gt__, __ge__ = map(_comparison, (operator.lt, operator.le, operator.gt, operator.ge))

    def __neg__(self):
        return 0 - self

    def __abs__(self):
        return Number(None if self.value is None else abs(self.value))

    def one_of(self, *values):
        return Condition(self.value is not None and self.value in map(value_of, values))


def either(condition, then, otherwise):
    return Number(value_of(then if value_of(condition) else otherwise))


def least(one, other):
    return _arithmetic(min)(Number(value_of(one)), other)


class Player(Value):
    def _after(self, seats):
        return Player(None if self.value is None else (self.value + seats) % now.players)

    next = property(lambda self: self._after(1))
    previous = property(lambda self: self._after(-1))

    def next_where(self, test):
        following = [self._after(seats + 1) for seats in range(now.players)]
        return next((player for player in following if value_of(test(player))), Player(None))


class Group:
    """`value` has the members' own values, and `member` wraps one."""

    def members(self):
        return [self.member(value) for value in self.value or ()]

    def _asked(self, function):
        """The members. With none, it is still a gap for the function to use a stack that has left the table."""
        if now.may_act and not self.value:
            function(self.member(None))
        return self.members()

    def _passing(self, test):
        passing = tuple(each.value for each in self._asked(test) if value_of(test(each)))
        return None if self.value is None else passing

    def any(self, test):
        return Condition(bool(self._passing(test)))

    def all(self, test):
        return Condition(self.value is not None and len(self._passing(test)) == len(self.value))

    def count(self, test):
        return Number(None if self.value is None else len(self._passing(test)))

    def total(self, amount):
        amounts = [value_of(amount(each)) for each in self._asked(amount)]
        return Number(None if self.value is None or None in amounts else sum(amounts))

    def the(self, test):
        passing = self._passing(test) or ()
        return self.member(passing[0] if len(passing) == 1 else None)

    size = property(lambda self: Number(None if self.value is None else len(self.value)))
    empty = property(lambda self: self.size == 0)


class Numbers(Group):
    member = Number

    def __init__(self, low, high):
        low, high = value_of(low), value_of(high)
        self.value = None if low is None or high is None else range(low, high + 1)


class Players(Group):
    member = Player

    def __init__(self, seats):
        self.value = tuple(seats)

    def where(self, test):
        return Players(self._passing(test))


class Card(Value):
    """`home` is the place in which it was named."""

    def __init__(self, value, home=None):
        self.value, self.home = value, home

    rank = property(lambda self: Number(None if self.value is None else self.value // 4 + 1))
    suit = property(lambda self: Number(None if self.value is None else self.value % 4))
    exists = property(lambda self: Condition(self.value is not None))

    def __eq__(self, other):
        return super().__eq__(CARD_NAMES.index(other) if isinstance(other, str) else other)

    def __ne__(self, other):
        return super().__ne__(CARD_NAMES.index(other) if isinstance(other, str) else other)

    def move_to(self, zone):
        if acts():
            _move(self, zone.home)


class Cards(Group):
    def __init__(self, value, home=None):
        self.value, self.home = value, home

    def member(self, value):
        return Card(value, self.home)

    def has(self, card):
        return Condition(card.value in (self.value or ()))

    def where(self, test):
        return Cards(self._passing(test), self.home)

    def of_rank(self, *ranks):
        return self.where(lambda card: card.rank.one_of(*ranks))

    def without(self, *others):
        left_out = [_cards_of(other) for other in others]
        if self.value is None or None in left_out:
            return Cards(None)
        return Cards(tuple(card for card in self.value if not any(card in cards for cards in left_out)), self.home)

    def plus(self, other):
        more = _cards_of(other)
        return Cards(None if self.value is None or more is None else tuple({*self.value, *more}))

    def choose(self, least, most=None):
        return Subsets(self, least, least if most is None else most)

    move_to = Card.move_to


class Subset(Cards):
    """An argument. `is_single` if the rule plainly asks for one card."""


class Subsets:
    def __init__(self, cards, least, most):
        self._cards, self._least, self._most = cards, value_of(least), value_of(most)
        self._is_single = all(isinstance(bound, int) and bound == 1 for bound in (least, most))

    def member(self, value):
        subset = Subset(value, self._cards.home)
        subset.is_single = self._is_single
        return subset

    def members(self):
        if None in (self._cards.value, self._least, self._most):
            return []
        cards = sorted(self._cards.value)
        sizes = [size for size in range(len(cards) + 1) if self._least <= size <= self._most]
        return [self.member(some) for size in sizes for some in combinations(cards, size)]


def _cards_of(moved):
    return (moved.value,) if isinstance(moved, Card) and moved.value is not None else moved.value


def _take(moved):
    cards, home = present(_cards_of(moved)), present(moved.home)
    if not set(cards) <= set(home.cards):
        raise Gap
    home.remove(cards)
    return cards


def _move(moved, target):
    present(target).add(_take(moved))


def exchange(one, other):
    if acts():
        swapped = {present(one.value): present(other.value), other.value: one.value}
        places = {side.home.cell: side.home for side in (one, other)}
        if one.value not in one.home.cards or other.value not in other.home.cards:
            raise Gap
        for place in places.values():
            place.hold(swapped.get(card, card) for card in place.cards)


class Place:
    """One copy of a zone. A pile's first card comes first."""

    def __init__(self, kind, cell):
        self.kind, self.cell = kind, cell

    cards = property(lambda self: now.cells[self.cell])

    def hold(self, cards):
        now.cells[self.cell] = tuple(cards if self.kind == "pile" else sorted(cards))

    def remove(self, cards):
        self.hold(card for card in self.cards if card not in cards)
        if self.kind == "stock":
            now.cells[KNOWN] = tuple(card for card in now.cells[KNOWN] if card not in cards)

    def add(self, cards):
        self.hold(cards if self.kind == "slot" else cards + self.cards)
        if self.kind == "stock":
            now.cells[KNOWN], now.cells[SHUFFLED] = (), True


class Piece:
    """A zone or counter. Its name stands for what it holds now, but an index is that of the moment it was given."""

    def __init__(self, name, per_player=False, copies=1):
        self.name, self.per_player = name, per_player
        self.copies = range(now.players if per_player else copies)
        self._indexed, self._index = False, None

    def __getitem__(self, which):
        chosen, index = copy(self), value_of(which)
        chosen._indexed, chosen._index = True, index if self.per_player or index is None else index - 1
        return chosen

    @property
    def cell(self):
        index = self._index if self._indexed else now.cells[TURN] if self.per_player else 0
        return (self.name, index) if index in self.copies else None

    @property
    def value(self):
        return now.cells.get(self.cell)


class Zone(Piece):
    bottom_first = False
    home = property(lambda self: self.cell and Place(self.kind, self.cell))


class Heap(Zone, Cards):
    kind = "heap"


class Pile(Heap):
    kind = "pile"
    first = property(lambda self: Card(self.value[0] if self.value else None, self.home))


class Slot(Zone, Card):
    kind = "slot"
    value = property(lambda self: next(iter(now.cells.get(self.cell, ())), None))
    empty = property(lambda self: ~self.exists)


class Stock(Heap):
    kind = "stock"
    top = property(lambda self: Draw(now.cells[KNOWN][:1] or self.value, self.home))


class Draw(Cards):
    """The cards that may be on top of the stock."""


class _Stored(Piece):
    def _store(self, value):
        if acts():
            now.cells[present(self.cell)] = present(value)

    def set(self, value):
        self._store(value_of(value))


class Counter(_Stored, Number):
    maximum = 255

    def set(self, value):
        self._store(value_of(value) if value_of(value) in range(self.maximum + 1) else None)

    def add(self, amount):
        self.set(self + amount)


class Flag(_Stored, Condition):
    value = property(lambda self: now.cells.get(self.cell, False))

    def set(self, value=True):
        self._store(value_of(value))

    def clear(self):
        self.set(False)

    def set_for(self, test):
        for seat, passes in enumerate([value_of(test(Player(seat))) for seat in self.copies]):
            self[Player(seat)].set(passes)


class Role(_Stored, Player):
    pass


class Mark(_Stored, Card):
    def clear(self):
        if acts():
            now.cells[self.cell] = None


class Table(Group):
    """Its cell has the top cards. Each stack's buried cards and fields are in cells indexed by its top card."""

    kind = "table"

    def __init__(self, name):
        self.name, self.fields, self.copies, self.home = name, [], range(1), Place("heap", (name, 0))

    value = property(lambda self: self.home.cards)
    tops = property(lambda self: Cards(self.value))
    cards = property(lambda self: Cards(sum((stack.buried.value for stack in self.members()), self.value)))

    def member(self, top):
        return Stack(top, self)

    def field(self, name, maximum, *, initial=0):
        self.fields.append(field := Field(name))
        field.table, field.maximum, field.initial = self, maximum, initial
        return field

    def start_stack(self, top):
        stack = Stack(top.value, self)
        if acts():
            _move(top, self.home)
        return stack

    def move_to(self, zone):
        if acts():
            present(zone.home).add(())
            for stack in self.members():
                stack.move_to(zone)


class Field(Counter):
    def __getitem__(self, stack):
        chosen = copy(self)
        chosen._stack = stack
        return chosen

    @property
    def cell(self):
        top = self._stack.top_on_table()
        return None if top is None else (self.name, top)


class _Under(Place):
    """The place under a stack's top card, whichever card that has become."""

    def __init__(self, stack):
        self.kind, self._stack = "heap", stack

    cell = property(lambda self: (f"{self._stack.table.name} under", self._stack.value))


class Stack(Value):
    """It is known by its top card. When that is covered, each name that the step has for the stack follows it."""

    def __init__(self, top, table):
        self.value, self.table = top, table
        now.stacks.append(self)

    top = property(lambda self: Card(self.value))
    size = property(lambda self: self.buried.size + 1)

    def top_on_table(self):
        if self.value is not None and self.value not in self.table.value and not now.skipping:
            raise Gap
        return self.value

    @property
    def buried(self):
        if self.top_on_table() is None:
            return Cards(None)
        under = _Under(self)
        return Cards(under.cards, under)

    def bury(self, cards):
        if acts():
            _move(cards, self.buried.home)

    def cover(self, new_top):
        if acts():
            old, covered = present(self.top_on_table()), self.table.start_stack(new_top)
            for field in self.table.fields:
                field[covered].set(field[self])
            self._leave_for(covered.buried.home)
            for stack in now.stacks:
                stack.value = covered.value if stack.value == old else stack.value

    def move_to(self, zone):
        if acts():
            self._leave_for(zone.home)

    def _leave_for(self, place):
        for field in self.table.fields:
            field[self].set(field.initial)
        _move(self.buried, place)
        _move(Card(self.value, self.table.home), place)
