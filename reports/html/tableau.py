"""A solitaire's line as the page draws it: where each pile stands, and which cards each move changes."""

from dataclasses import asdict, dataclass
from typing import Literal

from ...models import Card, State, Step
from ...models.interpreter.observations import counters_of, face_down, outcome_of
from ...models.ir import nodes as n
from ...models.tableau import cell_count, is_hidden, is_one_heap, labels, tableau_of
from ..json.deals import JsonObject
from ..solitaire import are_whole_runs, bottom_up, foundation_suits, suit_foundations, what_happened

# In widths of a card.
_WIDEST_ROW = 13
_GAP = 0.4
_MOST_COLUMNS_IN_A_ROW = 10


@dataclass(frozen=True)
class _Outline:
    """A place for cards on the page. A pile that fans to the `right` is `width` cards wide, and shows its last few."""

    label: str
    fan: Literal["down", "right", "none"] = "none"
    width: int = 1
    shows: int = 1
    hidden: bool = False
    counted: bool = False
    suit: str = ""
    spent: bool = False


class _Piles:
    """Follows a line, so that a card in a heap keeps its place while others come and go."""

    def __init__(self, states: list[State]) -> None:
        self._states, book = states, states[0].variant.book
        self._tableau = tableau = tableau_of(book)
        self._heaps: dict[str, list[Card]] = {}
        self._cells: list[Card | None] = []
        self._by_suit = is_one_heap(tableau.foundation)
        # Spider's runs may mix suits, and are then piled as they come.
        self._by_arrival = (
            self._by_suit
            and book.deck.has_duplicates
            and not all(are_whole_runs(suit_foundations(state), state) for state in states)
        )
        used = [zone for zone in book.zones if any(state.zone(name) for name in labels(zone) for state in states)]
        first = [tableau.stock, tableau.waste, tableau.reserve, tableau.cells]
        last = [tableau.foundation, tableau.spent, tableau.columns]
        others = [zone for zone in used if zone not in (*first, *last) and not (self._by_suit and zone is tableau.base)]
        zones = [zone for zone in dict.fromkeys([*first, *others, *last]) if zone and zone.spread != "card"]
        self.outlines = {zone: self._outlines(zone) for zone in zones}

    def _outlines(self, zone: n.Zone) -> list[_Outline]:
        tableau, first = self._tableau, self._states[0]
        most = max(len(state.zone(name)) for name in labels(zone) for state in self._states)
        if zone is tableau.columns:
            return [_Outline(str(number), "down", shows=most) for number, _ in enumerate(labels(zone), 1)]
        if zone is tableau.cells and is_one_heap(zone):
            self._cells = [None] * max(most, min(cell_count(first.variant) or 0, _WIDEST_ROW))
            return [_Outline("" if k else zone.name) for k, _ in enumerate(self._cells)]
        if zone is tableau.foundation and self._by_suit:
            letters = {card.suit: str(card)[-1] for card in first.variant.deck}
            suits = ["" if self._by_arrival else letters[suit] for suit, _ in foundation_suits(first)]
            return [_Outline("" if k else zone.name, suit=suit) for k, suit in enumerate(suits)]
        names = [zone.name, *[""] * (len(labels(zone)) - 1)]
        if zone is tableau.waste:
            return [_Outline(name, "right", 2, 3) for name in names]
        if zone.kind == "set" and zone is not tableau.spent and most > 1 and not is_hidden(zone):
            return [_Outline(name, "right", min(1 + most * 2 // 3, _WIDEST_ROW), most) for name in labels(zone)]
        counted = most > 1 and zone is not tableau.foundation
        return [_Outline(name, hidden=is_hidden(zone), counted=counted, spent=zone is tableau.spent) for name in names]

    def of(self, state: State) -> list[list[Card]]:
        """The cards of each outline, from the bottom up."""
        return [pile for zone in self.outlines for pile in self._of_zone(zone, state)]

    def _of_zone(self, zone: n.Zone, state: State) -> list[list[Card]]:
        if zone is self._tableau.foundation and self._by_arrival:
            piles: list[list[Card]] = [[] for _ in self.outlines[zone]]
            for card in sorted(self._by_age(zone.name, state), key=lambda card: card.rank):
                next((pile for pile in piles if not pile or pile[-1].rank < card.rank), piles[-1]).append(card)
            return piles
        if zone is self._tableau.foundation and self._by_suit:
            return suit_foundations(state)
        if zone is self._tableau.cells and is_one_heap(zone):
            held = state.zone(zone.name)
            self._cells = [card if card in held else None for card in self._cells]
            for card in (card for card in held if card not in self._cells):
                self._cells[self._cells.index(None)] = card
            return [[] if card is None else [card] for card in self._cells]
        if zone.kind != "set":
            return [list(bottom_up(state, zone, name)) for name in labels(zone)]
        return [self._by_age(name, state) for name in labels(zone)]

    def _by_age(self, name: str, state: State) -> list[Card]:
        held = state.zone(name)
        self._heaps[name] = [card for card in dict.fromkeys([*self._heaps.get(name, ()), *held]) if card in held]
        return self._heaps[name]


def tableau_frames(first: State, steps: tuple[Step, ...]) -> JsonObject:
    """Each frame has only the piles that differ from the frame before, since a line may be long."""
    states = [first, *(step.state for step in steps)]
    piles, frames = _Piles(states), list[JsonObject]()
    drawn: list[list[int]] = []
    for number, state in enumerate(states):
        down, step = face_down(state), steps[number - 1] if number else None
        # A face-down card is its number's complement.
        now = [[~card if card in down else int(card) for card in pile] for pile in piles.of(state)]
        frames.append(
            {
                "move": str(step.move) if step else "The start",
                "words": what_happened(states[number - 1], step) if step else "",
                "notes": "; ".join(filter(None, [outcome_of(state), *counters_of(state)[: -1 if down else None]])),
                "piles": {index: pile for index, pile in enumerate(now) if not drawn or pile != drawn[index]},
            }
        )
        drawn = now
    cards = {int(card): str(card) for card in first.variant.deck}
    return {"frames": frames, "cards": cards, **_arranged(piles, tableau_of(first.variant.book).foundation)}


def _arranged(piles: _Piles, foundation: n.Zone | None) -> JsonObject:
    """Gives each outline a row and a place in it. The columns go below the rest, and the foundations to the right."""
    placed = [(zone, outline) for zone, outlines in piles.outlines.items() for outline in outlines]
    columns = [outline for _, outline in placed if outline.fan == "down"]
    above = [(zone, outline) for zone, outline in placed if outline.fan != "down"]
    rows_of_columns = -(-len(columns) // _MOST_COLUMNS_IN_A_ROW) or 1
    in_a_row = -(-len(columns) // rows_of_columns)
    needed = sum(outline.width for _, outline in above)
    width = max(min(needed + _GAP, _WIDEST_ROW), in_a_row, 7)
    places: list[JsonObject] = []
    row, x = 0, 0.0
    for index, (zone, outline) in enumerate(above):
        if zone is foundation and needed <= width:
            x = width - sum(each.width for _, each in above[index:])
        if x + outline.width > width + _GAP / 2:
            row, x = row + 1, 0
        places.append({**asdict(outline), "row": row, "x": x})
        x += outline.width
    for index, outline in enumerate(columns):
        below, along = divmod(index, in_a_row)
        places.append(
            {**asdict(outline), "row": row + bool(above) + below, "x": (along + 0.5) * width / in_a_row - 0.5}
        )
    return {"places": places, "width": width}
