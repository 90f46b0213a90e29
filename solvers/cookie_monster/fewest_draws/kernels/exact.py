"""Search of the real game, position by position, leaving out only those that lose the loose game.

Positions are kept whole, so running out of them is a proof. The furthest advanced is expanded first, and among equals
the oldest, so a win is found early and with few swaps. A discard is made a card at a time, and so is a redraw.
"""

from ....native.kernel import Words, count, kernel, lowest
from .layout import (
    BARRED,
    BOUND,
    BY_SEARCH,
    COOKIES,
    DISCARD,
    DRAWN,
    FIRST_MONSTER,
    HAND,
    HEAD,
    LIMIT,
    MONSTER,
    OUT_OF_MEMORY,
    PROOF,
    REDRAW,
    REFUTED,
    REPLACE,
    ROW,
    SIZE,
    STOCK,
    SURPLUS,
    UNDECIDED,
    VERB_SHIFT,
    WON,
)
from .loose import loosen, may_win
from .masks import matching, pick
from .nodes import add_node, is_full, start_nodes, take_node, trace, unpack
from .play import bite_end, cookies_in, keep_line, record, spent, swap_move


@kernel
def queue(w: Words, parent: int, move: int, hand: int, monster: int, drawn: int, head: int) -> None:
    """A position's stage is how many cards it has drawn, eaten and discarded."""
    add_node(w, parent, move, hand, monster, drawn, head, drawn + head + w[SIZE] + count(w[SURPLUS]) - count(hand))


@kernel
def advance(w: Words, parent: int, move: int, hand: int, monster: int, drawn: int) -> bool:
    """Take the bite that follows a move that can't be undone, and queue the result. True when it wins."""
    head = bite_end(w, monster, w[HEAD])
    if head == w[SIZE]:
        trace(w, parent)
        record(w, move)
        w[DRAWN] = drawn
        return True
    live = hand | cookies_in(w, head, w[SIZE])
    loosen(w, drawn, monster, live, head)
    if may_win(w, drawn, monster, live, head):
        queue(w, parent, move, hand, monster, drawn, head)
    return False


@kernel
def try_each(w: Words, node: int, verb: int, cards: int) -> bool:
    """Make the move `verb` with each of `cards`. True when one wins."""
    while cards:
        card = pick(w, cards)
        cards ^= 1 << card
        hand = w[HAND] ^ 1 << card
        drawn = w[DRAWN]
        if verb != DISCARD:
            hand |= w[STOCK + drawn]
            drawn += 1
        monster = w[MONSTER] if verb in (DISCARD, REDRAW) else card
        if advance(w, node, verb << VERB_SHIFT | 1 << card, hand, monster, drawn):
            return True
    return False


@kernel
def try_swaps(w: Words, node: int) -> bool:
    head = w[HEAD]
    for slot in range(head, w[SIZE]):
        cookie = w[ROW + slot]
        cards = w[HAND] & matching(cookie)
        while cards:
            mine = lowest(cards)
            cards &= cards - 1
            w[ROW + slot] = mine
            hand = w[HAND] ^ (1 << mine | 1 << cookie)
            if bite_end(w, w[MONSTER], head) == head:
                queue(w, node, swap_move(mine, cookie), hand, w[MONSTER], w[DRAWN], head)
            elif advance(w, node, swap_move(mine, cookie), hand, w[MONSTER], w[DRAWN]):
                return True
        w[ROW + slot] = cookie
    return False


@kernel
def expand(w: Words, node: int) -> bool:
    """Make every move from the present position. True when one wins."""
    hand = w[HAND]
    if not w[DRAWN]:
        return try_each(w, node, FIRST_MONSTER, hand & ~w[BARRED])
    if count(hand) > count(w[COOKIES]):
        return try_each(w, node, DISCARD, hand)
    if w[DRAWN] < w[LIMIT] and (
        try_each(w, node, REPLACE, hand & matching(w[MONSTER])) or try_each(w, node, REDRAW, hand)
    ):
        return True
    return try_swaps(w, node)


@kernel
def search(w: Words) -> int:
    """Find a win within LIMIT draws, or show that there is none."""
    start_nodes(w)
    while not spent(w):
        if is_full(w):
            w[OUT_OF_MEMORY] = 1
            break
        node = take_node(w)
        if not node:
            w[BOUND] = w[LIMIT] + 1
            w[PROOF] = BY_SEARCH
            return REFUTED
        unpack(w, node)
        if expand(w, node):
            return WON if keep_line(w) else UNDECIDED
    return UNDECIDED
