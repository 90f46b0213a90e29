"""One player's view of any game, arranged for the screen. It goes by the kinds of zone, and knows no game."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rich.console import Console
from rich.text import Text

from ...models import Card, State, View, view
from ...models.ir import nodes as n
from ...models.ir.rules import Rulebook, read_by
from ...models.tableau import cell_count, is_one_heap, tableau_of
from ...models.variant import label
from ...reports.solitaire import suit_foundations
from .choosing import Spot
from .drawing import LABEL, Marking, Picture, coloured, column, fan, flowed, spots_of, stacked

_TOP_OF_A_PILE, _SMALL_HEAP = 3, 5
_cell_count = lru_cache(maxsize=8)(cell_count)


@lru_cache(maxsize=8)
def _chosen_from(book: Rulebook) -> frozenset[object]:
    return read_by(tuple(rule.params for rule in book.rules))


@lru_cache(maxsize=64)
def _is_spread_out(pile: n.Zone, book: Rulebook) -> bool:
    """Whether a move can take any of its cards, and not only those on top."""
    overs = [param.over for rule in book.rules for param in rule.params if not isinstance(param.over, n.EachNumber)]
    return any(isinstance(over.cards, n.Contents) and over.cards.place.zone is pile for over in overs)


class ViewLayout:
    """From the top: each player's counts, the cards on the table, the player's own, and all the rest in words."""

    def __init__(self, state: State, player: int, names: Sequence[str], marking: Marking, width: int) -> None:
        self._state, self._names, self._marking, self._width = state, names, marking, width
        self._book, self._players = state.variant.book, state.variant.players
        self._view: View = view(state, player)
        self._tableau = tableau_of(self._book)
        self._counts: dict[int, list[str]] = {seat: [] for seat in range(self._players)}
        self._notes: list[str] = []

    def picture(self) -> Picture:
        middle, columns, own = list[Picture](), list[Picture](), list[Picture]()
        tops = {table.tops for table in self._book.tables}
        for zone in sorted(self._book.zones, key=self._place_in_row):
            for copy in range(0 if zone.spread == "card" else self._book.copies(zone.spread, self._players)):
                if (cards := self._view.zones.get(name := label(zone, copy))) is None:
                    continue
                is_own = zone.spread == "player" and copy == self._view.player - 1
                if zone in tops:
                    middle += self._stacks(name, len(cards))
                elif zone is self._tableau.columns and zone.spread != "player":
                    title = f"{copy + 1:^5}" if self._players == 1 else name
                    columns.append(column(spots_of(name, _bottom_up(zone, cards)), self._marking).under(title))
                else:
                    is_hand = is_own and zone.kind == "set"
                    (own if is_hand else middle).extend(self._zone(zone, copy, cards, is_own))
        self._note_counters()
        gap = 1 if sum(each.width + 1 for each in columns) <= self._width + 1 or columns[10:] else 0
        parts = [flowed(middle, self._width, 2), flowed(columns, self._width, gap), flowed(own, self._width, 2)]
        return stacked([self._seats(), *parts, *(self._wrapped(coloured(note, LABEL)) for note in self._notes)])

    def _place_in_row(self, zone: n.Zone) -> int:
        tableau = self._tableau
        return 0 if zone is tableau.stock else 1 if zone is tableau.waste else 3 if zone is tableau.foundation else 2

    def _zone(self, zone: n.Zone, copy: int, cards: Sequence[Card | None], is_own: bool) -> Iterator[Picture]:
        name, seen, tableau = label(zone, copy), [card for card in cards if card is not None], self._tableau
        is_seated, is_chosen_from = zone.spread == "player", zone in _chosen_from(self._book)
        title = f"your {zone.name}" if is_own and self._players > 1 and zone.kind != "slot" else name
        if self._players == 1 and len(seen) == len(cards) and is_one_heap(zone):
            if zone is tableau.foundation:
                yield self._row(name, [pile[-1] if pile else None for pile in suit_foundations(self._state)])
                return
            if zone is tableau.cells and (room := _cell_count(self._state.variant)):
                yield self._row(name, [*seen, *[None] * (room - len(seen))])
                return
        if zone.kind == "slot" and (seen or not (cards and is_seated)):
            yield fan(spots_of(name, cards), self._marking, self._width).under(title)
        elif is_seated and not (seen and (is_chosen_from or zone.kind == "pile" or len(cards) <= 1)):
            self._counts[copy] += [f"{zone.name} {len(cards)}"] * bool(cards)
            self._notes += [f"{title}: {_spaced(seen)}"] * bool(seen)
        elif zone.kind == "pile" and seen and _is_spread_out(zone, self._book):
            yield fan(spots_of(name, cards), self._marking, self._width).under(title)
        elif zone.kind in ("pile", "stock") or not seen:
            if cards or (zone.kind == "pile" and not is_seated):
                shown = 1 if zone is tableau.foundation else _TOP_OF_A_PILE
                spots = spots_of(name, _bottom_up(zone, cards))[-shown:]
                picture = fan(spots, self._marking, self._width)
                picture.lines[0].pad_right((4 * _TOP_OF_A_PILE + 1 - picture.width) * (zone is tableau.waste))
                yield picture.under(title + f" ({len(cards)})" * (len(seen) > len(spots)))
        elif is_chosen_from or len(cards) <= _SMALL_HEAP:
            in_order = [*self._sorted(seen), *[None] * (len(cards) - len(seen))]
            yield fan(spots_of(name, in_order), self._marking, self._width).under(title)
        else:
            self._notes.append(f"{title}: {_spaced(seen)}" + " ?" * (len(cards) - len(seen)))

    def _sorted(self, cards: Sequence[Card]) -> list[Card]:
        """By suit, unless no rule reads one."""
        return sorted(cards, key=lambda card: (0 if self._book.ignores_suits else card.suit, card.rank))

    def _row(self, name: str, cards: Sequence[Card | None]) -> Picture:
        places = [fan([(Spot(name, card, index), 0)], self._marking, self._width) for index, card in enumerate(cards)]
        return flowed(places, self._width, 0).under(name)

    def _stacks(self, table: str, count: int) -> Iterator[Picture]:
        if not count:
            yield fan(spots_of(table, ()), self._marking, self._width).under(table)
        for number in range(1, count + 1):
            top, *buried = self._view.zones[name := f"{table}, stack {number}"]
            picture = fan(spots_of(name, [top]), self._marking, self._width)
            picture.lines[1].append(f"+{len(buried)}" if buried else "", LABEL)
            fields = str(self._view.counters.get(name, "")).split(", ")
            picture.lines += [coloured(each, LABEL) for each in fields if each]
            if buried:
                self._notes.append(f"under {_spaced([top])}: {_spaced(buried)}")
            yield picture.under(table if number == 1 else "")

    def _note_counters(self) -> None:
        """Those that say something. The stacks' fields are drawn with them."""
        shared: list[str] = []
        for counter in (each for each in self._book.counters[3:] if each not in self._book.fields):
            copies = 1 if counter.spread == "card" else self._book.copies(counter.spread, self._players)
            for copy in range(copies):
                name = counter.name if counter.spread == "card" else label(counter, copy)
                value, is_seated = self._view.counters.get(name), counter.spread == "player"
                if value or (value is not None and counter is self._book.score):
                    if counter.holds == "player" and counter.spread != "card":
                        value = "you" if value == self._view.player else f"player {value}"
                    words = (counter.name if is_seated else name) + ("" if value is True else f": {value}")
                    (self._counts[copy] if is_seated else shared).append(words.replace(":", "", is_seated))
        self._notes[:0] = [" · ".join(shared)] * bool(shared)

    def _seats(self) -> Picture:
        lines = []
        for seat, counts in self._counts.items():
            if self._players > 1 or counts:
                has_turn = seat == self._view.turn - 1 and not self._view.over
                name = f"{'▸' if has_turn else ' '} {seat + 1} {self._names[seat]:<{max(map(len, self._names))}}  "
                line = Text(name * (self._players > 1), "bold" if has_turn else "")
                lines.append(self._wrapped(line + coloured(" · ".join(counts), f"not bold {LABEL}")))
        return stacked(lines)

    def _wrapped(self, text: Text) -> Picture:
        return Picture(list(text.wrap(Console(), self._width)))


def _bottom_up(zone: n.Zone, cards: Sequence[Card | None]) -> Sequence[Card | None]:
    return cards if zone.bottom_first else cards[::-1]


def _spaced(cards: Sequence[Card | None]) -> str:
    return " ".join("?" if card is None else str(card) for card in cards)
