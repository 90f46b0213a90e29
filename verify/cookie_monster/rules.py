"""The standard rules, written again so that the checker shares no code with a solver. A card is `rank * 4 + suit`."""

from collections.abc import Sequence

CardNumbers = frozenset[int]


def matches(one: int, other: int) -> bool:
    return one % 4 == other % 4 or one // 4 == other // 4


def eats(monster: int, card: int) -> bool:
    return card % 4 == monster % 4 and card > monster


def bitten(monster: int, row: Sequence[int]) -> int:
    """How many cookies the monster must eat at once."""
    return next((slot for slot, cookie in enumerate(row) if not eats(monster, cookie)), len(row))
