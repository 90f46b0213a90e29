"""The priority queue of the search, with a hash table of the positions seen.

The queue has a bucket for each ranking. The lowest ranking comes out first, and within it the newest node.
"""

from ....native.kernel import kernel, offset, view
from ....search.hash_table import hash_of, index_at, point, slot_of
from ...kernels.board import SLOTS, pack_row, unpack_row
from ...kernels.search import clear_slots
from .layout import RANKINGS, MovesNode, MovesSearch

FIRST_NODE = 1  # so that 0 can mean none
LINK_WORDS, KEY_WORDS = 4, 6  # of a node: those before its key, and those of its key before the caps
FIRST_SLOTS = 64
MOST_CHILDREN = 25 * 18 + 52  # a cookie matches 15 cards
REACHED_SOONER = -1  # the cost of a node that a cheaper copy has replaced


@kernel
def node_at(w: MovesSearch, start: int) -> MovesNode:
    return view(MovesNode, offset(w.table.keys, start))


@kernel
def node_after(w: MovesSearch, start: int) -> int:
    return start + LINK_WORDS + KEY_WORDS + node_at(w, start).cap_count


@kernel
def insert(w: MovesSearch, start: int) -> bool:
    """Enters a node in the hash table. False if its position has been seen; where moves count, seen in as few."""
    node, key = node_at(w, start), offset(w.table.keys, start + LINK_WORDS)
    mixed = hash_of(key, KEY_WORDS + node.cap_count)
    at = slot_of(w.table, key, KEY_WORDS + node.cap_count, 1, mixed)
    if w.table.slots[at]:
        seen = node_at(w, index_at(w.table, at) - LINK_WORDS)
        if not w.for_moves or seen.cost <= node.cost:
            return False
        seen.cost = REACHED_SOONER
    point(w.table, at, mixed, start + LINK_WORDS)
    return True


@kernel
def grow_table(w: MovesSearch) -> None:
    clear_slots(w.table, 2 * w.table.slot_count)
    start = FIRST_NODE
    while start < w.free:
        if node_at(w, start).cost != REACHED_SOONER:
            insert(w, start)
        start = node_after(w, start)


@kernel
def clear_store(w: MovesSearch) -> None:
    for ranking in range(w.first_ranking, w.last_ranking + 1):
        w.queues[ranking] = 0
    w.first_ranking, w.free = RANKINGS, FIRST_NODE
    w.last_ranking = w.table.key_count = w.node = 0
    clear_slots(w.table, FIRST_SLOTS)


@kernel
def write_key(w: MovesSearch, hand: int, monster: int, drawn: int, head: int, action: int, due: int) -> None:
    """Writes the position with the present row to the free node, whose caps are there already."""
    node = node_at(w, w.free)
    node.cards = hand << 6 | monster
    node.counts = due << 24 | action << 16 | head << 8 | drawn
    pack_row(w, head, node.row)


@kernel
def add_node(w: MovesSearch, move: int, moves: int, ranking: int) -> None:
    """Queues the free node, if the hash table takes it."""
    start, node = w.free, node_at(w, w.free)
    node.cost = moves
    if not insert(w, start):
        return
    ranking = min(ranking, RANKINGS - 1)
    node.next, node.parent, node.move = w.queues[ranking], w.node, move
    w.queues[ranking] = start
    w.first_ranking, w.last_ranking = min(w.first_ranking, ranking), max(w.last_ranking, ranking)
    w.free = node_after(w, start)
    w.table.key_count += 1
    if 2 * w.table.key_count > w.table.slot_count:
        grow_table(w)


@kernel
def take_node(w: MovesSearch) -> bool:
    """Makes the next node of the queue the present position. False when there is none."""
    while w.first_ranking <= w.last_ranking:
        start = w.queues[w.first_ranking]
        if not start:
            w.first_ranking += 1
            continue
        node = node_at(w, start)
        w.queues[w.first_ranking] = node.next
        if node.cost != REACHED_SOONER:
            w.node, w.moves = start, node.cost
            w.hand, w.monster = node.cards >> 6, node.cards & 63
            w.drawn, w.head = node.counts & 255, node.counts >> 8 & 255
            w.action, w.draw_due = node.counts >> 16 & 255, node.counts >> 24
            w.cookies = unpack_row(w, node.row)
            return True
    return False


@kernel
def is_full(w: MovesSearch) -> bool:
    """Whether the children of one more position might not fit."""
    most_words = MOST_CHILDREN * (LINK_WORDS + KEY_WORDS + SLOTS)
    return w.table.key_count + MOST_CHILDREN >= w.max_nodes or w.free + most_words >= w.nodes_end


@kernel
def keep_line(w: MovesSearch, move: int) -> None:
    """Keeps as the best the line that ends with `move` from the present position. It is written last move first."""
    w.best_line[0], w.best_length = move, 1
    node = node_at(w, w.node)
    while node.parent:
        w.best_line[w.best_length] = node.move
        w.best_length += 1
        node = node_at(w, node.parent)
