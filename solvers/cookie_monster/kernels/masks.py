"""Sets of cards as bit masks (bitboards). Card `rank * 4 + suit` is that bit, so each rank is one hex digit.

For example, 0x13 is the aces of clubs and diamonds with the two of clubs. Two cards *match* if they share a suit or a
rank.
"""

from ...native.kernel import kernel

CLUBS = 0x1111111111111
ACES = 0xF
ALL_CARDS = CLUBS * ACES
NO_MONSTER = 63  # stands for a card above all the others, so it can eat none


@kernel
def matching(card: int) -> int:
    """The cards of the same suit or rank, `card` among them."""
    return CLUBS << (card & 3) | ACES << (card & ~3)


@kernel
def edible(monster: int) -> int:
    """The higher cards of the monster's suit."""
    return CLUBS << 4 << monster & ALL_CARDS


@kernel
def same_rank(cards: int) -> int:
    """The cards that share a rank with any of `cards`."""
    ranks = cards | cards >> 1
    return ((ranks | ranks >> 2) & CLUBS) * ACES


@kernel
def neighbours(cards: int) -> int:
    """The cards that match any of `cards`."""
    suits = cards | cards >> 32
    suits |= suits >> 16
    suits |= suits >> 8
    suits |= suits >> 4
    return (suits & ACES) * CLUBS | same_rank(cards)


@kernel
def eaters(cards: int) -> int:
    """The monsters that could eat any of `cards`."""
    below = cards >> 4
    below |= below >> 4
    below |= below >> 8
    below |= below >> 16
    return below | below >> 32


@kernel
def connected(cards: int, live: int) -> int:
    """The cards of `live` that a chain of matches within `live` joins to `cards`: a flood fill."""
    part = cards & live
    while True:
        wider = neighbours(part) & live
        if wider in (part, live):
            return wider
        part = wider


@kernel
def prefer(cards: int, better: int) -> int:
    """Those of `cards` that are `better`, or all of them if none is."""
    return cards & better if cards & better else cards


@kernel
def front(cards: int, live: int, monster: int) -> int:
    """The cards that swaps can bring to the first slot from `cards`. A chain ends at any edible card."""
    safe = connected(cards, live & ~edible(monster))
    return (cards | neighbours(safe)) & live
