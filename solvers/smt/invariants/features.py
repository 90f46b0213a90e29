"""The vocabulary of candidate lemmas: a game's sizes and counters, and the conditions on which a lemma may depend."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from ....models import Variant
from ....models.ir import build as b
from ....models.ir import nodes as n
from ....models.ir.rules import TableSpec, read_by
from ..encoding.card_functions import Weight, weights_of

# A counter with at most this maximum probably names phases of the game, so each of its values gets its own lemmas.
_MOST_PHASES, _MOST_NAMES = 5, 10


@dataclass(frozen=True, eq=False)
class Feature:
    """A number from `least` to `most`, such as the size of a hand. It `is_amount` if it is a counter of numbers.

    The costlier lemmas use only `primary` features, which leaves out other players' and those that no rule reads. A
    feature of one copy of a zone has the `total` for all its copies.
    """

    words: str
    expr: n.Expr
    most: int
    primary: bool = True
    is_amount: bool = False
    least: int = 0
    names: tuple[str, ...] = ()
    total: "Feature | None" = None

    @property
    def counter(self) -> n.CounterSpec | None:
        return self.expr.counter if isinstance(self.expr, n.Read) else None

    @property
    def is_internal(self) -> bool:
        return bool(self.counter and self.counter.is_internal)

    @property
    def is_flag(self) -> bool:
        return bool(self.counter and self.counter.holds == "flag")

    def at(self, value: int) -> str:
        """In words, that it has this value."""
        assert self.counter
        return _is_at(self.counter, self.words, value)


@dataclass(frozen=True)
class Premise:
    words: str
    expr: n.Expr
    is_finer: bool = False
    is_internal: bool = False


@dataclass(frozen=True)
class Subject:
    """What a lemma is about: the whole state or, with `over`, each card of a set."""

    words: str
    features: tuple[Feature, ...]
    over: n.EachCard | None = None
    is_visible: bool = True  # to the author, and not only to the encoding


def _copies(item: n.Zone | n.CounterSpec, variant: Variant) -> Iterator[tuple[str, n.Expr, bool]]:
    """Players are counted from the one whose turn it is, which makes most lemmas the same on every turn."""
    if item.spread == "player":
        for seats in range(variant.players):
            yield f"{item.name}[turn + {seats}]" if seats else item.name, _seat(variant, seats), not seats
    elif item.spread != "card":
        for index in range(item.spread):
            yield item.name if item.spread == 1 else f"{item.name}[{index + 1}]", n.Const(index), True


def _live_counters(variant: Variant) -> list[n.CounterSpec]:
    book = variant.specialised
    read = read_by((book.rules, book.claims))
    return [counter for counter in book.counters if counter in read and counter is not book.over]


@lru_cache(maxsize=16)
def whole_state(variant: Variant) -> Subject:
    book, cards, features = variant.specialised, len(variant.deck), []
    read = read_by((book.rules, book.claims))
    for zone in book.zones:
        total = Feature(f"size of {zone.name}.together", n.Size(n.Contents(n.Place(zone, None))), cards, False)
        if zone.spread == "card":
            features.append(replace(total, words=f"size of {zone.name}"))
        for words, index, primary in _copies(zone, variant):
            size, most = n.Size(n.Contents(n.Place(zone, index))), 1 if zone.kind == "slot" else cards
            features.append(Feature(f"size of {words}", size, most, primary and zone in read, total=total))
    for counter in _live_counters(variant):
        most = variant.players - 1 if counter.holds == "player" else counter.maximum
        for words, index, primary in _copies(counter, variant):
            is_amount = counter.holds == "number" and not counter.names
            read_as = n.Read(counter, index)
            features.append(Feature(words, read_as, most, primary, is_amount, counter.minimum, counter.names))
    for number, weight in enumerate(dict.fromkeys(weights_of(variant).values())):
        what = f"{'other ' * number}points in"
        for zone in book.zones:
            total = _weighed(f"{what} {zone.name}.together", n.Place(zone, None), weight, None)
            for words, index, _ in _copies(zone, variant):
                features.append(_weighed(f"{what} {words}", n.Place(zone, index), weight, total))
    return Subject("", tuple(features))


def _weighed(words: str, place: n.Place, weight: Weight, total: Feature | None) -> Feature:
    expr = n.Total(n.EachCard(weight.var, n.Contents(place)), weight.body)
    return Feature(words, expr, weight.most, False, least=weight.least, total=total)


def conditions(variant: Variant, *, finer: bool) -> Iterator[Premise]:
    """Each value of a flag or a named counter, and whether a number is 0.

    The `finer` ones are each value of a small number, and how many seats after the current player a role is.
    """
    for counter in _live_counters(variant):
        for words, index, primary in _copies(counter, variant):
            if primary and counter is not variant.book.turn:
                for said, expr in (_finer_cases if finer else _cases)(variant, words, n.Read(counter, index)):
                    yield Premise(said, expr, finer, counter.is_internal)


def _is_enumerated(counter: n.CounterSpec) -> bool:
    return counter.maximum - counter.minimum <= (_MOST_NAMES if counter.names else 1)


def _values(words: str, read: n.Read) -> Iterator[tuple[str, n.Expr]]:
    for value in range(read.counter.minimum, read.counter.maximum + 1):
        yield _is_at(read.counter, words, value), _equal(read, n.Const(value))


def _cases(variant: Variant, words: str, read: n.Read) -> Iterable[tuple[str, n.Expr]]:
    if read.counter.holds == "player":
        return []
    zero = [(f"{words} = 0", _equal(read, b.ZERO)), (f"{words} > 0", n.Compare("<", b.ZERO, read))]
    if read.counter.holds == "card":
        zero = [(f"{words} is not set", zero[0][1]), (f"{words} is set", zero[1][1])]
    return _values(words, read) if _is_enumerated(read.counter) else zero


def _finer_cases(variant: Variant, words: str, read: n.Read) -> Iterable[tuple[str, n.Expr]]:
    counter = read.counter
    if counter.holds == "player":
        seats = range(variant.players)
        return [(f"{words} = turn{f' + {k}' * bool(k)}", _equal(read, _seat(variant, k))) for k in seats]
    is_small = not _is_enumerated(counter) and counter.maximum - counter.minimum <= _MOST_PHASES
    return [case for case in _values(words, read) if case[0] != f"{words} = 0"] if is_small else []


def _is_at(counter: n.CounterSpec, words: str, value: int) -> str:
    if counter.holds == "flag":
        return words if value else f"not {words}"
    return f"{words} = {counter.names[value] if counter.names else value}"


def _equal(one: n.Expr, other: n.Expr) -> n.Expr:
    return n.Compare("==", one, other)


def _seat(variant: Variant, seats: int) -> n.Expr:
    """The player who sits so many seats after the current one."""
    turn = n.Read(variant.book.turn, b.ZERO)
    return n.Arithmetic("%", n.Arithmetic("+", turn, n.Const(seats)), n.Const(variant.players)) if seats else turn


def stacks(table: TableSpec) -> Iterator[Subject]:
    """Two subjects: cards that top no stack (nothing is under them, and their fields are unset), and those that do."""
    card, tops = n.Var("card"), n.Contents(n.Place(table.tops, b.ZERO))
    under = Feature("cards under it", n.Size(n.Contents(n.Place(table.buried, card))), table.tops.deck.span)
    features = (under, *(Feature(field.name, n.Read(field, card), field.maximum) for field in table.fields))
    others = n.EachCard(card, n.SetOp("minus", n.Deck(table.tops.deck), tops))
    yield Subject(f"for each card that tops no stack of the {table.tops.name}", features, others, is_visible=False)
    rank = [Feature("its top's rank", n.Rank(card), 13)] if table.tops.deck.is_usual else []
    yield Subject(f"for each stack of the {table.tops.name}", (*features, *rank), n.EachCard(card, tops))


def lone_stacks(table: TableSpec, field: n.CounterSpec) -> Iterator[Premise]:
    """Candidates for a field: no two stacks both have the greatest value, and no two have the same value."""
    one, other, tops = n.Var("one"), n.Var("other"), n.Contents(n.Place(table.tops, b.ZERO))
    alike = b.all_of(n.Not(_equal(one, other)), _equal(n.Read(field, one), n.Read(field, other)))
    full = b.all_of(alike, _equal(n.Read(field, one), n.Const(field.maximum)))
    for words, clash in (f"{field.name} = {field.maximum}", full), (f"the same {field.name}", alike):
        pair = n.Exists(n.EachCard(one, tops), n.Exists(n.EachCard(other, tops), clash))
        yield Premise(f"no two stacks of the {table.tops.name} have {words}", n.Not(pair))
