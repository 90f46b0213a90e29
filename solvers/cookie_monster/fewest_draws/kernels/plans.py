"""Lists plans. A plan says which card is the monster after each draw, and leaves the swaps open.

For example, [3C, 3C, 3H] plays 3C, redraws one card, and replaces 3C with 3H. Every win follows some plan, so if no
plan of `limit` draws can work, no win has so few. That covers shorter wins too, as plans with redraws at the end. A
redraw of several cards counts as several redraws of one.
"""

from ....native.kernel import count, kernel, lowest
from ...kernels.masks import CLUBS, connected, eaters, edible, front, matching, neighbours
from .layout import DrawsSearch

BIGGEST_MEAL = 12


@kernel
def start_plans(w: DrawsSearch, drawn: int, monsters: int, live: int, need: int) -> None:
    """Begins to list the plans with `need` cards of food in which one of `monsters` is the monster of draw `drawn`.

    `live` is the row and the hand, with the card of that draw unless it is gone.
    """
    cards = live
    for draw in range(drawn, w.limit):
        cards |= w.stock[draw]
    longest = 0
    for suit in range(4):
        longest = max(longest, count(cards & CLUBS << suit))
    w.plan_gain = max(longest - 1, 1)  # a new monster brings at most the rest of its suit, a redraw one card
    w.plan_cards = cards
    w.plan_need = need
    w.plan_from = w.plan_at = drawn - 1
    w.options[drawn - 1] = monsters
    w.pool[drawn - 1] = live
    w.food[drawn - 1] = 0


@kernel
def next_plan(w: DrawsSearch) -> bool:
    """Backtracks to the next plan with enough food. False after the last one, or when `plan_fuel` falls below zero.

    A plan's food is each card that one of its monsters could eat and that is drawn in time, less the monsters
    themselves. Each cookie is eaten as a different card, so a win needs as much food as there are cookies.
    """
    limit = w.limit
    drawn = w.plan_at
    while drawn >= w.plan_from:
        options = w.options[drawn]
        cards = w.pool[drawn] | w.stock[drawn] & w.plan_cards
        earlier = w.food[drawn]
        need = w.plan_need - (limit - drawn - 1) * w.plan_gain
        while options and count((earlier | edible(lowest(options))) & cards & ~(options & -options)) < need:
            options &= options - 1
        if not options:
            drawn -= 1
            continue
        w.steps += 1
        w.plan_fuel -= 1
        if w.plan_fuel < 0:
            return False
        monster = lowest(options)
        w.options[drawn] = options & options - 1
        pool = cards & ~(1 << monster)
        w.plan[drawn + 1] = monster
        w.pool[drawn + 1] = pool
        w.food[drawn + 1] = (earlier | edible(monster)) & pool
        if drawn + 1 == limit:
            w.plan_at = drawn
            return True
        drawn += 1
        w.options[drawn] = matching(monster) & pool | 1 << monster
    return False


@kernel
def pin(w: DrawsSearch, drawn: int, head: int) -> None:
    """Sets each slot's part to just the card that it holds."""
    for slot in range(head, w.size):
        w.parts[drawn][slot] = 1 << w.row[slot]


@kernel
def within_reach(w: DrawsSearch, drawn: int, head: int, gone: int) -> bool:
    """Whether swaps might bring each slot from `head` on to the plan's food in its turn, without the cards `gone`.

    A slot starts on a card of its part, and only ever changes to a matching card. The test is optimistic in two ways,
    so False is a proof. Discarded and eaten cards stay in play, which only adds chains. And each monster eats as far
    along the row as it can, which never leaves a later one worse off.
    """
    size = w.size
    food = w.food[w.limit] & ~gone
    for slot in range(head, size):
        w.reach[slot] = w.parts[drawn][slot]
    fed = head
    served = 0
    for draw in range(drawn, w.limit + 1):
        w.steps += 2
        pool = w.pool[draw] & ~gone
        meal = edible(w.plan[draw]) & pool & food
        first = w.reach[head]
        before = after = 0
        for slot in range(fed, size):
            if w.reach[slot] != before:
                before = w.reach[slot]
                after = connected(before, pool)
            w.reach[slot] = after
        if fed == head:
            w.reach[head] = front(first, pool, w.plan[draw]) & (meal | ~edible(w.plan[draw]))
        served |= meal
        end = min(size, min(fed + count(meal), head + count(served)))
        while fed < end and w.reach[fed] & meal:
            fed += 1
    return fed == size


@kernel
def in_time(w: DrawsSearch, drawn: int, monster: int, live: int, head: int) -> bool:
    """Whether each slot can reach some edible card by the last draw. This finds cookies that are cut off.

    It is weaker than testing each plan, but its cost does not grow with their number. No card is ever used up.
    `feeders[slot]` holds the monsters that could be in play once all the slots before it are eaten. Between two draws,
    one monster eats at most the rest of its suit.
    """
    size = w.size
    for slot in range(head, size):
        w.reach[slot] = w.parts[drawn][slot]
        w.feeders[slot] = 0
    w.feeders[head] = 1 << monster
    furthest = head
    for draw in range(drawn, w.limit + 1):
        w.steps += 1
        fed = 0
        end = furthest + BIGGEST_MEAL
        for slot in range(head, size):
            w.reach[slot] = connected(w.reach[slot], live)
            feeders = w.feeders[slot] | fed
            fed = feeders & eaters(w.reach[slot]) if slot < end else 0
            if fed:
                furthest = max(furthest, slot + 1)
            w.feeders[slot] = feeders | neighbours(feeders) & live
        if fed:
            return True
        live |= w.stock[draw]
    return False
