"""Best-first search of the real game. It prunes only the positions that lose the relaxed game of loose.py.

So running out of positions proves that there is no win. The most advanced position is expanded first, and among equals
the oldest, which finds a win early and with few swaps. Discards and redraws are made one card at a time, to keep the
branching low.
"""

from ....native.kernel import count, kernel, lowest
from ...kernels.board import bite_end, cookies_in
from ...kernels.masks import matching
from ...kernels.search import REFUTED, UNDECIDED, WON, spent
from .layout import BY_SEARCH, DISCARD, FIRST_MONSTER, REDRAW, REPLACE, VERB_SHIFT, DrawsSearch
from .loose import may_win, relax
from .nodes import add_node, is_full, start_nodes, take_node, trace, unpack
from .play import keep_line, pick, record, swap_move


@kernel
def queue(w: DrawsSearch, parent: int, move: int, hand: int, monster: int, drawn: int, head: int) -> None:
    """A position's stage, its priority, is how many cards it has drawn, eaten and discarded."""
    add_node(w, parent, move, hand, monster, drawn, head, drawn + head + w.size + count(w.surplus) - count(hand))


@kernel
def advance(w: DrawsSearch, parent: int, move: int, hand: int, monster: int, drawn: int) -> bool:
    """Takes the bite that follows a move, and queues the result unless it is pruned. True when it wins."""
    head = bite_end(w, monster, w.head)
    if head == w.size:
        trace(w, parent)
        record(w, move)
        w.drawn = drawn
        return True
    live = hand | cookies_in(w, head, w.size)
    relax(w, drawn, monster, live, head)
    if may_win(w, drawn, monster, live, head):
        queue(w, parent, move, hand, monster, drawn, head)
    return False


@kernel
def try_each(w: DrawsSearch, node: int, verb: int, cards: int) -> bool:
    """Makes the move `verb` with each of `cards`. True when one wins."""
    while cards:
        card = pick(w, cards)
        cards ^= 1 << card
        hand = w.hand ^ 1 << card
        drawn = w.drawn
        if verb != DISCARD:
            hand |= w.stock[drawn]
            drawn += 1
        monster = w.monster if verb in (DISCARD, REDRAW) else card
        if advance(w, node, verb << VERB_SHIFT | 1 << card, hand, monster, drawn):
            return True
    return False


@kernel
def try_swaps(w: DrawsSearch, node: int) -> bool:
    head = w.head
    for slot in range(head, w.size):
        cookie = w.row[slot]
        cards = w.hand & matching(cookie)
        while cards:
            mine = lowest(cards)
            cards &= cards - 1
            w.row[slot] = mine
            hand = w.hand ^ (1 << mine | 1 << cookie)
            if bite_end(w, w.monster, head) == head:
                queue(w, node, swap_move(mine, cookie), hand, w.monster, w.drawn, head)
            elif advance(w, node, swap_move(mine, cookie), hand, w.monster, w.drawn):
                return True
        w.row[slot] = cookie
    return False


@kernel
def expand(w: DrawsSearch, node: int) -> bool:
    """Makes every move from the present position. True when one wins."""
    hand = w.hand
    if not w.drawn:
        return try_each(w, node, FIRST_MONSTER, hand & ~w.barred)
    if count(hand) > count(w.cookies):
        return try_each(w, node, DISCARD, hand)
    if w.drawn < w.limit and (
        try_each(w, node, REPLACE, hand & matching(w.monster)) or try_each(w, node, REDRAW, hand)
    ):
        return True
    return try_swaps(w, node)


@kernel
def search(w: DrawsSearch) -> int:
    """Finds a win within `limit` draws, or shows that there is none."""
    start_nodes(w)
    while not spent(w):
        if is_full(w):
            w.out_of_memory = 1
            break
        node = take_node(w)
        if not node:
            w.bound = w.limit + 1
            w.proof = BY_SEARCH
            return REFUTED
        unpack(w, node)
        if expand(w, node):
            return WON if keep_line(w) else UNDECIDED
    return UNDECIDED
