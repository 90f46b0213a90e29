"""Beam search for a line with the same draws as the best and fewer moves. This is a heuristic: it proves nothing.

It takes a plan and a split of the row, such as "the first monster eats slots 0 to 7, and the second the rest". After
each move it keeps only the `beam_width` positions that seem fewest swaps from that.
"""

from ....native.kernel import count, kernel, lowest
from ...kernels.board import bite_end, cookies_in
from ...kernels.masks import CLUBS, matching, neighbours, prefer, same_rank
from ...kernels.search import spent
from .build import share_out
from .layout import DISCARD, FIRST_MONSTER, REDRAW, REPLACE, STAGES, VERB_SHIFT, DrawsSearch
from .nodes import add_node, clear_queues, is_full, start_nodes, take_node, trace, unpack
from .play import keep_line, pick, record, set_up, swap_move

MOVE_WEIGHT = 4
PENALTY_WEIGHT = 3


@kernel
def moves_left(w: DrawsSearch, hand: int, drawn: int) -> int:
    """An estimate of the moves that a win still takes. Also sets `penalty`, for positions that tend to take more."""
    w.steps += 1
    live = unplaced = hand
    for draw in range(drawn, w.limit + 1):
        live |= w.held[draw]
        unplaced |= w.held[draw] & ~w.meal[draw]
    moves = w.limit - drawn
    penalty = 0
    for draw in range(drawn, w.limit + 1):
        waiting = w.held[draw] & ~w.meal[draw]
        if waiting:
            free = w.meal[draw] & live & ~w.held[draw]
            off_suit = waiting & ~(CLUBS << (w.plan[draw] & 3))
            two_away = count(off_suit) - count(same_rank(off_suit) & free)
            three_away = count(off_suit & ~same_rank(free) & ~neighbours(neighbours(free) & unplaced))
            moves += count(waiting) + two_away + three_away
            # Cookies of the wrong suit, and food in the wrong slot, are best seen to while much food is free.
            penalty += count(off_suit) + count(free & ~hand)
        live |= w.stock[draw]
    w.penalty = penalty
    return moves


@kernel
def hold(w: DrawsSearch, head: int) -> None:
    """Sets `held` from the row."""
    for draw in range(1, w.limit + 1):
        w.held[draw] = cookies_in(w, max(head, w.end[draw - 1]), w.end[draw])


@kernel
def consider(w: DrawsSearch, parent: int, move: int, hand: int, monster: int, drawn: int, moves: int) -> None:
    """Queues the position after `move`, which is move number `moves`, if it may beat the best line. Needs `held`."""
    head = bite_end(w, monster, w.head)
    if head == w.size:
        trace(w, parent)
        record(w, move)
        w.drawn, before = drawn, w.drawn
        keep_line(w)
        w.drawn = before
        return
    if head > w.head:
        hold(w, head)
    left = moves_left(w, hand, drawn)
    if head > w.head:
        hold(w, w.head)
    if moves + left <= w.best_moves:
        score = MOVE_WEIGHT * left + PENALTY_WEIGHT * w.penalty
        add_node(w, parent, move, hand, monster, drawn, head, max(STAGES - 1 - score, 1))


@kernel
def pay_discards(w: DrawsSearch, node: int) -> int:
    """Discards the cards least likely to be needed. Returns the node after that, or 0 if it has been seen."""
    monsters = food = 0
    for draw in range(w.drawn, w.limit + 1):
        monsters |= 1 << w.plan[draw]
        food |= w.meal[draw] if w.end[draw] > w.head else 0
    bridges = neighbours(food & ~w.cookies) & neighbours(w.cookies & ~food)
    hand = w.hand
    while count(w.hand) > count(w.cookies):
        w.hand ^= 1 << pick(w, prefer(prefer(prefer(w.hand, ~monsters), ~food), ~bridges))
    known = w.table.key_count
    add_node(w, node, DISCARD << VERB_SHIFT | hand ^ w.hand, w.hand, w.monster, w.drawn, w.head, 0)
    return w.table.key_count if w.table.key_count > known else 0


@kernel
def consider_draws(w: DrawsSearch, node: int, moves: int) -> None:
    drawn = w.drawn
    monster = w.plan[drawn + 1]
    verb = FIRST_MONSTER if not drawn else REDRAW if monster == w.monster else REPLACE
    cards = w.hand if verb == REDRAW else w.hand & 1 << monster
    while cards:
        card = cards & -cards
        cards ^= card
        consider(w, node, verb << VERB_SHIFT | card, w.hand ^ card | w.stock[drawn], monster, drawn + 1, moves)


@kernel
def consider_swaps(w: DrawsSearch, node: int, moves: int) -> None:
    for slot in range(w.head, w.size):
        cookie = w.row[slot]
        draw = w.draw_of[slot]
        cards = w.hand & matching(cookie)
        while cards:
            mine = lowest(cards)
            cards &= cards - 1
            both = 1 << mine | 1 << cookie
            w.row[slot] = mine
            w.held[draw] ^= both
            consider(w, node, swap_move(mine, cookie), w.hand ^ both, w.monster, w.drawn, moves)
            w.held[draw] ^= both
        w.row[slot] = cookie


@kernel
def run_beam(w: DrawsSearch) -> None:
    start_nodes(w)
    moves = 1
    while moves < w.best_moves and not spent(w):
        width = 0
        while width < w.beam_width:
            w.beam[width] = take_node(w)
            if not w.beam[width]:
                break
            width += 1
        if not width:
            return
        clear_queues(w)
        for index in range(width):
            node = w.beam[index]
            if is_full(w):
                return
            unpack(w, node)
            if count(w.hand) > count(w.cookies):
                node = pay_discards(w, node)
            if node:
                hold(w, w.head)
                if w.drawn < w.limit and w.head >= w.end[w.drawn]:
                    consider_draws(w, node, moves)
                if w.drawn:
                    consider_swaps(w, node, moves)
        w.queue_first[0] = 0  # stage 0 has only the nodes after a discard, which are expanded at once
        moves += 1


@kernel
def try_splits(w: DrawsSearch, draw: int, moves: int) -> None:
    """Runs the beam on each split of the rest of the row, from the monster of `draw` on, that seems to take `moves`."""
    start = w.end[draw - 1]
    if draw > w.limit:
        set_up(w)
        hold(w, 0)
        if 1 + moves_left(w, w.hand | w.stock[0], 1) == moves:
            run_beam(w)
        return
    later = 0
    for other in range(draw + 1, w.limit + 1):
        later += count(w.meal[other])
    for end in range(max(start, w.size - later), min(w.size, start + count(w.meal[draw])) + 1):
        w.end[draw] = end
        for slot in range(start, end):
            w.draw_of[slot] = draw
        if not spent(w):
            try_splits(w, draw + 1, moves)


@kernel
def shorten_plan(w: DrawsSearch, moves: int) -> None:
    """Searches those splits of the present plan that seem to take `moves` moves."""
    set_up(w)
    w.hand = w.pool[1] & ~w.cookies
    w.drawn = 1
    share_out(w, ~w.pool[w.limit])
    try_splits(w, 1, moves)
