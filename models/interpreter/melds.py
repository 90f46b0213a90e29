"""Melds, and the least deadwood that they leave. Sets of cards are bit masks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from ..cards import mask_of, numbers_in
from .fuel import FUEL


def melds_among(cards: int, passes: Callable[[int], int], least: int, most: int) -> Iterator[int]:
    """Those of the least size are tried first, and each that passes is grown a card at a time."""
    spend, members = FUEL.get().spend, list(numbers_in(cards))
    tried = set(map(mask_of, combinations(members, least)))
    for _ in range(least, most + 1):
        spend(len(tried))
        found = sorted(filter(passes, tried))
        yield from found
        tried = {meld | 1 << card for meld in found for card in members} - set(found)


def least_deadwood(cards: int, melds: Sequence[int], points: Sequence[int]) -> int:
    """Each meld is taken or left in turn. `melds` are all among the cards."""
    FUEL.get().spend(1 + len(melds))
    least = sum(points[card] for card in numbers_in(cards))
    for index, meld in enumerate(melds):
        apart = [other for other in melds[index + 1 :] if not other & meld]
        least = min(least, least_deadwood(cards & ~meld, apart, points))
    return least
