"""Play with cards that are not known yet. This is lazy narrowing.

An unknown card stands for any of the unknown cards. A step that never reads its face is the same whichever it is.
When a rule does read it, the case splits: it becomes a card of each class in turn. So a few cases cover every
arrangement of the unknown cards, exactly, and the interpreter takes every step.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from ...models import State, Variant
from ...models.cards import mask_of, numbers_in
from ...models.interpreter.duplicates import CellValues, Renumbering
from ...models.interpreter.fuel import FUEL
from ...models.interpreter.machine import Machine
from ...models.interpreter.state import CellLayout
from ...models.ir import nodes as n
from ...models.ir.rules import Rule
from ..trace import Action
from .slicing import card_classes, relevant_zones

T = TypeVar("T")
UNKNOWN = -1
# The fuel that a new case takes, beside that of its step.
_FUEL_A_CASE = 200


class _Unknown(Exception):
    def __init__(self, card: int) -> None:
        self.card = card


class NotBlind(Exception):
    """A rule read an unknown card, in a game that was to be played blind."""


@dataclass(frozen=True)
class CardSwap:
    """Two unknown cards took each other's part, from the deal on."""

    one: int
    other: int


@dataclass(frozen=True, eq=False)
class PartialState:
    """A state, and the mask of its `unknown` cards. It came from the case `before` it `by` an action or a swap."""

    game: Narrowing
    state: State
    unknown: int
    before: PartialState | None = None
    by: Action | CardSwap | None = None

    @cached_property
    def places(self) -> dict[int, tuple[int, int]]:
        """The cell and the depth of each card that matters. A buried card has its top card's number as its depth."""
        return self.game.places(self.state)

    @cached_property
    def descriptions(self) -> dict[int, tuple[object, ...]]:
        return self.game.descriptions(self)

    @cached_property
    def key(self) -> Hashable:
        """Two cases with one key differ only in cards that no rule can tell apart."""
        game, counters = self.game, self.state.counters
        left = Counter(game.classes[card] for card in numbers_in(self.unknown))
        cards = Counter(self.descriptions.values())
        return frozenset(cards.items()), frozenset(left.items()), tuple([counters[cell] for cell in game.plain_cells])

    def face(self, card: int) -> int:
        return UNKNOWN if self.unknown >> card & 1 else self.game.classes[card]


