"""Follows a plan using only the cards in sight, by filling the row with food from the back.

Each swap is a function of the table, the plan and the `attempt` alone. So the same plan and attempt, taken up one swap
later, give the rest of the same line: this is why hints never circle.
"""

from ....native.kernel import count, kernel, scramble
from ...kernels.masks import NO_MONSTER, edible, matching, neighbours, prefer
from .layout import CROWN, DISCARD, MOST_MOVES, SWAP, HintSearch, PlayerView
from .table import any_card, crown, in_play, swap_into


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
def share_out(w: HintSearch, table: PlayerView, plan: int, length: int, attempt: int) -> int:
    """Says which monster's food each slot is to hold. Returns all the food, or 0 if there is too little."""
    left, food = in_play(table) & ~monsters_of(plan, length), 0
    for turn in range(length + 1):
        w.food[turn] = edible(plan >> 6 * (turn - 1) & 63 if turn else table.monster) & left & ~food
        w.quota[turn] = count(w.food[turn])
        food |= w.food[turn]
    surplus, turn = count(food) - (table.size - table.head), 0
    if surplus < 0:
        return 0
    while surplus:
        # At first, early monsters eat least: a longer hand keeps more cards to swap through.
        turn = scramble(attempt * 64 + surplus) % (length + 1) if attempt else 0
        while w.quota[turn] == 0:
            turn = (turn + 1) % (length + 1)
        w.quota[turn] -= 1
        surplus -= 1
    slot = table.head
    for turn in range(length + 1):
        for _ in range(w.quota[turn]):
            w.slot_food[slot] = w.food[turn]
            slot += 1
    return food


@kernel
def lift(w: HintSearch, table: PlayerView, card: int, keep: int, attempt: int) -> bool:
    """Takes a card from the row into the hand, if a hand card matches it."""
    slot = table.head
    while table.row[slot] != card:
        slot += 1
    lifters = table.hand & matching(card)
    if lifters == 0:
        return False
    if slot == table.head:
        lifters = prefer(lifters, ~edible(table.monster))
    lifter = any_card(prefer(prefer(lifters, ~keep), w.slot_food[slot]), attempt)
    record(w, SWAP, lifter, card)
    swap_into(table, lifter, slot)
    return True


@kernel
def step_toward(w: HintSearch, table: PlayerView, slot: int, wanted: int, free: int, keep: int, attempt: int) -> bool:
    """One swap along a shortest chain of `free` cards from the slot's card to a wanted one."""
    cookie = table.row[slot]
    through = free & ~edible(table.monster) if slot == table.head else free
    layer, seen = wanted, wanted | 1 << cookie
    while layer & matching(cookie) == 0:
        layer = neighbours(layer) & through & ~seen
        seen |= layer
        if layer == 0:
            return False
    steps = layer & matching(cookie)
    if steps & table.hand == 0:
        steps &= neighbours(table.hand)
        return steps != 0 and lift(w, table, any_card(steps, attempt), keep | wanted, attempt)
    card = any_card(prefer(steps & table.hand, ~keep), attempt)
    record(w, SWAP, card, cookie)
    swap_into(table, card, slot)
    return True


@kernel
def arrange(w: HintSearch, table: PlayerView, food: int, keep: int, attempt: int) -> bool:
    """One swap for the last slot that lacks its food and can get it."""
    free = in_play(table)
    for slot in range(table.size - 1, table.head - 1, -1):
        cookie, wanted = table.row[slot], w.slot_food[slot] & free
        if wanted and not wanted >> cookie & 1:
            if attempt % 3 == 1:  # food that only other food matches goes in while there still is some
                wanted = prefer(wanted, ~neighbours(free & ~food))
            elif attempt % 3 == 2 and attempt > 2:
                wanted = 1 << any_card(wanted, attempt)
            if step_toward(w, table, slot, wanted, free, keep, attempt):
                return True
        free &= ~(1 << cookie)
    return False


@kernel
def pay(w: HintSearch, table: PlayerView, food: int, keep: int, attempt: int) -> None:
    """Discards what is owed: blanks, then cards of no use, and those that match no cookie before the others."""
    blanks, paid = min(table.blanks, table.owed), 0
    links = neighbours(in_play(table) & ~table.hand & ~food) & neighbours(food)
    for _ in range(table.owed - blanks):
        spare = prefer(prefer(prefer(table.hand & ~paid, ~keep), ~food), ~links)
        paid |= 1 << any_card(spare, attempt)
    record(w, DISCARD, paid, blanks)
    table.hand, table.blanks, table.owed = table.hand ^ paid, table.blanks - blanks, 0


@kernel
def follow(w: HintSearch, table: PlayerView, plan: int, length: int, attempt: int) -> bool:
    """Plays the plan out on `table`, into ``line``. True if it wins."""
    w.line_length = 0
    while table.head < table.size:
        keep, food = monsters_of(plan, length), share_out(w, table, plan, length, attempt)
        if food == 0 or keep & ~in_play(table) or w.line_length == MOST_MOVES:
            return False
        if table.owed:
            pay(w, table, food, keep, attempt)
        elif table.monster == NO_MONSTER or not arrange(w, table, food, keep, attempt):
            if length == 0:
                return False
            if table.hand >> (plan & 63) & 1:
                record(w, CROWN, plan & 63, 0)
                crown(table, plan & 63)
                table.blanks += 1
                plan, length = plan >> 6, length - 1
            elif table.monster == NO_MONSTER or not lift(w, table, plan & 63, keep, attempt):
                return False
    return True
