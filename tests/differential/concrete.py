"""The values and effects of the rules language, on concrete cards. It imports nothing of cardproof.

Each word does at once what docs/language.md says. A value is kept in `.value`, which is None if it is missing. A card
is its number in the deck, and a set of cards is a tuple.
"""

import operator
from contextlib import contextmanager
from itertools import combinations, pairwise
from typing import NamedTuple

from .decks import RANKS, SUIT_NAMES


class Suit(int):
    name = property(lambda self: SUIT_NAMES[self])


ACE, JACK, QUEEN, KING = 1, 11, 12, 13
CLUBS, DIAMONDS, HEARTS, SPADES = map(Suit, range(4))

TURN, OVER = ("turn", 0), ("over", 0)
# The cards whose place on top of the stock is settled, and whether the stock has been shuffled since the deal.
KNOWN, SHUFFLED = ("(known)", 0), ("(shuffled)", 0)
# The deals whose cards are still to come, the simultaneous choice that is being made, and the cards that lie face down.
OWED, CHOOSING, DOWN = ("(owed)", 0), ("(choosing)", 0), ("(face down)", 0)
UNSEEN_CELLS = (KNOWN, SHUFFLED, OWED, CHOOSING)


class Unmet(Exception):
    """A requirement is false."""


class Halt(Exception):
    """The step ends here: the game is over, or only the requirements were wanted."""


class Gap(Exception):
    """The step needs something that is not there."""


class Frame:
    """The state that the running function sees. `cells` has each copy of a zone or counter, by name and index."""

    def __init__(self):
        self.cells, self.players, self.stacks, self.deck, self.rule = {}, 1, [], None, None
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
        left, right = self.value, self.on_its_scale(other)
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

    on_its_scale = staticmethod(value_of)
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
        return Condition(self.value is not None and self.value in map(self.on_its_scale, values))

    def on_its_scale(self, other):
        return RANKS.index(other) + 1 if isinstance(other, str) else value_of(other)


class Named(Number):
    """`value` is an index into `names`."""

    def __init__(self, name, names):
        self.value, self.names = None if name is None else names.index(name), names

    name = property(lambda self: None if self.value is None else self.names[self.value])

    def on_its_scale(self, other):
        if not isinstance(other, str | Named | Suit):
            return value_of(other)
        name = getattr(other, "name", other)
        return None if name is None else self.names.index(name) if name in self.names else -1


def either(condition, then, otherwise):
    chosen, sides = then if value_of(condition) else otherwise, (then, otherwise)
    if all(isinstance(side, str | Named | Suit) for side in sides):
        lists = [SUIT_NAMES if isinstance(side, Suit) else getattr(side, "names", [side]) for side in sides]
        return Named(getattr(chosen, "name", chosen), tuple(dict.fromkeys([*lists[0], *lists[1]])))
    if isinstance(chosen, Card | Cards):
        return (Card if isinstance(chosen, Card) else Cards)(chosen.value, getattr(chosen, "home", None))
    kind = next((kind for kind in (Player, Condition) if isinstance(then, kind)), Number)
    return kind(value_of(chosen))


def lookup(key, table, default=None):
    key = key.name if isinstance(key, Card) else key if isinstance(key, Value) else Number(key)
    found = None if key.value is None else next((table[each] for each in table if (key == each).value), default)
    names = tuple(dict.fromkeys(value for value in [*table.values(), default] if isinstance(value, str)))
    return Named(found, names) if names else Number(None if found is None else value_of(found))


def secret(choice):
    return _with_sight(choice, "secret")


def shown(choice):
    return _with_sight(choice, "shown")


def _with_sight(choice, sight):
    seen = copy(choice)
    seen.__dict__["sight"] = sight
    return seen


def least(one, other):
    return _arithmetic(min)(Number(value_of(one)), other)


def greatest(one, other):
    return _arithmetic(max)(Number(value_of(one)), other)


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

    def _keys(self, key):
        keys = {each.value: value_of(key(each)) for each in self._asked(key)}
        return {member: amount for member, amount in keys.items() if amount is not None}

    def _best(self, key, pick):
        keys = self._keys(key)
        best = [member for member in keys if keys[member] == pick(keys.values())]
        return self.member(best[0] if len(best) == 1 else None)

    def lowest(self, key):
        return self._best(key, min)

    def highest(self, key):
        return self._best(key, max)

    def least(self, amount):
        return Number(min(self._keys(amount).values(), default=None))

    def greatest(self, amount):
        return Number(max(self._keys(amount).values(), default=None))

    size = property(lambda self: Number(None if self.value is None else len(self.value)))
    empty = property(lambda self: self.size == 0)


class Numbers(Group):
    member = Number

    def __init__(self, low, high):
        low, high = value_of(low), value_of(high)
        self.value = None if low is None or high is None else range(low, high + 1)


class Copy(Value):
    pass


