"""Fixtures for the solver's tests: small random deals, and an unpruned search that shares nothing with the solver."""

import random
from functools import cache
from itertools import combinations

import pytest

from cardproof.models import Card, Deal


def _matches(one, other):
    return one // 4 == other // 4 or one % 4 == other % 4


class Unpruned:
    """Every position of one deal, as (draws, monster, row, hand), with the fewest draws that win through each."""

    def __init__(self, deal):
        self.stock = deal["stock"]
        start = (0, None, deal["row"], frozenset(deal["hand"]))
        parents, ends, waiting = {start: []}, [], [start]
        while waiting:
            position = waiting.pop()
            for child in self.after(*position):
                if not child[2]:
                    ends.append((child[0], position))
                elif child in parents:
                    parents[child].append(position)
                else:
                    parents[child] = [position]
                    waiting.append(child)
        self.positions = list(parents)
        self.fewest = {}
        for draws, end in sorted(ends, key=lambda pair: pair[0]):
            waiting = [end]
            while waiting:
                if (position := waiting.pop()) not in self.fewest:
                    self.fewest[position] = draws
                    waiting += parents[position]
        self.par = self.fewest.get(start)

    def after(self, drawn, monster, row, hand):
        if drawn + 1 < len(self.stock):
            for card in hand:
                if monster is None or _matches(card, monster):
                    yield from self.bite(drawn + 1, card, row, hand - {card} | {self.stock[drawn]})
        if monster is None:
            return
        for size in range(1, min(len(hand), len(self.stock) - drawn - 1) + 1):
            for cards in combinations(hand, size):
                yield drawn + size, monster, row, hand.difference(cards).union(self.stock[drawn : drawn + size])
        for slot, cookie in enumerate(row):
            for card in hand:
                if _matches(card, cookie):
                    yield from self.bite(drawn, monster, (*row[:slot], card, *row[slot + 1 :]), hand ^ {card, cookie})

    def bite(self, drawn, monster, row, hand):
        while row and row[0] % 4 == monster % 4 and row[0] > monster:
            row = row[1:]
        for kept in combinations(hand, len(row)):
            yield drawn, monster, row, frozenset(kept)


@cache
def _small_deals(size, stock, count):
    chance = random.Random(f"{size} {stock}")
    deals = []
    while len(deals) < count:
        # From one long suit, where everything matches, to four sparse ones, where little does.
        suits, ranks = chance.sample(range(4), chance.randint(1, 4)), chance.sample(range(13), chance.randint(2, 13))
        deck = [Card(rank * 4 + suit) for rank in ranks for suit in suits]
        cards = 2 * size + chance.randint(max(1, stock - 2), stock)
        if len(deck) >= cards and (len(suits) > 1 or size < 4):
            order = tuple(chance.sample(deck, cards))
            deals.append(Deal({"row": order[:size], "hand": order[size : 2 * size], "stock": order[2 * size :]}))
    return deals


@pytest.fixture(scope="session")
def small_deals():
    """`small_deals(size, longest stock, count)`: the same random deals on every run."""
    return _small_deals


@pytest.fixture(scope="session")
def unpruned():
    return cache(Unpruned)
