"""Search of the real game, position by position, leaving out only those that lose the loose game.

Positions are kept whole, so running out of them is a proof. The furthest advanced is expanded first, and among equals
the oldest, so a win is found early and with few swaps. A discard is made a card at a time, and so is a redraw.

A node is its key, the move that led to it, and a word of links: its parent above the next node of its queue.
"""

from ...native.words import Words, count, kernel, lowest, scramble
from .layout import (
    COOKIES,
    DISCARD,
    DRAWN,
    FIRST_MONSTER,
    HAND,
    HEAD,
    INDEX_AT,
    INDEX_SIZE,
    KEY_WORDS,
    LENGTH,
    LIMIT,
    LINE,
    MAX_LINE,
    MAX_NODES,
    MAX_SIZE,
    MONSTER,
    NODE_COUNT,
    NODE_WORDS,
    NODES_AT,
    OUT_OF_MEMORY,
    QUEUE_FIRST,
    QUEUE_LAST,
    REDRAW,
    REFUTED,
    REPLACE,
    ROW,
    SIZE,
    STAGES,
    STEPS,
    STOCK,
    SWAP,
    UNDECIDED,
    VERB_SHIFT,
    WON,
)
from .loose import LOSES, loosen, may_win, recall
from .masks import matching
from .play import bite_end, cookies_in, keep_line, record, set_up, spent, swap_move

MOVE = KEY_WORDS
LINKS = KEY_WORDS + 1
LOW_HALF = (1 << 32) - 1
FIRST_INDEX_SIZE = 256
MOST_CHILDREN = MAX_SIZE * (MAX_SIZE + 2)


@kernel
def node_at(w: Words, node: int) -> int:
    return w[NODES_AT] + node * NODE_WORDS


@kernel
def index_entry(w: Words, key: int) -> int:
    """The word of the index that names the node whose key equals the one at `key`, or else the free word for it."""
    place = scramble(scramble(scramble(w[key]) ^ w[key + 1]) ^ w[key + 2] ^ w[key + 3])
    while True:
        entry = w[INDEX_AT] + (place & w[INDEX_SIZE] - 1)
        at = node_at(w, w[entry])
        if not w[entry] or (
            w[at] == w[key] and w[at + 1] == w[key + 1] and w[at + 2] == w[key + 2] and w[at + 3] == w[key + 3]
        ):
            return entry
        place = (place & LOW_HALF) + 1


@kernel
def resize_index(w: Words, size: int) -> None:
    w[INDEX_SIZE] = size
    for place in range(size):
        w[w[INDEX_AT] + place] = 0
    for node in range(1, w[NODE_COUNT] + 1):
        w[index_entry(w, node_at(w, node))] = node


