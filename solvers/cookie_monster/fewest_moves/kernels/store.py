"""Positions met by a search: each kept whole, and queued by ranking, the lowest first."""

from ....native.kernel import Words, kernel, scramble
from .layout import (
    ACT,
    BEST_LENGTH,
    BEST_LINE,
    CAPS,
    CARDS_WORD,
    COOKIES,
    COST,
    COUNTS_WORD,
    DRAW_DUE,
    DRAWN,
    FIRST_RANKING,
    FOR_MOVES,
    FREE,
    HAND,
    HEAD,
    INDEX,
    INDEX_SIZE,
    LAST_RANKING,
    LENGTH,
    MONSTER,
    MOST_NODES,
    MOVE,
    MOVES,
    NEXT,
    NODE,
    NODE_COUNT,
    NODES_AT,
    NODES_END,
    PARENT,
    QUEUES,
    RANKINGS,
    ROW,
    ROW_WORDS,
    SIZE,
    SLOTS,
)

FIRST_INDEX_SIZE = 64
MOST_CHILDREN = 25 * 18 + 52  # a cookie matches 15 cards
REACHED_SOONER = -1  # as a COST


@kernel
def index_word(w: Words, node: int) -> int:
    """The word of the index that names a node with this one's key, or else the free word for it."""
    length = w[node + LENGTH]
    place = 0
    for word in range(CARDS_WORD, length):
        place = scramble(place >> 1 ^ w[node + word])
    while True:
        place &= w[INDEX_SIZE] - 1
        other = w[INDEX + place]
        if not other:
            return INDEX + place
        word = LENGTH
        while word < length and w[other + word] == w[node + word]:
            word += 1
        if word == length:
            return INDEX + place
        place += 1


@kernel
def resize_index(w: Words, size: int) -> None:
    w[INDEX_SIZE] = size
    for place in range(size):
        w[INDEX + place] = 0
    node = w[NODES_AT]
    while node < w[FREE]:
        w[index_word(w, node)] = node
        node += w[node + LENGTH]


@kernel
def clear_store(w: Words) -> None:
    for ranking in range(w[FIRST_RANKING], w[LAST_RANKING] + 1):
        w[QUEUES + ranking] = 0
    w[FIRST_RANKING] = RANKINGS
    w[LAST_RANKING] = w[NODE_COUNT] = w[NODE] = 0
    w[FREE] = w[NODES_AT]
    resize_index(w, FIRST_INDEX_SIZE)


@kernel
def write_key(w: Words, hand: int, monster: int, drawn: int, head: int, act: int, due: int) -> None:
    """Write the position with the present ROW to the FREE node, whose caps are there already."""
    node = w[FREE]
    w[node + CARDS_WORD] = hand << 6 | monster
    w[node + COUNTS_WORD] = due << 24 | act << 16 | head << 8 | drawn
    w[node + ROW_WORDS] = w[node + ROW_WORDS + 1] = w[node + ROW_WORDS + 2] = 0
    for slot in range(head, w[SIZE]):
        w[node + ROW_WORDS + slot // 10] |= w[ROW + slot] << slot % 10 * 6


@kernel
def add_node(w: Words, move: int, moves: int, ranking: int) -> None:
    """Queue the FREE node, unless it has been seen; where moves count, seen in as few."""
    node = w[FREE]
    word = index_word(w, node)
    if w[word]:
        if not w[FOR_MOVES] or w[w[word] + COST] <= moves:
            return
        w[w[word] + COST] = REACHED_SOONER
    ranking = min(ranking, RANKINGS - 1)
    w[word] = node
    w[node + NEXT] = w[QUEUES + ranking]
    w[node + PARENT] = w[NODE]
    w[node + MOVE] = move
    w[node + COST] = moves
    w[QUEUES + ranking] = node
    w[FIRST_RANKING] = min(w[FIRST_RANKING], ranking)
    w[LAST_RANKING] = max(w[LAST_RANKING], ranking)
    w[FREE] += w[node + LENGTH]
    w[NODE_COUNT] += 1
    if 2 * w[NODE_COUNT] > w[INDEX_SIZE]:
        resize_index(w, 2 * w[INDEX_SIZE])


@kernel
def take_node(w: Words) -> bool:
    """Make the first node of the queues the present position. False when there is none."""
    while w[FIRST_RANKING] <= w[LAST_RANKING]:
        node = w[QUEUES + w[FIRST_RANKING]]
        if not node:
            w[FIRST_RANKING] += 1
            continue
        w[QUEUES + w[FIRST_RANKING]] = w[node + NEXT]
        if w[node + COST] != REACHED_SOONER:
            unpack(w, node)
            return True
    return False


@kernel
def unpack(w: Words, node: int) -> None:
    w[NODE] = node
    w[MOVES] = w[node + COST]
    w[HAND] = w[node + CARDS_WORD] >> 6
    w[MONSTER] = w[node + CARDS_WORD] & 63
    counts = w[node + COUNTS_WORD]
    w[DRAWN] = counts & 255
    w[HEAD] = counts >> 8 & 255
    w[ACT] = counts >> 16 & 255
    w[DRAW_DUE] = counts >> 24
    w[COOKIES] = 0
    for slot in range(w[HEAD], w[SIZE]):
        w[ROW + slot] = w[node + ROW_WORDS + slot // 10] >> slot % 10 * 6 & 63
        w[COOKIES] |= 1 << w[ROW + slot]


@kernel
def is_full(w: Words) -> bool:
    """Whether one more position's moves might not fit."""
    return w[NODE_COUNT] + MOST_CHILDREN >= w[MOST_NODES] or w[FREE] + MOST_CHILDREN * (CAPS + SLOTS) >= w[NODES_END]


@kernel
def keep_line(w: Words, move: int) -> None:
    """Make the best line the one that ends with `move` from the present position."""
    w[BEST_LINE] = move
    length = 1
    node = w[NODE]
    while w[node + PARENT]:
        w[BEST_LINE + length] = w[node + MOVE]
        length += 1
        node = w[node + PARENT]
    w[BEST_LENGTH] = length
