"""Follows a plan using only the cards in sight, by filling the row with food from the back.

Each swap is a function of the table, the plan and the `attempt` alone. So the same plan and attempt, taken up one swap
later, give the rest of the same line: this is why hints never circle.
"""

from ....native.kernel import Words, count, kernel, offset, scramble
from ...fewest_draws.kernels.masks import edible, matching, neighbours, prefer
from .layout import (
    BLANKS,
    CROWN,
    DISCARD,
    END,
    FIRST,
    FOOD,
    HAND,
    LINE,
    LINE_LENGTH,
    MONSTER,
    MOST_MOVES,
    MOVE_WORDS,
    OWED,
    QUOTA,
    ROW,
    SLOT_FOOD,
    SWAP,
)
from .table import any_card, crown, in_play, menu, swap_into


@kernel
def record(w: Words, verb: int, one: int, other: int) -> None:
    move = offset(w, LINE + MOVE_WORDS * w[LINE_LENGTH])
    move[0], move[1], move[2] = verb, one, other
    w[LINE_LENGTH] += 1


@kernel
def monsters_of(plan: int, length: int) -> int:
    monsters = 0
    for index in range(length):
        monsters |= 1 << (plan >> 6 * index & 63)
    return monsters


@kernel
def share_out(w: Words, table: Words, plan: int, length: int, attempt: int) -> int:
    """Says which monster's food each slot is to hold. Returns all the food, or 0 if there is too little."""
    left, food = in_play(table) & ~monsters_of(plan, length), 0
    for turn in range(length + 1):
        w[FOOD + turn] = (edible(plan >> 6 * (turn - 1) & 63) if turn else menu(table)) & left & ~food
        w[QUOTA + turn] = count(w[FOOD + turn])
        food |= w[FOOD + turn]
    surplus, turn = count(food) - (table[END] - table[FIRST]), 0
    if surplus < 0:
        return 0
    while surplus:
        # At first, early monsters eat least: a longer hand keeps more cards to swap through.
        turn = scramble(attempt * 64 + surplus) % (length + 1) if attempt else 0
        while w[QUOTA + turn] == 0:
            turn = (turn + 1) % (length + 1)
        w[QUOTA + turn] -= 1
        surplus -= 1
    slot = table[FIRST]
    for turn in range(length + 1):
        for _ in range(w[QUOTA + turn]):
            w[SLOT_FOOD + slot] = w[FOOD + turn]
            slot += 1
    return food


@kernel
def lift(w: Words, table: Words, card: int, keep: int, attempt: int) -> bool:
    """Takes a card from the row into the hand, if a hand card matches it."""
    slot = table[FIRST]
    while table[ROW + slot] != card:
        slot += 1
    lifters = table[HAND] & matching(card)
    if lifters == 0:
        return False
    if slot == table[FIRST]:
        lifters = prefer(lifters, ~menu(table))
    lifter = any_card(prefer(prefer(lifters, ~keep), w[SLOT_FOOD + slot]), attempt)
    record(w, SWAP, lifter, card)
    swap_into(table, lifter, slot)
    return True


@kernel
def step_toward(w: Words, table: Words, slot: int, wanted: int, free: int, keep: int, attempt: int) -> bool:
    """One swap along a shortest chain of `free` cards from the slot's card to a wanted one."""
    cookie = table[ROW + slot]
    through = free & ~menu(table) if slot == table[FIRST] else free
    layer, seen = wanted, wanted | 1 << cookie
    while layer & matching(cookie) == 0:
        layer = neighbours(layer) & through & ~seen
        seen |= layer
        if layer == 0:
            return False
    steps = layer & matching(cookie)
    if steps & table[HAND] == 0:
        steps &= neighbours(table[HAND])
        return steps != 0 and lift(w, table, any_card(steps, attempt), keep | wanted, attempt)
    card = any_card(prefer(steps & table[HAND], ~keep), attempt)
    record(w, SWAP, card, cookie)
    swap_into(table, card, slot)
    return True


@kernel
def arrange(w: Words, table: Words, food: int, keep: int, attempt: int) -> bool:
    """One swap for the last slot that lacks its food and can get it."""
    free = in_play(table)
    for slot in range(table[END] - 1, table[FIRST] - 1, -1):
        cookie, wanted = table[ROW + slot], w[SLOT_FOOD + slot] & free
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
def pay(w: Words, table: Words, food: int, keep: int, attempt: int) -> None:
    """Discards what is owed: blanks, then cards of no use, and those that match no cookie before the others."""
    blanks, paid = min(table[BLANKS], table[OWED]), 0
    links = neighbours(in_play(table) & ~table[HAND] & ~food) & neighbours(food)
    for _ in range(table[OWED] - blanks):
        spare = prefer(prefer(prefer(table[HAND] & ~paid, ~keep), ~food), ~links)
        paid |= 1 << any_card(spare, attempt)
    record(w, DISCARD, paid, blanks)
    table[HAND], table[BLANKS], table[OWED] = table[HAND] ^ paid, table[BLANKS] - blanks, 0


@kernel
def follow(w: Words, table: Words, plan: int, length: int, attempt: int) -> bool:
    """Plays the plan out on `table`, into `LINE`. True if it wins."""
    w[LINE_LENGTH] = 0
    while table[FIRST] < table[END]:
        keep, food = monsters_of(plan, length), share_out(w, table, plan, length, attempt)
        if food == 0 or keep & ~in_play(table) or w[LINE_LENGTH] == MOST_MOVES:
            return False
        if table[OWED]:
            pay(w, table, food, keep, attempt)
        elif table[MONSTER] < 0 or not arrange(w, table, food, keep, attempt):
            if length == 0:
                return False
            if table[HAND] >> (plan & 63) & 1:
                record(w, CROWN, plan & 63, 0)
                crown(table, plan & 63)
                table[BLANKS] += 1
                plan, length = plan >> 6, length - 1
            elif table[MONSTER] < 0 or not lift(w, table, plan & 63, keep, attempt):
                return False
    return True
