"""The struct `w` that these kernels work in, and the nodes of their search."""

from typing import Annotated

from ....native.structs import Array, Struct, Words, struct
from ...kernels.board import PACKED_ROW_WORDS, SLOTS
from ...kernels.search import BoardSearch

NEVER = 10_000  # more moves than any line has
CARDS = 64  # the length of an array with an item for each card, and one for `NO_MONSTER`
MAX_ACTIONS = 128  # a plan has at most one action for each draw and one for each cookie
RANKINGS = 1024

# A move is `verb << 16 | first << 8 | second`. FEED is a swap made while a draw is due, and PAY ends such swaps.
NEW_MONSTER, SWAP, REDRAW, FEED, PAY = range(5)

DRAW_FIRST, NET, BITE_FIRST = range(3)  # the readings of `settle`


@struct
class MovesNode(Struct):
    """A position that the search has met. Only the caps in use take memory: the next node starts after them."""

    next: int  # in its bucket of the queue
    parent: int
    move: int  # the one that led here
    cost: int
    # The rest is the hash key. Its first word gives its length, so keys of different lengths never compare equal.
    cap_count: int
    cards: int
    counts: int
    row: Annotated[Words, PACKED_ROW_WORDS]
    caps: Annotated[Words, SLOTS]


@struct
class MovesSearch(BoardSearch):
    # The readings and the start, as the caller sets them.
    settle: int
    early_swap: int
    feed_before_draw: int
    most_draws: int  # one more loses
    first_hand: int
    first_monster: int
    first_row: Annotated[Words, SLOTS]
    top: Annotated[Words, CARDS]  # `top[3]` is the mask of the top three cards of the stock

    # The present attempt.
    for_moves: int  # whether `best` and `bound` count moves or draws
    best: int
    search_end: int  # the value of `steps` at which the search of one plan ends
    steps_a_plan: int
    move_limit: int
    draw_limit: int
    min_cost: int  # only the plans whose cost is from `min_cost` to `max_cost` are searched
    max_cost: int
    left_open: int  # whether some plan was neither won nor refuted
    fuel: int
    patience: int  # how strongly the search puts off a bite, which shrinks the hand
    dealt: Annotated[Words, SLOTS]  # by slot, the mask of the cookies before it at the start
    rest: Annotated[Array[Annotated[Words, CARDS]], SLOTS]  # by slot and monster, a bound on the moves from there

    # The plan, as plans.py explains it.
    planned: int  # whether the search follows one
    actions: int
    monsters: int
    phase: Annotated[Words, MAX_ACTIONS]  # this and the next two are by action
    fewest_drawn: Annotated[Words, MAX_ACTIONS]
    most_drawn: Annotated[Words, MAX_ACTIONS]
    eater: Annotated[Words, MAX_ACTIONS]  # this and the next three are by phase
    end: Annotated[Words, MAX_ACTIONS]  # the slot after the last that is eaten in it
    last_action: Annotated[Words, MAX_ACTIONS]
    held: Annotated[Words, MAX_ACTIONS]  # the cookies now in its slots
    phase_of: Annotated[Words, SLOTS]
    penalty: int

    # The position being expanded.
    node: int
    moves: int
    action: int
    draw_due: int

    # store.py. A node is named by the offset of its first word.
    free: int  # where the next node goes
    nodes_end: int
    first_ranking: int
    last_ranking: int
    queues: Annotated[Words, RANKINGS]
