"""The struct `w` that these kernels work in. A field that holds several cards is a mask unless it is an array."""

from typing import Annotated

from ....native.structs import Array, Halves, Words, struct
from ...kernels.board import SLOTS
from ...kernels.search import MAX_LINE, BoardSearch

DRAWS = 56  # the length of an array with an item for each draw, or for each card
STAGES = 256
WIDEST_BEAM = 1024
MEMO_WORDS = 5

# A move is one word: its verb above the mask of its cards. A swap has two card numbers instead, the hand card first.
VERB_SHIFT = 56
FIRST_MONSTER, SWAP, REPLACE, REDRAW, DISCARD = range(5)

BY_FOOD, BY_REACH, BY_SEARCH = range(3)  # the arguments that can prove a bound
WINNABLE, UNWINNABLE, UNKNOWN = range(3)


@struct
class DrawsSearch(BoardSearch):
    # The deal, as the caller sets it.
    stock_size: int
    cards: Annotated[Words, DRAWS]  # the row, the hand, then the stock
    barred: int  # hand cards that may not be the first monster
    surplus: int  # hand cards beyond those in `cards`; as many must be discarded
    ace_high: int  # whether numbered deals are relabelled, as `Rules.for_kernels` does
    any_win: int  # whether the first line ends the search, however many draws it has

    # The answer. Drawing the whole stock loses, so `stock_size` means no win in `bound` and no line in `best_draws`.
    proof: int
    best_draws: int
    best_moves: int

    # The present attempt, and its line.
    limit: int  # the most draws that it may use
    seed: int
    dealt_hand: int
    dealt_row: int
    stock: Annotated[Words, DRAWS]  # each card as a mask
    slot_of: Annotated[Words, DRAWS]  # by card
    length: int

    # plans.py. The first four arrays are indexed by the draws made.
    plan: Annotated[Words, DRAWS]  # the monster
    pool: Annotated[Words, DRAWS]  # the cards in play, less the monsters so far
    food: Annotated[Words, DRAWS]  # what the monsters so far could eat
    options: Annotated[Words, DRAWS]  # the next monsters that are still to be tried
    plan_from: int
    plan_at: int
    plan_need: int
    plan_gain: int
    plan_cards: int
    plan_fuel: int
    reach: Annotated[Words, SLOTS]  # the cards that swaps might bring to each slot
    feeders: Annotated[Words, SLOTS]

    # build.py and arrange.py.
    want: Annotated[Words, SLOTS]  # the cards that would suit each slot
    placed: int  # the cookies that suit their slots
    meal: Annotated[Words, DRAWS]  # by draw, the cards that are meant for its monster
    quota: Annotated[Words, DRAWS]  # by draw, how many slots its monster is to eat
    path: Annotated[Words, DRAWS]

    # beam.py.
    end: Annotated[Words, DRAWS]  # by draw, the slot after the last that its monster eats
    held: Annotated[Words, DRAWS]  # by draw, the cookies now in its monster's slots
    draw_of: Annotated[Words, SLOTS]
    penalty: int
    beam_width: int
    beam: Annotated[Words, WIDEST_BEAM]

    # numbered.py and referee.py.
    deck: Annotated[Halves, DRAWS]
    factor: Annotated[Halves, DRAWS]  # this and the next four are indexed by the cards dealt so far
    term: Annotated[Halves, DRAWS]
    left: Annotated[Halves, DRAWS]
    inverse: Annotated[Halves, DRAWS]  # 2**32 over `left`, rounded up
    place: Annotated[Halves, DRAWS]  # where in the deck the next card is
    judged_row: Annotated[Words, SLOTS]
    judged_slot: Annotated[Words, DRAWS]

    # loose.py.
    memo: Words
    memo_entries: int  # a power of two
    epoch: int  # tells this deal's memo entries from an earlier deal's
    key: Annotated[Words, MEMO_WORDS]
    parts: Annotated[Array[Annotated[Words, SLOTS]], DRAWS]  # by draws made and slot, the cards that it may hold
    pieces: Annotated[Array[Annotated[Words, SLOTS]], DRAWS]  # the same, just before the next draw joins some parts

    # nodes.py.
    top_stage: int
    queue_first: Annotated[Words, STAGES]
    queue_last: Annotated[Words, STAGES]

    line: Annotated[Words, MAX_LINE]
