"""The vocabulary of candidate lemmas: a game's sizes and counters, and the conditions on which a lemma may depend."""

from collections.abc import Iterator
from dataclasses import dataclass

from ....models import Variant
from ....models.ir import build as b
from ....models.ir import nodes as n
from ....models.ir.rules import TableSpec, read_by

# A counter with at most this maximum probably names phases of the game, so each of its values gets its own lemmas.
_MOST_PHASES, _MOST_NAMES = 5, 10


@dataclass(frozen=True)
class Feature:
    """A number from `least` to `most`, such as the size of a hand. It `is_amount` if it is a counter of numbers.

    The costlier lemmas use only `primary` features, which leaves out other players' and those that no rule reads.
    """

    words: str
    expr: n.Expr
    most: int
    primary: bool = True
    is_amount: bool = False
    least: int = 0


@dataclass(frozen=True)
class Premise:
    words: str
    expr: n.Expr


@dataclass(frozen=True)
class Subject:
    """What a lemma is about: the whole state or, with `over`, each card of a set."""

    words: str
    features: tuple[Feature, ...]
    over: n.EachCard | None = None


def _copies(item: n.Zone | n.CounterSpec, variant: Variant) -> Iterator[tuple[str, n.Expr, bool]]:
    """Players are counted from the one whose turn it is, which makes most lemmas the same on every turn."""
    if item.spread == "player":
        turn = n.Read(variant.book.turn, b.ZERO)
        yield item.name, turn, True
        for seats in range(1, variant.players):
            seat = n.Arithmetic("%", n.Arithmetic("+", turn, n.Const(seats)), n.Const(variant.players))
            yield f"{item.name}[turn + {seats}]", seat, False
    elif item.spread != "card":
        for index in range(item.spread):
            yield item.name if item.spread == 1 else f"{item.name}[{index + 1}]", n.Const(index), True


def _live_counters(variant: Variant) -> list[n.CounterSpec]:
    book = variant.specialised
    read = read_by((book.rules, book.claims))
    return [counter for counter in book.counters if counter in read and counter is not book.over]


def whole_state(variant: Variant) -> Subject:
    book, cards, features = variant.specialised, len(variant.deck), []
    read = read_by((book.rules, book.claims))
    for zone in book.zones:
        if zone.spread == "card":
            features.append(Feature(f"size of {zone.name}", n.Size(n.Contents(n.Place(zone, None))), cards, False))
        for words, index, primary in _copies(zone, variant):
            size, most = n.Size(n.Contents(n.Place(zone, index))), 1 if zone.kind == "slot" else cards
            features.append(Feature(f"size of {words}", size, most, primary and zone in read))
    for counter in _live_counters(variant):
        most = variant.players - 1 if counter.holds == "player" else counter.maximum
        for words, index, primary in _copies(counter, variant):
            is_amount = counter.holds == "number" and not counter.names
            features.append(Feature(words, n.Read(counter, index), most, primary, is_amount, counter.minimum))
    return Subject("", tuple(features))


def conditions(variant: Variant) -> Iterator[Premise]:
    """Each value of a flag or a small counter, and whether a larger one is 0."""
    for counter in _live_counters(variant):
        for words, index, primary in _copies(counter, variant):
            read = n.Read(counter, index)
            if primary and counter.holds != "player":
                small = counter.maximum - counter.minimum <= (_MOST_NAMES if counter.names else _MOST_PHASES)
                for value in range(counter.minimum, counter.maximum + 1) if small else [0]:
                    yield Premise(
                        f"{words} = {counter.names[value] if counter.names else value}",
                        n.Compare("==", read, n.Const(value)),
                    )
                if not small:
                    yield Premise(f"{words} > 0", n.Compare("<", b.ZERO, read))


def stacks(table: TableSpec) -> Iterator[Subject]:
    """Two subjects: cards that top no stack (nothing is under them, and their fields are unset), and those that do."""
    card, tops = n.Var("card"), n.Contents(n.Place(table.tops, b.ZERO))
    under = Feature("cards under it", n.Size(n.Contents(n.Place(table.buried, card))), table.tops.deck.span)
    features = (under, *(Feature(field.name, n.Read(field, card), field.maximum) for field in table.fields))
    others = n.EachCard(card, n.SetOp("minus", n.Deck(table.tops.deck), tops))
    yield Subject(f"for each card that tops no stack of the {table.tops.name}", features, others)
    rank = [Feature("its top's rank", n.Rank(card), 13)] if table.tops.deck.is_usual else []
    yield Subject(f"for each stack of the {table.tops.name}", (*features, *rank), n.EachCard(card, tops))


def lone_stacks(table: TableSpec) -> Iterator[Premise]:
    """Candidates for each field: no two stacks have the same value, and no two both have the greatest value."""
    one, other, tops = n.Var("one"), n.Var("other"), n.Contents(n.Place(table.tops, b.ZERO))
    for field in table.fields:
        alike = b.all_of(n.Not(n.Compare("==", one, other)), n.Compare("==", n.Read(field, one), n.Read(field, other)))
        full = b.all_of(alike, n.Compare("==", n.Read(field, one), n.Const(field.maximum)))
        for words, clash in (f"the same {field.name}", alike), (f"{field.name} = {field.maximum}", full):
            pair = n.Exists(n.EachCard(one, tops), n.Exists(n.EachCard(other, tops), clash))
            yield Premise(f"no two stacks of the {table.tops.name} have {words}", n.Not(pair))
