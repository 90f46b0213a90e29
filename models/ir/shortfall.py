"""How far a solitaire is from a win, as far as the rule that ends it shows. Searches are guided and bounded by this."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial, reduce

from . import build as b
from . import nodes as n
from .rules import Rulebook
from .walk import find

_Wanted = dict[tuple[n.Zone, int | None], n.Expr]


@dataclass(frozen=True)
class Shortfall:
    """A win needs some `zones` to be `filled` to a size, or else emptied, and `missing` counts the cards still to move.

    With `one_a_move`, no win has fewer moves than that.
    """

    missing: n.Expr
    zones: frozenset[n.Zone]
    filled: bool
    one_a_move: bool


@lru_cache(maxsize=64)
def shortfall_of(book: Rulebook) -> Shortfall | None:
    """None if the conditions of a win say nothing of any zone's size."""
    ways = [_sizes_wanted(condition) for condition in _win_conditions(book)]
    common = {
        place: size
        for place, size in (ways[0].items() if ways else ())
        if all(place in way and _are_alike(way[place], size) for way in ways)
    }
    full = {place: size for place, size in common.items() if not b.is_const(size, 0)}
    if not (wanted := full or common):
        return None
    # A zone that is wanted as a whole is not counted again by its copies.
    wanted = {(zone, copy): size for (zone, copy), size in wanted.items() if copy is None or (zone, None) not in wanted}
    gaps = []
    for (zone, copy), size in wanted.items():
        has = n.Size(n.Contents(n.Place(zone, None if copy is None else n.Const(copy))))
        gaps.append(b.arithmetic("-", size, has) if full else has)
    zones = frozenset(zone for zone, _ in wanted)
    whole = all((zone, None) in wanted or sum(each is zone for each, _ in wanted) == zone.spread for zone in zones)
    gains = ((_most_gained(rule.body, zones, filled=bool(full)), rule.kind == "may") for rule in book.rules)
    one_a_move = whole and all(gain <= is_move for gain, is_move in gains)
    return Shortfall(reduce(partial(b.arithmetic, "+"), gaps), zones, bool(full), one_a_move)


def _win_conditions(book: Rulebook) -> Iterator[n.Expr]:
    """For each statement that makes a winner, something that was true of the cards just then."""

    def within(block: n.Block, known: n.Expr) -> Iterator[n.Expr]:
        for statement in block:
            if isinstance(statement, n.If):
                yield from within(statement.then, b.all_of(known, statement.condition))
                yield from within(statement.otherwise, known)
            elif isinstance(statement, n.Assign) and statement.counter is book.won:
                yield from [known] * (not b.is_const(statement.value, 0))
            if any(find(statement, n.Transfer)):
                known = b.TRUE

    for rule in book.rules:
        if not b.is_const(rule.enabled, False):
            yield from within(rule.body, rule.guard)


def _sizes_wanted(condition: n.Expr) -> _Wanted:
    wanted: _Wanted = {}
    for part in b.conjuncts(condition):
        match part:
            case n.Not(n.Exists() as some) if cases := b.each_case(some):
                wanted |= _sizes_wanted(b.all_of(*map(b.negate, cases)))
            case n.Compare("==", n.Size(n.Contents(place)), n.Const() | n.Size(n.Deck()) as size):
                wanted |= _of(place, size)
            case n.Not(n.Compare("<", n.Const(0), n.Size(n.Contents(place)))):
                wanted |= _of(place, b.ZERO)
    return wanted


def _of(place: n.Place, size: n.Expr) -> _Wanted:
    if place.zone.spread == "card" or not isinstance(place.index, n.Const | None):
        return {}
    return {(place.zone, None if place.index is None else place.index.value): size}


def _are_alike(one: n.Expr, other: n.Expr) -> bool:
    return b.is_const(other, one.value) if isinstance(one, n.Const) else not isinstance(other, n.Const)


def _most_gained(block: n.Block, zones: frozenset[n.Zone], *, filled: bool) -> int:
    """The most cards that those statements bring into the zones, or take out of them. Several count as 2."""
    gained = 0
    for statement in block:
        if isinstance(statement, n.If):
            gained += max(_most_gained(each, zones, filled=filled) for each in (statement.then, statement.otherwise))
        elif isinstance(statement, n.Transfer):
            comes, goes = statement.target.zone in zones, statement.source.zone in zones
            if comes != goes and comes == filled:
                gained += 1 if isinstance(statement.cards, n.Single) else 2
            gained += not filled and comes and statement.target.zone.kind == "slot"  # it may lose the card there
    return gained
