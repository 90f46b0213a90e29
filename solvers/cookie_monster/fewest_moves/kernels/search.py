"""Best-first search of the real game within `move_limit` and `draw_limit`. With a plan, it is weighted A*.

Only positions that can't win within the limits are pruned, so running out of positions is a proof.
"""

from ....native.kernel import copy_words, count, kernel, lowest, peek, scramble
from ...kernels.board import SLOTS, bite_end, cookies_in
from ...kernels.masks import NO_MONSTER, edible, matching
from ...kernels.search import MAX_LINE, REFUTED, UNDECIDED, WON
from .bounds import has_food, moves_by_plan, successors_of
from .caps import add_cap, inherit_caps, prune_caps
from .layout import BITE_FIRST, DRAW_FIRST, FEED, NEW_MONSTER, PAY, REDRAW, SWAP, MovesSearch
from .store import add_node, clear_store, is_full, keep_line, node_at, take_node, write_key

FUEL_A_POSITION = 40
# Weights above that of a move made, so that a line is found early.
MOVE_WEIGHT, ESTIMATE_WEIGHT = 2, 5


@kernel
def play(w: MovesSearch, verb: int, first: int, second: int) -> bool:
    """Makes a move, whose swap is in the `row` already, and queues the result. True when it wins."""
    w.steps += 1
    node, size, drawn = node_at(w, w.free), w.size, w.drawn
    moves = w.moves + (verb != PAY)
    monster = first if verb == NEW_MONSTER else w.monster
    action = w.action + (w.planned if verb in (NEW_MONSTER, REDRAW) else 0)
    played = 0 if verb in (REDRAW, PAY) else 1 << first
    hand = w.hand & ~played & ~inherit_caps(node_at(w, w.node), node, played)
    if verb in (SWAP, FEED):
        hand |= 1 << second
    head = bite_end(w, monster, w.head)
    eaten, left = cookies_in(w, w.head, head), size - head

    draws = due = 0
    if verb == REDRAW:
        draws = first
    elif verb == PAY or (verb == NEW_MONSTER and not eaten):
        draws = 1
    elif verb == FEED or (verb == NEW_MONSTER and w.feed_before_draw):
        due = 1
    elif verb == NEW_MONSTER and (w.settle == DRAW_FIRST or (w.settle == BITE_FIRST and left)):
        draws = 1
    if drawn + draws > w.draw_limit or moves + (left > 0) > w.move_limit:
        return False
    move = verb << 16 | first << 8 | second
    if not left:
        keep_line(w, move)
        w.best = moves if w.for_moves else drawn + draws
        return True
    new = w.top[drawn + draws] ^ w.top[drawn]
    drawn += draws
    if verb in (REDRAW, PAY) or (eaten and draws and w.settle == BITE_FIRST):
        hand = add_cap(node, hand, left - draws) | new
    elif eaten and not due:
        hand = add_cap(node, hand | new, left)
    else:
        hand |= new

    if w.planned:
        estimate = moves_by_plan(w, hand, eaten, drawn, action, due)
        if head > w.end[w.phase[action]] or moves + estimate > w.move_limit:
            return False
        if eaten and verb == SWAP and not w.for_moves:
            moves += w.patience * (estimate - w.actions + action)  # for this goal, moves only order the search
        # The noise makes a plan's second search differ from its first.
        ranking = MOVE_WEIGHT * moves + ESTIMATE_WEIGHT * estimate + w.penalty + (scramble(w.steps) & 1)
    elif w.for_moves:
        ranking = moves
    else:
        w.fuel = FUEL_A_POSITION
        if (eaten or draws) and not due and not has_food(w, monster, hand | w.cookies & ~eaten, drawn, 0, left):
            return False
        ranking = left * SLOTS + min(moves, SLOTS - 1)
    prune_caps(node, hand)
    write_key(w, hand, monster, drawn, head, action, due)
    add_node(w, move, moves, ranking)
    return False


@kernel
def try_swaps(w: MovesSearch, verb: int, slot: int, cards: int) -> bool:
    cookie = w.row[slot]
    phase = w.phase_of[slot]
    cards &= matching(cookie)
    while cards:
        mine = lowest(cards)
        cards &= cards - 1
        both = 1 << mine | 1 << cookie
        w.row[slot] = mine
        w.held[phase] ^= both
        w.cookies ^= both
        if play(w, verb, mine, cookie):
            return True
        w.held[phase] ^= both
        w.cookies ^= both
    w.row[slot] = cookie
    return False


@kernel
def expand(w: MovesSearch) -> bool:
    """Makes every move from the present position. True when one wins."""
    hand, monster, head = w.hand, w.monster, w.head
    successors = successors_of(w, monster) & hand
    redraws = 0 if monster == NO_MONSTER else w.size - head
    if w.planned:
        phase = w.phase[w.action]
        for later in range(phase, w.phase[w.actions] + 1):
            w.held[later] = 0
        for slot in range(head, w.size):
            w.held[w.phase_of[slot]] |= 1 << w.row[slot]
        if w.action == w.actions:
            successors = redraws = 0
        elif w.phase[w.action + 1] == phase:
            successors = 0
        else:
            successors &= 1 << w.eater[phase + 1] if head == w.end[phase] else 0
            redraws = 0
    elif not w.for_moves:
        redraws = min(redraws, 1)  # in draws, a redraw of several cards is several of one
    if w.draw_due:
        return try_swaps(w, FEED, head, hand & edible(monster)) or play(w, PAY, 0, 0)
    for cards in range(1, min(redraws, w.draw_limit - w.drawn) + 1):
        play(w, REDRAW, cards, 0)
    while successors:
        if play(w, NEW_MONSTER, lowest(successors), 0):
            return True
        successors &= successors - 1
    if monster != NO_MONSTER or w.early_swap:
        for slot in range(head, w.size):
            if try_swaps(w, SWAP, slot, hand):
                return True
    return False


@kernel
def search(w: MovesSearch) -> int:
    """Finds a win within the limits, or shows that there is none, before `search_end`."""
    w.steps += 4
    w.patience = scramble(w.steps) & 3
    clear_store(w)
    copy_words(w.first_row, w.row, w.size)
    node_at(w, w.free).cap_count = 0
    if count(w.first_hand) > w.size:
        add_cap(node_at(w, w.free), w.first_hand, w.size)
    write_key(w, w.first_hand, w.first_monster, 0, 0, 0, 0)
    add_node(w, 0, 0, 0)
    outcome = REFUTED
    while take_node(w):
        if w.steps >= w.search_end or peek(w.stop):
            return UNDECIDED
        if is_full(w):
            w.out_of_memory = 1
            return UNDECIDED
        if w.moves > MAX_LINE - 2 * SLOTS:
            outcome = UNDECIDED
        elif expand(w):
            return WON
    return outcome
