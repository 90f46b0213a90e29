"""Search of the real game within MOVE_LIMIT and DRAW_LIMIT, by the plan if there is one.

Positions are kept whole, so running out of them is a proof.
"""

from ....native.kernel import Words, count, kernel, lowest, peek, scramble
from ...fewest_draws.kernels.masks import edible, matching
from .bounds import has_food, heirs_of, moves_by_plan
from .caps import add_cap, inherit_caps, prune_caps
from .layout import (
    ACT,
    ACTS,
    AWKWARD,
    BEST,
    BITE_FIRST,
    CAPS,
    COOKIES,
    CROWN,
    DRAW_DUE,
    DRAW_FIRST,
    DRAW_LIMIT,
    DRAWN,
    EARLY_SWAP,
    END,
    FEED,
    FEED_BEFORE_DRAW,
    FIRST_HAND,
    FIRST_MONSTER,
    FIRST_ROW,
    FOR_MOVES,
    FREE,
    FUEL,
    HAND,
    HEAD,
    HELD,
    LENGTH,
    MAX_LINE,
    MONSTER,
    MOVE_LIMIT,
    MOVES,
    NO_MONSTER,
    NODE,
    OUT_OF_MEMORY,
    PATIENCE,
    PAY,
    PLANNED,
    REDRAW,
    REFUTED,
    REIGN,
    REIGN_OF,
    ROW,
    RULER,
    SEARCH_END,
    SETTLE,
    SIZE,
    SLOTS,
    STEPS,
    STOP,
    SWAP,
    TOP,
    UNDECIDED,
    WON,
)
from .store import add_node, clear_store, is_full, keep_line, take_node, write_key

FUEL_A_POSITION = 40
# Weights above that of a move made, so that a line is found early.
MOVE_WEIGHT, ESTIMATE_WEIGHT = 2, 5


@kernel
def play(w: Words, verb: int, first: int, second: int) -> bool:
    """Make a move, whose swap is in the ROW already, and queue the result. True when it wins."""
    w[STEPS] += 1
    node, size, drawn, head = w[FREE], w[SIZE], w[DRAWN], w[HEAD]
    moves = w[MOVES] + (verb != PAY)
    monster = first if verb == CROWN else w[MONSTER]
    act = w[ACT] + (w[PLANNED] if verb in (CROWN, REDRAW) else 0)
    played = 0 if verb in (REDRAW, PAY) else 1 << first
    hand = w[HAND] & ~played & ~inherit_caps(w, w[NODE], node, played)
    if verb in (SWAP, FEED):
        hand |= 1 << second
    eaten = 0
    while head < size and edible(monster) >> w[ROW + head] & 1:
        eaten |= 1 << w[ROW + head]
        head += 1
    left = size - head

    draws = due = 0
    if verb == REDRAW:
        draws = first
    elif verb == PAY or (verb == CROWN and not eaten):
        draws = 1
    elif verb == FEED or (verb == CROWN and w[FEED_BEFORE_DRAW]):
        due = 1
    elif verb == CROWN and (w[SETTLE] == DRAW_FIRST or (w[SETTLE] == BITE_FIRST and left)):
        draws = 1
    if drawn + draws > w[DRAW_LIMIT] or moves + (left > 0) > w[MOVE_LIMIT]:
        return False
    move = verb << 16 | first << 8 | second
    if not left:
        keep_line(w, move)
        w[BEST] = moves if w[FOR_MOVES] else drawn + draws
        return True
    new = w[TOP + drawn + draws] ^ w[TOP + drawn]
    drawn += draws
    if verb in (REDRAW, PAY) or (eaten and draws and w[SETTLE] == BITE_FIRST):
        hand = add_cap(w, node, hand, left - draws) | new
    elif eaten and not due:
        hand = add_cap(w, node, hand | new, left)
    else:
        hand |= new

    if w[PLANNED]:
        estimate = moves_by_plan(w, hand, eaten, drawn, act, due)
        if head > w[END + w[REIGN + act]] or moves + estimate > w[MOVE_LIMIT]:
            return False
        if eaten and verb == SWAP and not w[FOR_MOVES]:
            moves += w[PATIENCE] * (estimate - w[ACTS] + act)  # for this goal, moves only order the search
        # The noise makes a plan's second search differ from its first.
        ranking = MOVE_WEIGHT * moves + ESTIMATE_WEIGHT * estimate + w[AWKWARD] + (scramble(w[STEPS]) & 1)
    elif w[FOR_MOVES]:
        ranking = moves
    else:
        w[FUEL] = FUEL_A_POSITION
        if (eaten or draws) and not due and not has_food(w, monster, hand | w[COOKIES] & ~eaten, drawn, 0, left):
            return False
        ranking = left * SLOTS + min(moves, SLOTS - 1)
    prune_caps(w, node, hand)
    write_key(w, hand, monster, drawn, head, act, due)
    add_node(w, move, moves, ranking)
    return False


