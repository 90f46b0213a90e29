"""Discards that are chosen afterwards.

A discard or a redraw leaves its cards in the hand and adds a cap: at most so many of those cards may still be played.
A line that keeps to its caps can always discard cards that it never plays, and every real line keeps to them.
A cap is the word `cards << 6 | most`. A later cap has all the cards that an earlier one still has.
"""

from ....native.kernel import Words, count, kernel
from .layout import CAPS, LENGTH


@kernel
def inherit_caps(w: Words, parent: int, node: int, played: int) -> int:
    """Copy the caps, with the card `played` counted against them. Returns the cards that are now ruled out."""
    lost = 0
    for word in range(CAPS, w[parent + LENGTH]):
        cap = w[parent + word]
        if cap >> 6 & played:
            cap -= (played << 6) + 1
        if not cap & 63:
            lost |= cap >> 6
        w[node + word] = cap
    w[node + LENGTH] = w[parent + LENGTH]
    return lost


@kernel
def add_cap(w: Words, node: int, cards: int, most: int) -> int:
    """Returns the cards that may still be played."""
    w[node + w[node + LENGTH]] = cards << 6 | most
    w[node + LENGTH] += 1
    return cards if most else 0


@kernel
def prune_caps(w: Words, node: int, hand: int) -> None:
    """Drop each cap that follows from another, so that equal positions get equal keys."""
    end = node + CAPS
    for word in range(CAPS, w[node + LENGTH]):
        cards, most = w[node + word] >> 6 & hand, w[node + word] & 63
        while end > node + CAPS and w[end - 1] & 63 >= most:
            end -= 1
        playable = count(cards)
        if end > node + CAPS:
            playable += (w[end - 1] & 63) - count(w[end - 1] >> 6)
        if playable > most:
            w[end] = cards << 6 | most
            end += 1
    w[node + LENGTH] = end - node
