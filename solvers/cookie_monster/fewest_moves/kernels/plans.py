"""Plans: the monsters in order, with each one's redraws and its share of the row. Every win follows one."""

from ....native.kernel import Words, count, kernel, lowest, peek
from ...fewest_draws.kernels.masks import edible
from .bounds import heirs_of, moves_by_plan, swaps_to_feed
from .layout import (
    ACTS,
    CARDS,
    CHEAPEST,
    COOKIES,
    DEALT,
    DEAREST,
    DRAW_FIRST,
    DRAW_LIMIT,
    EARLY_SWAP,
    END,
    FEWEST_DRAWN,
    FIRST_HAND,
    FIRST_MONSTER,
    HELD,
    LAST_ACT,
    LEFT_OPEN,
    MONSTERS,
    MOST_DRAWN,
    NET,
    NO_MONSTER,
    PLANNED,
    REFUTED,
    REIGN,
    REIGN_OF,
    REST,
    ROUND_END,
    RULER,
    SEARCH_END,
    SETTLE,
    SIZE,
    STEPS,
    STEPS_A_PLAN,
    STOP,
    TOP,
    UNDECIDED,
    WON,
)
from .search import search


@kernel
def spent(w: Words) -> bool:
    return w[STEPS] >= w[ROUND_END] or peek(w, STOP) != 0


@kernel
def search_plan(w: Words, acts: int, monsters: int) -> bool:
    w[ACTS] = acts
    w[MONSTERS] = monsters
    w[COOKIES] = w[DEALT + w[SIZE]]
    start = 0
    for reign in range(w[REIGN + acts] + 1):
        end = w[END + reign]
        w[HELD + reign] = w[DEALT + end] ^ w[DEALT + start]
        for slot in range(start, end):
            w[REIGN_OF + slot] = reign
        start = end
    if not w[CHEAPEST] <= moves_by_plan(w, w[FIRST_HAND], 0, 0, 0, 0) <= w[DEAREST]:
        return False
    w[SEARCH_END] = min(w[STEPS] + w[STEPS_A_PLAN], w[ROUND_END])
    outcome = search(w)
    w[LEFT_OPEN] |= outcome == UNDECIDED
    return outcome == WON


@kernel
def extend(w: Words, act: int, start: int, cost: int, monsters: int, food: int, free: int) -> bool:
    """Try each way to go on from `act`, whose monster eats from slot `start`. True when a search wins.

    `cost` bounds the moves so far. `free` says that the act is a new monster that drew no card.
    """
    w[STEPS] += 2
    if spent(w):
        w[LEFT_OPEN] = 1
        return False
    size, reign, drawn = w[SIZE], w[REIGN + act], w[FEWEST_DRAWN + act]
    monster = w[RULER + reign]
    pool = (w[FIRST_HAND] | w[DEALT + size] | w[TOP + min(w[MOST_DRAWN + act], w[DRAW_LIMIT])]) & ~monsters
    meal = edible(monster) & pool
    more = (food | meal) & pool
    first_end = start if not free else start + 1 if w[SETTLE] == NET else size
    for end in range(min(size, start + count(meal), count(more)), first_end - 1, -1):
        paid = cost + swaps_to_feed(w[DEALT + end] ^ w[DEALT + start], monster, meal)
        if paid + w[REST + end * CARDS + monster] > w[DEAREST]:
            continue
        w[END + reign] = end
        w[LAST_ACT + reign] = act
        if end == size:
            if search_plan(w, act, monsters):
                return True
            continue
        heirs = heirs_of(w, monster) & pool
        while heirs:
            heir = lowest(heirs)
            heirs &= heirs - 1
            if paid + 1 + w[REST + end * CARDS + heir] > w[DEAREST]:
                continue
            # A monster that bites on arrival draws nothing under `net`; nor under `bite-first`, if it wins.
            # The first cookie is then one that it can eat and the old monster can't.
            arrival = w[DEALT + 1] if monster == NO_MONSTER and not w[EARLY_SWAP] else pool & ~edible(monster)
            fewest = 0 if w[SETTLE] != DRAW_FIRST and arrival & edible(heir) else 1
            for draws in range(fewest, min(1, w[DRAW_LIMIT] - drawn) + 1):
                w[RULER + reign + 1] = heir
                w[REIGN + act + 1] = reign + 1
                w[FEWEST_DRAWN + act + 1] = drawn + draws
                w[MOST_DRAWN + act + 1] = w[MOST_DRAWN + act] + draws
                if extend(w, act + 1, end, paid + 1, monsters | 1 << heir, more if end > start else food, 1 - draws):
                    return True
    if monster == NO_MONSTER or drawn == w[DRAW_LIMIT] or cost + 1 + w[REST + start * CARDS + monster] > w[DEAREST]:
        return False
    w[REIGN + act + 1] = reign
    w[FEWEST_DRAWN + act + 1] = drawn + 1
    w[MOST_DRAWN + act + 1] = w[MOST_DRAWN + act] + size - start
    return extend(w, act + 1, start, cost + 1, monsters, food, free)


@kernel
def search_plans(w: Words, cheapest: int, dearest: int, steps: int) -> int:
    """Give up to `steps` to each plan whose bound on moves is in that range."""
    w[CHEAPEST] = cheapest
    w[DEAREST] = dearest
    w[STEPS_A_PLAN] = steps
    w[PLANNED] = 1
    w[LEFT_OPEN] = w[REIGN] = w[FEWEST_DRAWN] = w[MOST_DRAWN] = 0
    w[RULER] = w[FIRST_MONSTER]
    if extend(w, 0, 0, 0, 0, 0, 0):
        return WON
    return UNDECIDED if w[LEFT_OPEN] else REFUTED
