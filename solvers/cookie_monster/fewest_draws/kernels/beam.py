"""Look for a line with the best line's draws and fewer moves. This is a heuristic: it proves nothing.

A plan and a split of the row among its monsters give each slot a meal to reach. A beam search then keeps, move by
move, the positions that seem fewest swaps from that.
"""

from ....native.kernel import Words, count, kernel, lowest
from .build import share_out
from .layout import (
    AWKWARD,
    BEAM,
    BEAM_WIDTH,
    BEST_MOVES,
    COOKIES,
    DISCARD,
    DRAW_OF,
    DRAWN,
    END,
    FIRST_MONSTER,
    HAND,
    HEAD,
    HELD,
    LIMIT,
    MEAL,
    MONSTER,
    NODE_COUNT,
    PLAN,
    POOL,
    QUEUE_FIRST,
    REDRAW,
    REPLACE,
    ROW,
    SIZE,
    STAGES,
    STEPS,
    STOCK,
    VERB_SHIFT,
)
from .masks import CLUBS, matching, neighbours, pick, prefer, same_rank
from .nodes import add_node, clear_queues, is_full, start_nodes, take_node, trace, unpack
from .play import bite_end, cookies_in, keep_line, record, set_up, spent, swap_move

MOVE_WEIGHT = 4
AWKWARD_WEIGHT = 3


@kernel
def moves_left(w: Words, hand: int, drawn: int) -> int:
    """An estimate of the moves that a win still takes. Also sets AWKWARD, which ranks equal estimates."""
    w[STEPS] += 1
    live = unplaced = hand
    for draw in range(drawn, w[LIMIT] + 1):
        live |= w[HELD + draw]
        unplaced |= w[HELD + draw] & ~w[MEAL + draw]
    moves = w[LIMIT] - drawn
    awkward = 0
    for draw in range(drawn, w[LIMIT] + 1):
        waiting = w[HELD + draw] & ~w[MEAL + draw]
        if waiting:
            free = w[MEAL + draw] & live & ~w[HELD + draw]
            strangers = waiting & ~(CLUBS << (w[PLAN + draw] & 3))
            two_away = count(strangers) - count(same_rank(strangers) & free)
            three_away = count(strangers & ~same_rank(free) & ~neighbours(neighbours(free) & unplaced))
            moves += count(waiting) + two_away + three_away
            # Cookies of the wrong suit, and food in the wrong slot, are best seen to while much food is free.
            awkward += count(strangers) + count(free & ~hand)
        live |= w[STOCK + draw]
    w[AWKWARD] = awkward
    return moves


@kernel
def hold(w: Words, head: int) -> None:
    """Set HELD from the row."""
    for draw in range(1, w[LIMIT] + 1):
        w[HELD + draw] = cookies_in(w, max(head, w[END + draw - 1]), w[END + draw])


@kernel
def consider(w: Words, parent: int, move: int, hand: int, monster: int, drawn: int, moves: int) -> None:
    """Queue the position after `move`, the line's `moves`th, if it may beat the best line. HELD must be up to date."""
    head = bite_end(w, monster, w[HEAD])
    if head == w[SIZE]:
        trace(w, parent)
        record(w, move)
        w[DRAWN], before = drawn, w[DRAWN]
        keep_line(w)
        w[DRAWN] = before
        return
    if head > w[HEAD]:
        hold(w, head)
    left = moves_left(w, hand, drawn)
    if head > w[HEAD]:
        hold(w, w[HEAD])
    if moves + left <= w[BEST_MOVES]:
        score = MOVE_WEIGHT * left + AWKWARD_WEIGHT * w[AWKWARD]
        add_node(w, parent, move, hand, monster, drawn, head, max(STAGES - 1 - score, 1))


