"""Lazy discards: the search does not choose which cards to discard, so it need not branch on them.

Say a hand of five must discard two. All five stay, under a *cap*: at most three of them may still be played. Once a
line is found, it discards two that it never played. Every real line keeps to its caps, so no win is lost. Redraws work
in the same way.

A cap is the word `cards << 6 | most`. A later cap covers all the cards that an earlier one still has.
"""

from ....native.kernel import count, kernel
from .layout import MovesNode


@kernel
def inherit_caps(parent: MovesNode, node: MovesNode, played: int) -> int:
    """Copies the caps, with the card `played` counted against them. Returns the cards that are now ruled out."""
    lost = 0
    for index in range(parent.cap_count):
        cap = parent.caps[index]
        if cap >> 6 & played:
            cap -= (played << 6) + 1
        if not cap & 63:
            lost |= cap >> 6
        node.caps[index] = cap
    node.cap_count = parent.cap_count
    return lost


@kernel
def add_cap(node: MovesNode, cards: int, most: int) -> int:
    """Returns the cards that may still be played."""
    node.caps[node.cap_count] = cards << 6 | most
    node.cap_count += 1
    return cards if most else 0


@kernel
def prune_caps(node: MovesNode, hand: int) -> None:
    """Drops each cap that follows from another, so that equal positions get equal keys."""
    caps, kept = node.caps, 0
    for index in range(node.cap_count):
        cards, most = caps[index] >> 6 & hand, caps[index] & 63
        while kept and caps[kept - 1] & 63 >= most:
            kept -= 1
        playable = count(cards)
        if kept:
            playable += (caps[kept - 1] & 63) - count(caps[kept - 1] >> 6)
        if playable > most:
            caps[kept] = cards << 6 | most
            kept += 1
    node.cap_count = kept
