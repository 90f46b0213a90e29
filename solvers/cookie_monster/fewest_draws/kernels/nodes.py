"""The priority queue of the exact search and the beam search, with a hash table of the positions seen.

The queue has a bucket for each priority, or stage. The highest stage comes out first, and within it the oldest node.
Nodes are numbered from 1, so that 0 can mean none.
"""

from typing import Annotated

from ....native.kernel import kernel, offset, view
from ....native.structs import Half, Struct, Words, struct
from ....search.hash_table import hash_of, point, slot_of
from ...kernels.board import MAX_SIZE, PACKED_ROW_WORDS, pack_row, unpack_row
from ...kernels.search import MAX_LINE, clear_slots
from .layout import DISCARD, STAGES, VERB_SHIFT, DrawsSearch
from .play import record, set_up

KEY_WORDS, NODE_WORDS = 4, 6
FIRST_SLOTS = 256
MOST_CHILDREN = MAX_SIZE * (MAX_SIZE + 2)


@struct
class DrawsNode(Struct):
    """The key comes first. The packed row leaves room in its last word for the draws made and the head."""

    cards: int
    row: Annotated[Words, PACKED_ROW_WORDS]
    move: int  # the one that led here
    parent: Half
    next: Half  # in its bucket


@kernel
def key_of(w: DrawsSearch, number: int) -> Words:
    return offset(w.table.keys, number * NODE_WORDS)


@kernel
def node_at(w: DrawsSearch, number: int) -> DrawsNode:
    return view(DrawsNode, key_of(w, number))


@kernel
def insert(w: DrawsSearch, number: int) -> bool:
    """Enters a node in the hash table. False if an equal one is there."""
    key = key_of(w, number)
    mixed = hash_of(key, KEY_WORDS)
    at = slot_of(w.table, key, KEY_WORDS, NODE_WORDS, mixed)
    if w.table.slots[at]:
        return False
    point(w.table, at, mixed, number)
    return True


@kernel
def add_node(
    w: DrawsSearch, parent: int, move: int, hand: int, monster: int, drawn: int, head: int, stage: int
) -> None:
    """Queues the position with the present row, unless it has been seen."""
    w.steps += 1
    number = w.table.key_count + 1
    node = node_at(w, number)
    node.cards = hand << 6 | monster
    pack_row(w, head, node.row)
    node.row[2] |= drawn << 48 | head << 40
    if not insert(w, number):
        return
    w.table.key_count = number
    node.move, node.parent, node.next = move, parent, 0
    w.top_stage = max(w.top_stage, stage)
    if w.queue_first[stage]:
        node_at(w, w.queue_last[stage]).next = number
    else:
        w.queue_first[stage] = number
    w.queue_last[stage] = number
    if 2 * number > w.table.slot_count:
        clear_slots(w.table, 2 * w.table.slot_count)
        for each in range(1, number + 1):
            insert(w, each)


@kernel
def take_node(w: DrawsSearch) -> int:
    """Takes the next node off the queue. 0 when there is none."""
    while w.top_stage and not w.queue_first[w.top_stage]:
        w.top_stage -= 1
    number = w.queue_first[w.top_stage]
    if number:
        w.queue_first[w.top_stage] = node_at(w, number).next
    return number


@kernel
def unpack(w: DrawsSearch, number: int) -> None:
    """Makes the node the present position."""
    node = node_at(w, number)
    w.hand, w.monster = node.cards >> 6, node.cards & 63
    w.drawn, w.head = node.row[2] >> 48, node.row[2] >> 40 & 63
    w.cookies = unpack_row(w, node.row)


@kernel
def trace(w: DrawsSearch, node: int) -> None:
    """Writes the moves that lead to `node` as the line, with each discard as one move."""
    w.length = later = 0
    while node > 1:
        move = node_at(w, node).move
        if move >> VERB_SHIFT == DISCARD and later >> VERB_SHIFT == DISCARD:
            w.length -= 1
            move |= later
        record(w, move)
        later = move
        node = node_at(w, node).parent
    last = min(w.length, MAX_LINE) - 1
    for index in range((last + 1) // 2):
        w.line[index], w.line[last - index] = w.line[last - index], w.line[index]


@kernel
def clear_queues(w: DrawsSearch) -> None:
    for stage in range(STAGES):
        w.queue_first[stage] = 0
    w.top_stage = 0


@kernel
def start_nodes(w: DrawsSearch) -> None:
    """Forgets every node, and queues the dealt position."""
    clear_queues(w)
    w.table.key_count = 0
    clear_slots(w.table, FIRST_SLOTS)
    set_up(w)
    add_node(w, 0, 0, w.hand, 0, 0, 0, 0)


@kernel
def is_full(w: DrawsSearch) -> bool:
    """Whether one more position's moves might not fit."""
    return w.table.key_count + MOST_CHILDREN >= w.max_nodes