class Scalarset(Numbers):
    member = Copy


class Names(Group):
    def __init__(self, *names):
        self.names, self.value = names, range(len(names))

    def __iter__(self):
        return iter(self.names)

    def member(self, value):
        return Named(None if value is None else self.names[value], self.names)


SUITS = Names(*SUIT_NAMES)


class Players(Group):
    member = Player

    def __init__(self, seats):
        self.value = tuple(seats)

    def where(self, test):
        return Players(self._passing(test))

    def has(self, player):
        return Condition(player.value in self.value)

    def __iter__(self):
        return iter(self.members())


class Card(Value):
    """`home` is the place in which it was named."""

    def __init__(self, value, home=None):
        self.value, self.home = value, home

    exists = property(lambda self: Condition(self.value is not None))
    is_face_down = property(lambda self: Condition(self.value in now.cells[DOWN]))

    def __getattr__(self, name):
        if name.startswith("_") or not (values := now.deck.values(name)):
            raise AttributeError(name)
        value = None if self.value is None else now.deck.attribute(self.value, name)
        if isinstance(values[0], str):
            return Named(value, values)
        return Condition(bool(value)) if isinstance(values[0], bool) else Number(value)

    def __eq__(self, other):
        return self.__getattr__("name") == other if isinstance(other, str) else super().__eq__(other)

    def __ne__(self, other):
        return self.__getattr__("name") != other if isinstance(other, str) else super().__ne__(other)

    def move_to(self, zone):
        if acts():
            _move(self, zone.home)

    def move_under(self, pile):
        if acts():
            cards = _take(self)
            present(pile.home).hold(pile.home.cards + cards)

    def turn_down(self):
        if acts():
            now.cells[DOWN] = tuple(sorted({*now.cells[DOWN], *present(_cards_of(self))}))

    def turn_up(self):
        if acts():
            now.cells[DOWN] = tuple(sorted({*now.cells[DOWN]} - {*present(_cards_of(self))}))


class Cards(Group):
    def __init__(self, value, home=None):
        self.value, self.home = value, home

    def member(self, value):
        return Card(value, self.home)

    def has(self, card):
        return (
            self.any(lambda each: each == card)
            if isinstance(card, str)
            else Condition(card.value in (self.value or ()))
        )

    def where(self, test):
        return Cards(self._passing(test), self.home)

    def of_rank(self, *ranks):
        return self.where(lambda card: card.rank.one_of(*ranks))

    def of_suit(self, *suits):
        return self.where(lambda card: card.suit.one_of(*suits))

    def without(self, *others):
        left_out = [now.deck.named(other) if isinstance(other, str) else _cards_of(other) for other in others]
        if self.value is None or None in left_out:
            return Cards(None)
        return Cards(tuple(card for card in self.value if not any(card in cards for cards in left_out)), self.home)

    def plus(self, other):
        more = _cards_of(other)
        return Cards(None if self.value is None or more is None else tuple({*self.value, *more}))

    def choose(self, least, most=None):
        return Subsets(self, least, least if most is None else most)

    move_to, move_under, turn_down, turn_up = Card.move_to, Card.move_under, Card.turn_down, Card.turn_up

    def turn_onto(self, pile):
        if acts():
            cards = _take(self)
            present(pile.home).add(cards[::-1])

    def alike(self, key):
        keys = self._keys(key)
        return Condition(self.value is not None and len(keys) == len(self.value) and len(set(keys.values())) <= 1)

    def in_sequence(self, key):
        keys = sorted(self._keys(key).values())
        in_a_row = all(later == earlier + 1 for earlier, later in pairwise(keys))
        return Condition(self.value is not None and len(keys) == len(self.value) and in_a_row)

    def deadwood(self, is_meld, points, *, sizes=(3, 5)):
        def melds(cards):
            smaller = len(cards) == sizes[0] or any(map(melds, combinations(cards, len(cards) - 1)))
            return smaller and value_of(is_meld(Cards(cards)))

        def least_of(cards):
            taken = [
                some for size in range(sizes[0], sizes[1] + 1) for some in combinations(cards, size) if melds(some)
            ]
            rests = [least_of(tuple(card for card in cards if card not in meld)) for meld in taken]
            return min([sum(value_of(points(Card(card))) for card in cards), *rests])

        return Number(None if self.value is None else least_of(self.value))


class Subset(Cards):
    """An argument. `is_single` if the rule plainly asks for one card."""


class Subsets(Group):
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

    @property
    def value(self):
        return None if None in (self._cards.value, self._least, self._most) else [each.value for each in self.members()]


def _cards_of(moved):
    return (moved.value,) if isinstance(moved, Card) and moved.value is not None else moved.value


