"""Plays out a plan with only the cards in sight, by filling the row with food from the back.

Each swap depends only on the board, the plan and `attempt`, which seeds the choices. So after the player makes that
swap, the same plan and attempt give the rest of the same line. This is why hints never go in circles.
"""

from ....native.kernel import count, kernel, scramble
from ...kernels.masks import NO_MONSTER, edible, matching, neighbours, prefer
from .layout import DISCARD, MOST_MOVES, NEW_MONSTER, SWAP, HintSearch, PlayerView
from .moves import any_card, in_play, play_monster, swap_into


@kernel
def record(w: HintSearch, verb: int, one: int, other: int) -> None:
    move = w.line[w.line_length]
    move.verb, move.one, move.other = verb, one, other
    w.line_length += 1


@kernel
def monsters_of(plan: int, length: int) -> int:
    monsters = 0
    for index in range(length):
        monsters |= 1 << (plan >> 6 * index & 63)
    return monsters


@kernel
def share_out(w: HintSearch, board: PlayerView, plan: int, length: int, attempt: int) -> int:
    """Says which monster's food each slot is to hold. Returns all the food, or 0 if there is too little."""
    left, food = in_play(board) & ~monsters_of(plan, length), 0
    for turn in range(length + 1):
        w.food[turn] = edible(plan >> 6 * (turn - 1) & 63 if turn else board.monster) & left & ~food
        w.quota[turn] = count(w.food[turn])
        food |= w.food[turn]
    surplus, turn = count(food) - (board.size - board.head), 0
    if surplus < 0:
        return 0
    while surplus:
        # At first, early monsters eat least: a longer hand keeps more cards to swap through.
        turn = scramble(attempt * 64 + surplus) % (length + 1) if attempt else 0
        while w.quota[turn] == 0:
            turn = (turn + 1) % (length + 1)
        w.quota[turn] -= 1
        surplus -= 1
    slot = board.head
    for turn in range(length + 1):
        for _ in range(w.quota[turn]):
            w.slot_food[slot] = w.food[turn]
            slot += 1
    return food


@kernel
def lift(w: HintSearch, board: PlayerView, card: int, keep: int, attempt: int) -> bool:
    """Takes a card from the row into the hand, if a hand card matches it."""
    slot = board.head
    while board.row[slot] != card:
        slot += 1
    lifters = board.hand & matching(card)
    if lifters == 0:
        return False
    if slot == board.head:
        lifters = prefer(lifters, ~edible(board.monster))
    lifter = any_card(prefer(prefer(lifters, ~keep), w.slot_food[slot]), attempt)
    record(w, SWAP, lifter, card)
    swap_into(board, lifter, slot)
    return True


@kernel
def step_toward(w: HintSearch, board: PlayerView, slot: int, wanted: int, free: int, keep: int, attempt: int) -> bool:
    """One swap along a shortest chain of `free` cards from the slot's card to a wanted one."""
    cookie = board.row[slot]
    through = free & ~edible(board.monster) if slot == board.head else free
    layer, seen = wanted, wanted | 1 << cookie
    while layer & matching(cookie) == 0:
        layer = neighbours(layer) & through & ~seen
        seen |= layer
        if layer == 0:
            return False
    steps = layer & matching(cookie)
    if steps & board.hand == 0:
        steps &= neighbours(board.hand)
        return steps != 0 and lift(w, board, any_card(steps, attempt), keep | wanted, attempt)
    card = any_card(prefer(steps & board.hand, ~keep), attempt)
    record(w, SWAP, card, cookie)
    swap_into(board, card, slot)
    return True


@kernel
def arrange(w: HintSearch, board: PlayerView, food: int, keep: int, attempt: int) -> bool:
    """One swap for the last slot that lacks its food and can get it."""
    free = in_play(board)
    for slot in range(board.size - 1, board.head - 1, -1):
        cookie, wanted = board.row[slot], w.slot_food[slot] & free
        if wanted and not wanted >> cookie & 1:
            if attempt % 3 == 1:  # food that only other food matches goes in while there still is some
                wanted = prefer(wanted, ~neighbours(free & ~food))
            elif attempt % 3 == 2 and attempt > 2:
                wanted = 1 << any_card(wanted, attempt)
            if step_toward(w, board, slot, wanted, free, keep, attempt):
                return True
        free &= ~(1 << cookie)
    return False


@kernel
def pay(w: HintSearch, board: PlayerView, food: int, keep: int, attempt: int) -> None:
    """Discards what is owed: blanks, then cards of no use, and those that match no cookie before the others."""
    blanks, paid = min(board.blanks, board.owed), 0
    links = neighbours(in_play(board) & ~board.hand & ~food) & neighbours(food)
    for _ in range(board.owed - blanks):
        spare = prefer(prefer(prefer(board.hand & ~paid, ~keep), ~food), ~links)
        paid |= 1 << any_card(spare, attempt)
    record(w, DISCARD, paid, blanks)
    board.hand, board.blanks, board.owed = board.hand ^ paid, board.blanks - blanks, 0


@kernel
def execute_plan(w: HintSearch, board: PlayerView, plan: int, length: int, attempt: int) -> bool:
    """Plays the plan out on `board`, into ``line``. True if it wins."""
    w.line_length = 0
    while board.head < board.size:
        keep, food = monsters_of(plan, length), share_out(w, board, plan, length, attempt)
        if food == 0 or keep & ~in_play(board) or w.line_length == MOST_MOVES:
            return False
        if board.owed:
            pay(w, board, food, keep, attempt)
        elif board.monster == NO_MONSTER or not arrange(w, board, food, keep, attempt):
            if length == 0:
                return False
            if board.hand >> (plan & 63) & 1:
                record(w, NEW_MONSTER, plan & 63, 0)
                play_monster(board, plan & 63)
                board.blanks += 1
                plan, length = plan >> 6, length - 1
            elif board.monster == NO_MONSTER or not lift(w, board, plan & 63, keep, attempt):
                return False
    return True
