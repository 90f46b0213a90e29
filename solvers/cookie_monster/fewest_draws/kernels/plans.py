"""Plans: which card is the monster after each draw. Every win follows one, so where none will do, there is no win.

A win in fewer draws than LIMIT is a plan too, with redraws added at its end. A redraw of several cards is several
redraws of one.
"""

from ....native.kernel import Words, count, kernel, lowest
from .layout import (
    FEEDERS,
    FOOD,
    LIMIT,
    OPTIONS,
    PARTS,
    PLAN,
    PLAN_AT,
    PLAN_CARDS,
    PLAN_FROM,
    PLAN_FUEL,
    PLAN_GAIN,
    PLAN_NEED,
    POOL,
    RANGE,
    ROW,
    SIZE,
    SLOTS,
    STEPS,
    STOCK,
)
from .masks import CLUBS, connected, eaters, edible, front, matching, neighbours

BIGGEST_MEAL = 12


@kernel
def start_plans(w: Words, drawn: int, monsters: int, live: int, need: int) -> None:
    """Begin to list the plans with `need` cards of food in which one of `monsters` is the monster of draw `drawn`.

    `live` is the row and the hand, with the card of that draw unless it is gone.
    """
    cards = live
    for draw in range(drawn, w[LIMIT]):
        cards |= w[STOCK + draw]
    longest = 0
    for suit in range(4):
        longest = max(longest, count(cards & CLUBS << suit))
    w[PLAN_GAIN] = max(longest - 1, 1)  # a new monster brings at most the rest of its suit, a redraw one card
    w[PLAN_CARDS] = cards
    w[PLAN_NEED] = need
    w[PLAN_FROM] = w[PLAN_AT] = drawn - 1
    w[OPTIONS + drawn - 1] = monsters
    w[POOL + drawn - 1] = live
    w[FOOD + drawn - 1] = 0


@kernel
def next_plan(w: Words) -> bool:
    """Move on to the next plan with enough food. False after the last one, or with PLAN_FUEL below zero.

    Food is each card that a monster could eat and that has been drawn by its time, less the plan's monsters. Every
    cookie is eaten as a different one of those cards.
    """
    limit = w[LIMIT]
    drawn = w[PLAN_AT]
    while drawn >= w[PLAN_FROM]:
        options = w[OPTIONS + drawn]
        cards = w[POOL + drawn] | w[STOCK + drawn] & w[PLAN_CARDS]
        earlier = w[FOOD + drawn]
        need = w[PLAN_NEED] - (limit - drawn - 1) * w[PLAN_GAIN]
        while options and count((earlier | edible(lowest(options))) & cards & ~(options & -options)) < need:
            options &= options - 1
        if not options:
            drawn -= 1
            continue
        w[STEPS] += 1
        w[PLAN_FUEL] -= 1
        if w[PLAN_FUEL] < 0:
            return False
        monster = lowest(options)
        w[OPTIONS + drawn] = options & options - 1
        pool = cards & ~(1 << monster)
        w[PLAN + drawn + 1] = monster
        w[POOL + drawn + 1] = pool
        w[FOOD + drawn + 1] = (earlier | edible(monster)) & pool
        if drawn + 1 == limit:
            w[PLAN_AT] = drawn
            return True
        drawn += 1
        w[OPTIONS + drawn] = matching(monster) & pool | 1 << monster
    return False


@kernel
def pin(w: Words, drawn: int, head: int) -> None:
    """Set PARTS to the very cards of the ROW."""
    for slot in range(head, w[SIZE]):
        w[PARTS + drawn * SLOTS + slot] = 1 << w[ROW + slot]


@kernel
def within_reach(w: Words, drawn: int, head: int, gone: int) -> bool:
    """Whether swaps might bring each slot from `head` on to the plan's food in its turn, without the cards `gone`.

    A slot starts on one of its PARTS, and only ever changes to a matching card. Keeping every discarded and eaten
    card in play only adds chains, and eating as far along the row as possible never leaves a later monster worse off.
    The first slot can't pass through an edible card, since it would be eaten there.
    """
    size = w[SIZE]
    food = w[FOOD + w[LIMIT]] & ~gone
    for slot in range(head, size):
        w[RANGE + slot] = w[PARTS + drawn * SLOTS + slot]
    fed = head
    served = 0
    for draw in range(drawn, w[LIMIT] + 1):
        w[STEPS] += 2
        pool = w[POOL + draw] & ~gone
        meal = edible(w[PLAN + draw]) & pool & food
        first = w[RANGE + head]
        before = after = 0
        for slot in range(fed, size):
            if w[RANGE + slot] != before:
                before = w[RANGE + slot]
                after = connected(before, pool)
            w[RANGE + slot] = after
        if fed == head:
            w[RANGE + head] = front(first, pool, w[PLAN + draw]) & (meal | ~edible(w[PLAN + draw]))
        served |= meal
        end = min(size, min(fed + count(meal), head + count(served)))
        while fed < end and w[RANGE + fed] & meal:
            fed += 1
    return fed == size


@kernel
def in_time(w: Words, drawn: int, monster: int, live: int, head: int) -> bool:
    """A weaker test than listing plans, whose cost does not grow with their number: it finds stranded cookies.

    No card is ever used up, and each slot only has to reach something edible in its turn. FEEDERS holds, by slot, the
    monsters that could be in play with all the slots before it eaten. Between two draws, one monster eats at most the
    rest of its suit.
    """
    size = w[SIZE]
    for slot in range(head, size):
        w[RANGE + slot] = w[PARTS + drawn * SLOTS + slot]
        w[FEEDERS + slot] = 0
    w[FEEDERS + head] = 1 << monster
    furthest = head
    for draw in range(drawn, w[LIMIT] + 1):
        w[STEPS] += 1
        fed = 0
        end = furthest + BIGGEST_MEAL
        for slot in range(head, size):
            w[RANGE + slot] = connected(w[RANGE + slot], live)
            feeders = w[FEEDERS + slot] | fed
            fed = feeders & eaters(w[RANGE + slot]) if slot < end else 0
            if fed:
                furthest = max(furthest, slot + 1)
            w[FEEDERS + slot] = feeders | neighbours(feeders) & live
        if fed:
            return True
        live |= w[STOCK + draw]
    return False
