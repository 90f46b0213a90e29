"""Lists plans by branch and bound, and searches each. A plan fixes all of a line but its swaps and discards.

For example: "play 3C, redraw, let it eat slots 0 to 7; replace it with 3H, which eats the rest". That plan has three
*actions*, each a new monster or a redraw; action 0 is the start. The time of one monster is a *phase*. Every win
follows some plan, so if all plans within a cost fail, no win is that short.
"""

from ....native.kernel import count, kernel, lowest
from ...kernels.masks import NO_MONSTER, edible
from ...kernels.search import REFUTED, UNDECIDED, WON, spent
from .bounds import moves_by_plan, successors_of, swaps_to_feed
from .layout import DRAW_FIRST, NET, MovesSearch
from .search import search


@kernel
def search_plan(w: MovesSearch, actions: int, monsters: int) -> bool:
    w.actions = actions
    w.monsters = monsters
    w.cookies = w.dealt[w.size]
    start = 0
    for phase in range(w.phase[actions] + 1):
        end = w.end[phase]
        w.held[phase] = w.dealt[end] ^ w.dealt[start]
        for slot in range(start, end):
            w.phase_of[slot] = phase
        start = end
    if not w.min_cost <= moves_by_plan(w, w.first_hand, 0, 0, 0, 0) <= w.max_cost:
        return False
    w.search_end = min(w.steps + w.steps_a_plan, w.deadline)
    outcome = search(w)
    w.left_open |= outcome == UNDECIDED
    return outcome == WON


@kernel
def extend(w: MovesSearch, action: int, start: int, cost: int, monsters: int, food: int, free: int) -> bool:
    """Tries each way to go on from `action`, whose monster eats from slot `start`. True when a search wins.

    `cost` bounds the moves so far. `free` says that the action is a new monster that drew no card.
    """
    w.steps += 2
    if spent(w):
        w.left_open = 1
        return False
    size, phase, drawn = w.size, w.phase[action], w.fewest_drawn[action]
    monster = w.eater[phase]
    pool = (w.first_hand | w.dealt[size] | w.top[min(w.most_drawn[action], w.draw_limit)]) & ~monsters
    meal = edible(monster) & pool
    more = (food | meal) & pool
    first_end = start if not free else start + 1 if w.settle == NET else size
    for end in range(min(size, start + count(meal), count(more)), first_end - 1, -1):
        paid = cost + swaps_to_feed(w.dealt[end] ^ w.dealt[start], monster, meal)
        if paid + w.rest[end][monster] > w.max_cost:
            continue
        w.end[phase] = end
        w.last_action[phase] = action
        if end == size:
            if search_plan(w, action, monsters):
                return True
            continue
        successors, food_then = successors_of(w, monster) & pool, more if end > start else food
        while successors:
            successor = lowest(successors)
            successors &= successors - 1
            if paid + 1 + w.rest[end][successor] > w.max_cost:
                continue
            # A monster that bites on arrival draws nothing under `net`; nor under `bite-first`, if it wins.
            # The first cookie is then one that it can eat and the old monster can't.
            arrival = w.dealt[1] if monster == NO_MONSTER and not w.early_swap else pool & ~edible(monster)
            fewest = 0 if w.settle != DRAW_FIRST and arrival & edible(successor) else 1
            for draws in range(fewest, min(1, w.draw_limit - drawn) + 1):
                w.eater[phase + 1] = successor
                w.phase[action + 1] = phase + 1
                w.fewest_drawn[action + 1] = drawn + draws
                w.most_drawn[action + 1] = w.most_drawn[action] + draws
                if extend(w, action + 1, end, paid + 1, monsters | 1 << successor, food_then, 1 - draws):
                    return True
    if monster == NO_MONSTER or drawn == w.draw_limit or cost + 1 + w.rest[start][monster] > w.max_cost:
        return False
    w.phase[action + 1] = phase
    w.fewest_drawn[action + 1] = drawn + 1
    w.most_drawn[action + 1] = w.most_drawn[action] + size - start
    return extend(w, action + 1, start, cost + 1, monsters, food, free)


@kernel
def search_plans(w: MovesSearch, min_cost: int, max_cost: int, steps: int) -> int:
    """Gives up to `steps` to each plan whose bound on moves is in that range."""
    w.min_cost = min_cost
    w.max_cost = max_cost
    w.steps_a_plan = steps
    w.planned = 1
    w.left_open = w.phase[0] = w.fewest_drawn[0] = w.most_drawn[0] = 0
    w.eater[0] = w.first_monster
    if extend(w, 0, 0, 0, 0, 0, 0):
        return WON
    return UNDECIDED if w.left_open else REFUTED