@kernel
def try_swaps(w: Words, verb: int, slot: int, cards: int) -> bool:
    cookie = w[ROW + slot]
    held = HELD + w[REIGN_OF + slot]
    cards &= matching(cookie)
    while cards:
        mine = lowest(cards)
        cards &= cards - 1
        both = 1 << mine | 1 << cookie
        w[ROW + slot] = mine
        w[held] ^= both
        w[COOKIES] ^= both
        if play(w, verb, mine, cookie):
            return True
        w[held] ^= both
        w[COOKIES] ^= both
    w[ROW + slot] = cookie
    return False


@kernel
def expand(w: Words) -> bool:
    """Make every move from the present position. True when one wins."""
    hand, monster, head = w[HAND], w[MONSTER], w[HEAD]
    heirs = heirs_of(w, monster) & hand
    redraws = 0 if monster == NO_MONSTER else w[SIZE] - head
    if w[PLANNED]:
        reign = w[REIGN + w[ACT]]
        for later in range(reign, w[REIGN + w[ACTS]] + 1):
            w[HELD + later] = 0
        for slot in range(head, w[SIZE]):
            w[HELD + w[REIGN_OF + slot]] |= 1 << w[ROW + slot]
        if w[ACT] == w[ACTS]:
            heirs = redraws = 0
        elif w[REIGN + w[ACT] + 1] == reign:
            heirs = 0
        else:
            heirs &= 1 << w[RULER + reign + 1] if head == w[END + reign] else 0
            redraws = 0
    elif not w[FOR_MOVES]:
        redraws = min(redraws, 1)  # in draws, a redraw of several cards is several of one
    if w[DRAW_DUE]:
        return try_swaps(w, FEED, head, hand & edible(monster)) or play(w, PAY, 0, 0)
    for cards in range(1, min(redraws, w[DRAW_LIMIT] - w[DRAWN]) + 1):
        play(w, REDRAW, cards, 0)
    while heirs:
        if play(w, CROWN, lowest(heirs), 0):
            return True
        heirs &= heirs - 1
    if monster != NO_MONSTER or w[EARLY_SWAP]:
        for slot in range(head, w[SIZE]):
            if try_swaps(w, SWAP, slot, hand):
                return True
    return False


@kernel
def search(w: Words) -> int:
    """Find a win within the limits, or show that there is none, before SEARCH_END."""
    w[STEPS] += 4
    w[PATIENCE] = scramble(w[STEPS]) & 3
    clear_store(w)
    for slot in range(w[SIZE]):
        w[ROW + slot] = w[FIRST_ROW + slot]
    w[w[FREE] + LENGTH] = CAPS
    if count(w[FIRST_HAND]) > w[SIZE]:
        add_cap(w, w[FREE], w[FIRST_HAND], w[SIZE])
    write_key(w, w[FIRST_HAND], w[FIRST_MONSTER], 0, 0, 0, 0)
    add_node(w, 0, 0, 0)
    outcome = REFUTED
    while take_node(w):
        if w[STEPS] >= w[SEARCH_END] or peek(w, STOP):
            return UNDECIDED
        if is_full(w):
            w[OUT_OF_MEMORY] = 1
            return UNDECIDED
        if w[MOVES] > MAX_LINE - 2 * SLOTS:
            outcome = UNDECIDED
        elif expand(w):
            return WON
    return outcome