class Narrowing:
    """A variant's game, for as long as no rules but these fire.

    If it is played `blind`, no case splits, and a card is forgotten once it is played. That leaves far fewer cases.
    """

    def __init__(self, variant: Variant, rules: Sequence[Rule], *, blind: bool = False) -> None:
        self._blind = blind
        self.book, self.rules, self._unknown = variant.specialised, rules, 0
        self.layout = layout = CellLayout(self.book, self._on_read)
        self.machine, self.classes = Machine(self.book, layout), card_classes(self.book, rules)
        self._renumbering = Renumbering(self.book, layout.cells, ())
        zones = relevant_zones(rules)
        zones |= {table.tops for table in self.book.tables if table.buried in zones}
        self._cells = [cell for zone in zones if zone.spread != "card" for cell in layout.cells[zone]]
        self._buried = [layout.cells[zone] for zone in zones if zone.spread == "card"]
        counters = self.book.counters
        self._by_card = [layout.cells[counter] for counter in counters if counter.spread == "card"]
        self._marks = [cell for counter in counters if counter.holds == "card" for cell in layout.cells[counter]]
        plain = [counter for counter in counters if counter.spread != "card" and counter.holds != "card"]
        self.plain_cells = [cell for counter in plain for cell in layout.cells[counter]]
        self._is_buried = {cells.start for cells in self._buried}

    def _on_read(self, cards: int) -> None:
        if unknown := cards & self._unknown:
            raise NotBlind if self._blind else _Unknown(unknown.bit_length() - 1)

    def case_of(self, state: State, unknown: int) -> PartialState:
        """If all those cards are of one class, there is nothing to learn of them."""
        is_one_class = len({self.classes[card] for card in numbers_in(unknown)}) < 2
        return PartialState(self, replace(state), 0 if is_one_class else unknown)

    def places(self, state: State) -> dict[int, tuple[int, int]]:
        places: dict[int, tuple[int, int]] = {}
        for cell in self._cells:
            if order := state.orders[cell]:
                places.update((card, (cell, depth)) for depth, card in enumerate(order))
            else:
                places.update(dict.fromkeys(numbers_in(state.masks[cell]), (cell, 0)))
        for cells in self._buried:
            for top in [card for card in places if state.masks[cells[card]]]:
                places.update(dict.fromkeys(numbers_in(state.masks[cells[top]]), (cells.start, top)))
        return places

    def is_buried(self, place: tuple[int, int]) -> bool:
        return place[0] in self._is_buried

    def descriptions(self, case: PartialState) -> dict[int, tuple[object, ...]]:
        """All that is true of each card, in terms that name no card. A buried one is described with its top card."""
        counters, marked = case.state.counters, [case.state.counters[cell] - 1 for cell in self._marks]

        def notes(card: int) -> tuple[object, ...]:
            own = [counters[cells[card]] for cells in self._by_card] + [card == mark for mark in marked]
            return (case.face(card), *own)

        described: dict[int, tuple[object, ...]] = {}
        under: dict[int, list[tuple[object, ...]]] = {}
        for card, place in case.places.items():
            if place[0] in self._is_buried:
                under.setdefault(place[1], []).append(notes(card))
            else:
                described[card] = place + notes(card)
        described |= {top: (*described[top], *sorted(cards)) for top, cards in under.items()}
        return described | {card: notes(card) for card in marked if card >= 0 and card not in case.places}

    def split(self, case: PartialState, card: int) -> Iterator[PartialState]:
        """The cases in which that unknown card is of each class that it can be."""
        for other in {self.classes[each]: each for each in (*numbers_in(case.unknown), card)}.values():
            FUEL.get().spend(_FUEL_A_CASE)
            numbers = list(range(self.book.deck.span))
            numbers[card], numbers[other] = other, card
            values = CellValues(case.state.masks, case.state.orders, case.state.counters)
            state = State(case.state.variant, *self._renumbering.renumbered(values, numbers))
            yield PartialState(self, state, case.unknown & ~(1 << other), case, CardSwap(card, other))

    def answers(self, case: PartialState, ask: Callable[[State], T]) -> Iterator[tuple[PartialState, T]]:
        """Splits a case as far as it takes to answer a question, and gives each part with its answer."""
        self._unknown = case.unknown
        try:
            answer = ask(case.state)
        except _Unknown as unknown:
            for part in self.split(case, unknown.card):
                yield from self.answers(part, ask)
        else:
            yield case, answer

    def after(self, case: PartialState, rule: Rule, args: tuple[int, ...]) -> Iterator[PartialState]:
        """The cases that a legal action leads to."""
        FUEL.get().spend(_FUEL_A_CASE)
        self._unknown = case.unknown
        try:
            state = self.machine.fire(rule, args, case.state).state
        except _Unknown as unknown:
            for part in self.split(case, unknown.card):
                assert isinstance(part.by, CardSwap)
                yield from self.after(part, rule, swapped(rule, args, part.by))
        else:
            forgotten = mask_of(cards_in(rule, args)) if self._blind else 0
            yield PartialState(self, state, case.unknown | forgotten, case, (rule, args))

    def distinct(self, case: PartialState, rule: Rule, choices: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
        """One of each set of choices that differ only in cards that are alike."""
        if len(choices) < 2:
            return choices

        def likeness(args: tuple[int, ...]) -> Hashable:
            cards = cards_in(rule, args)
            if not cards.keys() <= case.descriptions.keys():
                return args
            return numbers_of(rule, args), frozenset(Counter((case.descriptions[c], cards[c]) for c in cards).items())

        return list({likeness(args): args for args in choices}.values())


def cards_in(rule: Rule, args: tuple[int, ...], *, drawn: bool = True) -> dict[int, int]:
    """Each card of those arguments, with a mask of the arguments that it is in."""
    cards: dict[int, int] = {}
    for index, (param, value) in enumerate(zip(rule.params, args, strict=True)):
        if not isinstance(param.over, n.EachNumber) and (drawn or param.notation != "drawn"):
            for card in numbers_in(value) if param.notation == "cards" else [value]:
                cards[card] = cards.get(card, 0) | 1 << index
    return cards


def numbers_of(rule: Rule, args: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(value for param, value in zip(rule.params, args, strict=True) if isinstance(param.over, n.EachNumber))


def swapped(rule: Rule, args: tuple[int, ...], swap: CardSwap) -> tuple[int, ...]:
    def value_of(over: n.Binder, value: int) -> int:
        if isinstance(over, n.EachSubset):
            return value ^ (1 << swap.one | 1 << swap.other) * ((value >> swap.one ^ value >> swap.other) & 1)
        cards = {swap.one: swap.other, swap.other: swap.one} if isinstance(over, n.EachCard) else {}
        return cards.get(value, value)

    return tuple(value_of(param.over, value) for param, value in zip(rule.params, args, strict=True))