@kernel
def add_node(w: Words, parent: int, move: int, hand: int, monster: int, drawn: int, head: int) -> None:
    """Queue the position with the present ROW, unless it has been seen."""
    w[STEPS] += 1
    node = w[NODE_COUNT] + 1
    at = node_at(w, node)
    w[at] = hand << 6 | monster
    w[at + 1] = w[at + 2] = 0
    w[at + 3] = drawn << 48 | head << 40
    for slot in range(head, w[SIZE]):
        w[at + 1 + slot // 10] |= w[ROW + slot] << slot % 10 * 6
    entry = index_entry(w, at)
    if w[entry]:
        return
    w[entry] = w[NODE_COUNT] = node
    w[at + MOVE] = move
    w[at + LINKS] = parent << 32
    stage = drawn + head + w[SIZE] - count(hand)
    if w[QUEUE_FIRST + stage]:
        w[node_at(w, w[QUEUE_LAST + stage]) + LINKS] |= node
    else:
        w[QUEUE_FIRST + stage] = node
    w[QUEUE_LAST + stage] = node
    if 2 * node > w[INDEX_SIZE]:
        resize_index(w, 2 * w[INDEX_SIZE])


@kernel
def take_node(w: Words) -> int:
    """Unpack the next node into the position. 0 when there is none."""
    stage = w[LIMIT] + 2 * w[SIZE]
    while stage >= 0 and not w[QUEUE_FIRST + stage]:
        stage -= 1
    if stage < 0:
        return 0
    node = w[QUEUE_FIRST + stage]
    at = node_at(w, node)
    w[QUEUE_FIRST + stage] = w[at + LINKS] & LOW_HALF
    w[HAND] = w[at] >> 6
    w[MONSTER] = w[at] & 63
    w[DRAWN] = w[at + 3] >> 48
    w[HEAD] = w[at + 3] >> 40 & 63
    for slot in range(w[HEAD], w[SIZE]):
        w[ROW + slot] = w[at + 1 + slot // 10] >> slot % 10 * 6 & 63
    w[COOKIES] = cookies_in(w, w[HEAD], w[SIZE])
    return node


@kernel
def trace(w: Words, node: int) -> None:
    """Write the moves that lead to `node` as the line, with each discard as one move."""
    w[LENGTH] = later = 0
    while node > 1:
        move = w[node_at(w, node) + MOVE]
        if move >> VERB_SHIFT == DISCARD and later >> VERB_SHIFT == DISCARD:
            w[LENGTH] -= 1
            move |= later
        record(w, move)
        later = move
        node = w[node_at(w, node) + LINKS] >> 32
    last = min(w[LENGTH], MAX_LINE) - 1
    for index in range((last + 1) // 2):
        w[LINE + index], w[LINE + last - index] = w[LINE + last - index], w[LINE + index]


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
    loosen(w, drawn, live, head)
    if recall(w, drawn, monster, live, head) != LOSES:
        add_node(w, parent, move, hand, monster, drawn, head)
    return False


@kernel
def try_each(w: Words, node: int, verb: int, cards: int) -> bool:
    """Make the move `verb` with each of `cards`. True when one wins."""
    while cards:
        card = lowest(cards)
        cards &= cards - 1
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
                add_node(w, node, swap_move(mine, cookie), hand, w[MONSTER], w[DRAWN], head)
            elif advance(w, node, swap_move(mine, cookie), hand, w[MONSTER], w[DRAWN]):
                return True
        w[ROW + slot] = cookie
    return False


@kernel
def expand(w: Words, node: int) -> bool:
    """Make every move from the present position. True when one wins."""
    hand = w[HAND]
    if not w[DRAWN]:
        return try_each(w, node, FIRST_MONSTER, hand)
    owes = count(hand) > count(w[COOKIES])
    if owes or w[node_at(w, node) + MOVE] >> VERB_SHIFT != SWAP:  # a quiet swap leaves the loose state as it was
        loosen(w, w[DRAWN], hand | w[COOKIES], w[HEAD])
        if not may_win(w, w[DRAWN], w[MONSTER], hand | w[COOKIES], w[HEAD]):
            return False
    if owes:
        return try_each(w, node, DISCARD, hand)
    if w[DRAWN] < w[LIMIT] and (
        try_each(w, node, REPLACE, hand & matching(w[MONSTER])) or try_each(w, node, REDRAW, hand)
    ):
        return True
    return try_swaps(w, node)


@kernel
def search(w: Words) -> int:
    """Find a win within LIMIT draws, or show that there is none."""
    for stage in range(STAGES):
        w[QUEUE_FIRST + stage] = 0
    w[NODE_COUNT] = 0
    resize_index(w, FIRST_INDEX_SIZE)
    set_up(w)
    add_node(w, 0, 0, w[HAND], 0, 0, 0)
    while not spent(w):
        if w[NODE_COUNT] + MOST_CHILDREN >= w[MAX_NODES]:
            w[OUT_OF_MEMORY] = 1
            break
        node = take_node(w)
        if not node:
            return REFUTED
        if expand(w, node):
            return WON if keep_line(w) else UNDECIDED
    return UNDECIDED
