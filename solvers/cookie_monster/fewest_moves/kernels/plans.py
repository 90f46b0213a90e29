"""Plans: the monsters in order, with each one's redraws and its share of the row. Every win follows one."""

from ....native.kernel import count, kernel, lowest
from ...kernels.masks import NO_MONSTER, edible
from ...kernels.search import REFUTED, UNDECIDED, WON, spent
from .bounds import heirs_of, moves_by_plan, swaps_to_feed
from .layout import DRAW_FIRST, NET, MovesSearch
from .search import search


@kernel
def search_plan(w: MovesSearch, acts: int, monsters: int) -> bool:
    w.acts = acts
    w.monsters = monsters
    w.cookies = w.dealt[w.size]
    start = 0
    for reign in range(w.reign[acts] + 1):
        end = w.end[reign]
        w.held[reign] = w.dealt[end] ^ w.dealt[start]
        for slot in range(start, end):
            w.reign_of[slot] = reign
        start = end
    if not w.cheapest <= moves_by_plan(w, w.first_hand, 0, 0, 0, 0) <= w.dearest:
        return False
    w.search_end = min(w.steps + w.steps_a_plan, w.deadline)
    outcome = search(w)
    w.left_open |= outcome == UNDECIDED
    return outcome == WON


@kernel
def extend(w: MovesSearch, act: int, start: int, cost: int, monsters: int, food: int, free: int) -> bool:
    """Try each way to go on from `act`, whose monster eats from slot `start`. True when a search wins.

    `cost` bounds the moves so far. `free` says that the act is a new monster that drew no card.
    """
    w.steps += 2
    if spent(w):
        w.left_open = 1
        return False
    size, reign, drawn = w.size, w.reign[act], w.fewest_drawn[act]
    monster = w.ruler[reign]
    pool = (w.first_hand | w.dealt[size] | w.top[min(w.most_drawn[act], w.draw_limit)]) & ~monsters
    meal = edible(monster) & pool
    more = (food | meal) & pool
    first_end = start if not free else start + 1 if w.settle == NET else size
    for end in range(min(size, start + count(meal), count(more)), first_end - 1, -1):
        paid = cost + swaps_to_feed(w.dealt[end] ^ w.dealt[start], monster, meal)
        if paid + w.rest[end][monster] > w.dearest:
            continue
        w.end[reign] = end
        w.last_act[reign] = act
        if end == size:
            if search_plan(w, act, monsters):
                return True
            continue
        heirs = heirs_of(w, monster) & pool
        while heirs:
            heir = lowest(heirs)
            heirs &= heirs - 1
            if paid + 1 + w.rest[end][heir] > w.dearest:
                continue
            # A monster that bites on arrival draws nothing under `net`; nor under `bite-first`, if it wins.
            # The first cookie is then one that it can eat and the old monster can't.
            arrival = w.dealt[1] if monster == NO_MONSTER and not w.early_swap else pool & ~edible(monster)
            fewest = 0 if w.settle != DRAW_FIRST and arrival & edible(heir) else 1
            for draws in range(fewest, min(1, w.draw_limit - drawn) + 1):
                w.ruler[reign + 1] = heir
                w.reign[act + 1] = reign + 1
                w.fewest_drawn[act + 1] = drawn + draws
                w.most_drawn[act + 1] = w.most_drawn[act] + draws
                if extend(w, act + 1, end, paid + 1, monsters | 1 << heir, more if end > start else food, 1 - draws):
                    return True
    if monster == NO_MONSTER or drawn == w.draw_limit or cost + 1 + w.rest[start][monster] > w.dearest:
        return False
    w.reign[act + 1] = reign
    w.fewest_drawn[act + 1] = drawn + 1
    w.most_drawn[act + 1] = w.most_drawn[act] + size - start
    return extend(w, act + 1, start, cost + 1, monsters, food, free)


@kernel
def search_plans(w: MovesSearch, cheapest: int, dearest: int, steps: int) -> int:
    """Give up to `steps` to each plan whose bound on moves is in that range."""
    w.cheapest = cheapest
    w.dearest = dearest
    w.steps_a_plan = steps
    w.planned = 1
    w.left_open = w.reign[0] = w.fewest_drawn[0] = w.most_drawn[0] = 0
    w.ruler[0] = w.first_monster
    if extend(w, 0, 0, 0, 0, 0, 0):
        return WON
    return UNDECIDED if w.left_open else REFUTED