def _take(moved):
    cards, home = present(_cards_of(moved)), present(moved.home)
    if not set(cards) <= set(home.cards):
        raise Gap
    in_order = tuple(card for card in home.cards if card in cards)
    home.remove(cards)
    return in_order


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
            now.cells[DOWN] = tuple(card for card in now.cells[DOWN] if card not in cards)


class _Everywhere:
    """All the copies of a zone."""

    def __init__(self, zone):
        self._places = [Place(zone.kind, (zone.label, index)) for index in zone.indexes]

    cards = property(lambda self: tuple(card for place in self._places for card in place.cards))

    def remove(self, cards):
        for place in self._places:
            place.remove(cards)


class Piece:
    """A zone or counter. Its name stands for what it holds now, but an index is that of the moment it was given."""

    interchangeable, per_card, seen_by = False, False, "everyone"
    copies = property(lambda self: (Scalarset if self.interchangeable else Numbers)(1, len(self.indexes)))

    def __init__(self, label, per_player=False, copies=1):
        self.label, self.per_player = label, per_player
        self.indexes = range(now.players if per_player else copies)
        self._indexed, self._index = False, None

    def __getitem__(self, which):
        chosen, index = copy(self), value_of(which)
        chosen._indexed, chosen._index = True, index if self.per_player or self.per_card or index is None else index - 1
        return chosen

    @property
    def cell(self):
        index = self._index if self._indexed else now.cells[TURN] if self.per_player else 0
        return (self.label, index) if index in self.indexes else None

    @property
    def value(self):
        return now.cells.get(self.cell)


class Zone(Piece):
    bottom_first = False
    home = property(lambda self: self.cell and Place(self.kind, self.cell))
    together = property(lambda self: Cards(_Everywhere(self).cards, _Everywhere(self)))


class Heap(Zone, Cards):
    kind = "heap"


class Pile(Heap):
    kind = "pile"
    first = property(lambda self: self.at(0))
    last = property(lambda self: self.at(self.size - 1))

    def at(self, depth):
        return Card(dict(enumerate(self.value or ())).get(value_of(depth)), self.home)

    def depth_of(self, card):
        return Number(self.value.index(card.value) if self.has(card).value else None)

    def top(self, count):
        return Cards(
            None if None in (self.value, value_of(count)) else self.value[: max(value_of(count), 0)], self.home
        )

    def down_to(self, card):
        return self.top(self.depth_of(card) + 1)

    def turn_over(self):
        self.turn_onto(self)


class Slot(Zone, Card):
    kind = "slot"
    value = property(lambda self: next(iter(now.cells.get(self.cell, ())), None))
    empty = property(lambda self: ~self.exists)


class Stock(Heap):
    kind = "stock"
    top = property(lambda self: Draw(now.cells[KNOWN][:1] or self.value, self.home))
    is_short = property(lambda self: Condition(bool(now.cells[OWED]) and not self.value and not now.cells[OVER]))

    def deal(self, count, *, to, face_up=None, while_it_lasts=False):
        if acts():
            owe(present(value_of(count)), present(to.home), face_up, while_it_lasts)


class Owed(NamedTuple):
    rule: int
    count: int
    kind: str
    cell: tuple
    face_up: int | None
    while_it_lasts: bool


def owe(count, place, face_up, while_it_lasts=False):
    """The deals of an earlier rule of the file come first."""
    owed = [Owed(now.rule, count, place.kind, place.cell, face_up, while_it_lasts)] * (count > 0)
    now.cells[OWED] = tuple(sorted([*now.cells[OWED], *owed], key=lambda each: each.rule))


class Draw(Cards):
    """The cards that may be on top of the stock."""


class _Stored(Piece):
    def _store(self, value):
        if acts():
            now.cells[present(self.cell)] = present(value)

    def set(self, value):
        self._store(value_of(value))


class Counter(_Stored, Number):
    minimum, maximum = 0, 255

    def set(self, value):
        self._store(value_of(value) if value_of(value) in range(self.minimum, self.maximum + 1) else None)

    def add(self, amount):
        self.set(self + amount)


class NamedCounter(_Stored, Named):
    def set(self, value):
        self._store(index if (index := self.on_its_scale(value)) != -1 else None)


class Flag(_Stored, Condition):
    value = property(lambda self: now.cells.get(self.cell, False))

    def set(self, value=True):
        self._store(value_of(value))

    def clear(self):
        self.set(False)

    def set_for(self, test):
        for seat, passes in enumerate([value_of(test(Player(seat))) for seat in self.indexes]):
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

    seen_by, per_player, bottom_first = "everyone", False, False

    def __init__(self, name):
        self.label, self.fields, self.indexes, self.home = name, [], range(1), Place("heap", (name, 0))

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
        return None if top is None else (self.label, top)


class _Under(Place):
    """The place under a stack's top card, whichever card that has become."""

    def __init__(self, stack):
        self.kind, self._stack = "heap", stack

    cell = property(lambda self: (f"{self._stack.table.label} under", self._stack.value))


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
