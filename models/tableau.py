"""Which of a solitaire's zones are its columns, cells, foundations and so on, going by their names and kinds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from .cards import Card
from .interpreter.machine import machine_of
from .interpreter.state import lay_out
from .ir import nodes as n
from .ir.rules import Rulebook, read_by, written_by
from .variant import Variant, label

_MOST_CHOICES_TRIED = 1000


@dataclass(frozen=True)
class Tableau:
    """The zone that plays each part, if any does.

    `base` holds the card whose rank starts the foundations. `spent` takes cards that no rule reads again.
    """

    columns: n.Zone | None
    cells: n.Zone | None
    foundation: n.Zone | None
    base: n.Zone | None
    stock: n.Zone | None
    waste: n.Zone | None
    reserve: n.Zone | None
    spent: n.Zone | None

    @property
    def has_suit_foundations(self) -> bool:
        """As in FreeCell. Golf has one foundation for cards of every suit."""
        return self.foundation is not None and (self.foundation.kind == "set" or self.foundation.spread != 1)


@lru_cache(maxsize=64)
def tableau_of(book: Rulebook) -> Tableau:
    read = read_by(book.rules)
    written = written_by(tuple(statement for rule in book.rules for statement in rule.body))
    zones = [zone for zone in book.zones if zone.spread != "card" and (zone.kind != "stock" or zone in read)]

    def named(pattern: str) -> n.Zone | None:
        return next((zone for zone in zones if re.fullmatch(pattern, zone.name, re.IGNORECASE)), None)

    cells, foundation = named("(free.?)?cells?"), named("foundations?") or named("homes?|(black.?)?hole")
    piles = [zone for zone in zones if zone.kind == "pile" and zone not in (cells, foundation) and labels(zone)[1:]]
    columns, base = named("columns?|tableau|cascades?"), named("base")
    return Tableau(
        columns=columns if columns in piles else max(piles, key=lambda zone: len(labels(zone)), default=None),
        cells=cells,
        foundation=foundation,
        base=base if foundation and base and base.kind == "slot" and base.spread == 1 else None,
        stock=named("stock|talon") or next((zone for zone in zones if zone.kind == "stock"), None),
        waste=named("waste"),
        reserve=named("reserve"),
        spent=next((zone for zone in zones if zone in written - read and zone.kind in ("set", "pile")), None),
    )


def labels(zone: n.Zone | None) -> list[str]:
    """Of each copy that a game for one player has."""
    if zone is None:
        return []
    copies = zone.deck.span if zone.spread == "card" else 1 if zone.spread == "player" else zone.spread
    return [label(zone, index) for index in range(copies)]


def is_one_heap(zone: n.Zone | None) -> bool:
    """As when one zone holds all the cells, or all the foundations."""
    return zone is not None and zone.kind == "set" and zone.spread == 1


def is_hidden(zone: n.Zone) -> bool:
    """Whether its cards are unseen, with no need to be turned face down."""
    return zone.kind == "stock" or zone.seen_by == "nobody"


def places_for(card: Card, names: Sequence[str], others: Mapping[str, Sequence[Card]], variant: Variant) -> list[str]:
    """Of those zones, the ones that a rule would move the card to, if it lay alone in the first column."""
    machine, columns = machine_of(variant.book), labels(tableau_of(variant.book).columns)
    state = lay_out(variant, {**others, **{name: [card] for name in columns[:1]}})
    after = [
        machine.fire(rule, args, state).state
        for rule in variant.book.rules
        for args in islice(machine.choices(rule, state), _MOST_CHOICES_TRIED)
    ]
    return [name for name in names if any(card in each.zone(name) for each in after)]


def cell_count(variant: Variant) -> int | None:
    """How many cards the rules let into a heap of cells. None if they put no card of a column there at all."""
    cells = tableau_of(variant.book).cells
    if cells is None or not is_one_heap(cells):
        return None

    def room(variant: Variant) -> int:
        deck, name = variant.deck, cells.name
        return next(
            (k for k, card in enumerate(deck) if not places_for(card, [name], {name: deck[:k]}, variant)), len(deck)
        )

    standard = variant.with_readings({point.name: point.readings[0].name for point in variant.book.open_points})
    count = room(variant)
    return count if count or room(standard) else None
