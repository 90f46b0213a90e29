"""Positions met by a search: each kept whole and once, and queued by stage, the oldest of a stage first.

A node is its key, the move that led to it, and a word of links: its parent above the next node of its queue.
"""

from ....native.kernel import Words, kernel, scramble
from .layout import (
    COOKIES,
    DISCARD,
    DRAWN,
    HAND,
    HEAD,
    INDEX_AT,
    INDEX_SIZE,
    KEY_WORDS,
    LENGTH,
    LINE,
    MAX_LINE,
    MAX_NODES,
    MAX_SIZE,
    MONSTER,
    NODE_COUNT,
    NODE_WORDS,
    NODES_AT,
    QUEUE_FIRST,
    QUEUE_LAST,
    ROW,
    SIZE,
    STAGES,
    STEPS,
    TOP_STAGE,
    VERB_SHIFT,
)
from .play import cookies_in, record, set_up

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
def add_node(w: Words, parent: int, move: int, hand: int, monster: int, drawn: int, head: int, stage: int) -> None:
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
    w[TOP_STAGE] = max(w[TOP_STAGE], stage)
    if w[QUEUE_FIRST + stage]:
        w[node_at(w, w[QUEUE_LAST + stage]) + LINKS] |= node
    else:
        w[QUEUE_FIRST + stage] = node
    w[QUEUE_LAST + stage] = node
    if 2 * node > w[INDEX_SIZE]:
        resize_index(w, 2 * w[INDEX_SIZE])


@kernel
def take_node(w: Words) -> int:
    """Take the first node of the highest stage off its queue. 0 when there is none."""
    while w[TOP_STAGE] and not w[QUEUE_FIRST + w[TOP_STAGE]]:
        w[TOP_STAGE] -= 1
    node = w[QUEUE_FIRST + w[TOP_STAGE]]
    if node:
        w[QUEUE_FIRST + w[TOP_STAGE]] = w[node_at(w, node) + LINKS] & LOW_HALF
    return node


@kernel
def unpack(w: Words, node: int) -> None:
    """Make the node the present position."""
    at = node_at(w, node)
    w[HAND] = w[at] >> 6
    w[MONSTER] = w[at] & 63
    w[DRAWN] = w[at + 3] >> 48
    w[HEAD] = w[at + 3] >> 40 & 63
    for slot in range(w[HEAD], w[SIZE]):
        w[ROW + slot] = w[at + 1 + slot // 10] >> slot % 10 * 6 & 63
    w[COOKIES] = cookies_in(w, w[HEAD], w[SIZE])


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
def clear_queues(w: Words) -> None:
    for stage in range(STAGES):
        w[QUEUE_FIRST + stage] = 0
    w[TOP_STAGE] = 0


@kernel
def start_nodes(w: Words) -> None:
    """Forget every node, and queue the dealt position."""
    clear_queues(w)
    w[NODE_COUNT] = 0
    resize_index(w, FIRST_INDEX_SIZE)
    set_up(w)
    add_node(w, 0, 0, w[HAND], 0, 0, 0, 0)


@kernel
def is_full(w: Words) -> bool:
    """Whether one more position's moves might not fit."""
    return w[NODE_COUNT] + MOST_CHILDREN >= w[MAX_NODES]
