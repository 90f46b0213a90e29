"""The argument by a closed set: the real positions of a deal, and every move between them."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ...models.cards import FULL_DECK
from ...models.deal import Deal
from .rules import CardNumbers, bitten, matches


class PlainPosition(NamedTuple):
    """An empty row is a win."""

    drawn: int
    monster: int | None
    row: tuple[int, ...]
    hand: CardNumbers

    def __str__(self) -> str:
        zones = ([] if self.monster is None else [self.monster], self.row, sorted(self.hand))
        return "/".join([str(self.drawn), *("".join(str(FULL_DECK[card]) for card in cards) for cards in zones)])


def dealt(deal: Deal) -> PlainPosition:
    return PlainPosition(0, None, deal["row"], frozenset(deal["hand"]))


def after(position: PlainPosition, deal: Deal, draws: int) -> Iterator[PlainPosition]:
    """Where each move leads, within `draws` draws. A redraw of several cards is several redraws of one."""
    drawn, monster, row, hand = position
    for card in hand:
        if drawn < draws:
            refilled = hand - {card} | {deal["stock"][drawn]}
            if monster is None or matches(card, monster):
                yield from _bite(drawn + 1, card, row, refilled)
            if monster is not None:
                yield PlainPosition(drawn + 1, monster, row, refilled)
        for slot, cookie in enumerate(row):
            if monster is not None and matches(card, cookie):
                yield from _bite(drawn, monster, (*row[:slot], card, *row[slot + 1 :]), hand - {card} | {cookie})


def _bite(drawn: int, monster: int, row: tuple[int, ...], hand: CardNumbers) -> Iterator[PlainPosition]:
    """One position for each choice of discards."""
    row = row[bitten(monster, row) :]
    for kept in combinations(hand, len(row)):
        yield PlainPosition(drawn, monster, row, frozenset(kept))