@kernel
def pay_discards(w: Words, node: int) -> int:
    """Discard the cards least likely to be needed. Returns the node after that, or 0 if it has been seen."""
    monsters = food = 0
    for draw in range(w[DRAWN], w[LIMIT] + 1):
        monsters |= 1 << w[PLAN + draw]
        food |= w[MEAL + draw] if w[END + draw] > w[HEAD] else 0
    bridges = neighbours(food & ~w[COOKIES]) & neighbours(w[COOKIES] & ~food)
    hand = w[HAND]
    while count(w[HAND]) > count(w[COOKIES]):
        w[HAND] ^= 1 << pick(w, prefer(prefer(prefer(w[HAND], ~monsters), ~food), ~bridges))
    known = w[NODE_COUNT]
    add_node(w, node, DISCARD << VERB_SHIFT | hand ^ w[HAND], w[HAND], w[MONSTER], w[DRAWN], w[HEAD], 0)
    return w[NODE_COUNT] if w[NODE_COUNT] > known else 0


@kernel
def consider_draws(w: Words, node: int, moves: int) -> None:
    drawn = w[DRAWN]
    monster = w[PLAN + drawn + 1]
    verb = FIRST_MONSTER if not drawn else REDRAW if monster == w[MONSTER] else REPLACE
    cards = w[HAND] if verb == REDRAW else w[HAND] & 1 << monster
    while cards:
        card = cards & -cards
        cards ^= card
        consider(w, node, verb << VERB_SHIFT | card, w[HAND] ^ card | w[STOCK + drawn], monster, drawn + 1, moves)


@kernel
def consider_swaps(w: Words, node: int, moves: int) -> None:
    for slot in range(w[HEAD], w[SIZE]):
        cookie = w[ROW + slot]
        held = HELD + w[DRAW_OF + slot]
        cards = w[HAND] & matching(cookie)
        while cards:
            mine = lowest(cards)
            cards &= cards - 1
            both = 1 << mine | 1 << cookie
            w[ROW + slot] = mine
            w[held] ^= both
            consider(w, node, swap_move(mine, cookie), w[HAND] ^ both, w[MONSTER], w[DRAWN], moves)
            w[held] ^= both
        w[ROW + slot] = cookie


@kernel
def run_beam(w: Words) -> None:
    start_nodes(w)
    moves = 1
    while moves < w[BEST_MOVES] and not spent(w):
        width = 0
        while width < w[BEAM_WIDTH]:
            w[BEAM + width] = take_node(w)
            if not w[BEAM + width]:
                break
            width += 1
        if not width:
            return
        clear_queues(w)
        for index in range(width):
            node = w[BEAM + index]
            if is_full(w):
                return
            unpack(w, node)
            if count(w[HAND]) > count(w[COOKIES]):
                node = pay_discards(w, node)
            if node:
                hold(w, w[HEAD])
                if w[DRAWN] < w[LIMIT] and w[HEAD] >= w[END + w[DRAWN]]:
                    consider_draws(w, node, moves)
                if w[DRAWN]:
                    consider_swaps(w, node, moves)
        w[QUEUE_FIRST] = 0  # stage 0 has only the nodes after a discard, which are expanded at once
        moves += 1


@kernel
def try_splits(w: Words, draw: int, moves: int) -> None:
    """Run the beam on each split of the rest of the row, from the monster of `draw` on, that seems to take `moves`."""
    start = w[END + draw - 1]
    if draw > w[LIMIT]:
        set_up(w)
        hold(w, 0)
        if 1 + moves_left(w, w[HAND] | w[STOCK], 1) == moves:
            run_beam(w)
        return
    later = 0
    for other in range(draw + 1, w[LIMIT] + 1):
        later += count(w[MEAL + other])
    for end in range(max(start, w[SIZE] - later), min(w[SIZE], start + count(w[MEAL + draw])) + 1):
        w[END + draw] = end
        for slot in range(start, end):
            w[DRAW_OF + slot] = draw
        if not spent(w):
            try_splits(w, draw + 1, moves)


@kernel
def shorten_plan(w: Words, moves: int) -> None:
    """Search those splits of the present plan that seem to take `moves` moves."""
    set_up(w)
    w[HAND] = w[POOL + 1] & ~w[COOKIES]
    w[DRAWN] = 1
    share_out(w, ~w[POOL + w[LIMIT]])
    try_splits(w, 1, moves)
