"""Turns a plan into a line, by randomised greedy play. Only legal moves are made, so an empty row is a real win.

For each monster in turn, it shares the food among the slots and swaps it into place. The first slot is filled last,
since that starts the bite.
"""

from ....native.kernel import count, kernel
from ...kernels.board import bite_end, cookies_in
from ...kernels.masks import ALL_CARDS, connected, edible, matching, neighbours, prefer
from .arrange import arrange, lift
from .layout import DISCARD, FIRST_MONSTER, REDRAW, REPLACE, VERB_SHIFT, DrawsSearch
from .play import draw_for, keep_line, pick, record, roll, set_up, swap

PLAIN_STEPS = 100  # the first tries at a deal keep to what nearly always works


@kernel
def spare_card(w: DrawsSearch, monsters: int, food: int) -> int:
    """The hand card that the plan will miss least."""
    return pick(w, prefer(prefer(w.hand, ~monsters), ~food))


@kernel
def bite(w: DrawsSearch) -> int:
    """Lets the monster eat. Returns how many cards must be discarded."""
    head = w.head
    w.head = bite_end(w, w.monster, head)
    w.cookies ^= cookies_in(w, head, w.head)
    return count(w.hand) - count(w.cookies) if w.cookies else 0


@kernel
def discard(w: DrawsSearch, owed: int, monsters: int, food: int) -> None:
    before = w.hand
    for _ in range(owed):
        w.hand ^= 1 << spare_card(w, monsters, food)
    if owed:
        record(w, DISCARD << VERB_SHIFT | before ^ w.hand)


@kernel
def share_out(w: DrawsSearch, monsters: int) -> int:
    """Gives each monster still to come its `meal` and its `quota`. Returns all their food, or 0 if too little."""
    limit = w.limit
    live = pool = (w.hand | w.cookies) & ~monsters
    food = 0
    for draw in range(w.drawn, limit + 1):
        meal = edible(w.plan[draw]) & pool & ~food
        if draw < limit and w.plan[draw + 1] == w.plan[draw]:
            meal = 0  # eating shrinks the hand, so a monster waits for its last draw
        elif draw < limit and meal & edible(w.plan[draw + 1]) and roll(w) & 1:
            meal &= ~(edible(w.plan[draw + 1]) & roll(w))  # leave some to the next monster
        w.meal[draw] = meal
        w.quota[draw] = count(meal)
        food |= meal
        pool |= w.stock[draw] & ~monsters
    surplus = count(food) - count(w.cookies)
    if surplus < 0:
        return 0
    left = food
    for _ in range(surplus):
        card = pick(w, prefer(left, ~live) if roll(w) & 7 else left)
        left ^= 1 << card
        for draw in range(w.drawn, limit + 1):
            w.quota[draw] -= w.meal[draw] >> card & 1
    return food


@kernel
def placeholders(w: DrawsSearch, cards: int, food: int) -> int:
    """The cards of `cards` that are not food. If there are none, and now and then anyway, any one card of them."""
    if not cards or (cards & ~food and roll(w) & 15):
        return cards & ~food
    return 1 << pick(w, cards)


@kernel
def set_wants(w: DrawsSearch, monsters: int, food: int) -> None:
    """Makes each slot want its monster's meal, or else a placeholder: a card that is one swap from the meal.

    The first slot needs a placeholder, since food there would be eaten too soon. So does a slot whose food is still in
    the stock, or is serving as a placeholder.
    """
    free = w.hand | w.cookies
    head = slot = w.head
    openers = 0
    if w.quota[w.drawn]:
        first = 1 << w.row[head]
        openers = neighbours(w.meal[w.drawn]) & connected(first, free & ~edible(w.monster))
        openers = placeholders(w, prefer(openers, first) if roll(w) & 1 else openers, food)
        free &= ~(openers & food)
    for draw in range(w.drawn, w.limit + 1):
        meal = w.meal[draw]
        end = slot + w.quota[draw]
        for _ in range(w.quota[draw] - count(meal & free)):
            w.want[slot] = placeholders(w, prefer(free & ~meal & ~monsters, neighbours(meal)), food)
            free &= ~(w.want[slot] & food)
            slot += 1
        while slot < end:
            w.want[slot] = meal & free
            slot += 1
        free &= ~meal
    w.want[head] = openers if openers else w.want[head] & ~edible(w.monster)


@kernel
def serve(w: DrawsSearch, meal: int) -> bool:
    """Swaps a card of `meal` into the first slot."""
    first = w.row[w.head]
    choices = meal & matching(first)
    if not choices:
        return False
    card = pick(w, prefer(choices, w.hand))
    if w.cookies >> card & 1 and not lift(w, card, 1 << first, 0):
        return False
    swap(w, card, w.head)
    return True


@kernel
def feed(w: DrawsSearch, monsters: int) -> int:
    """Gives the monster its quota, with the slots behind made ready for `monsters`. Returns the food left, or 0."""
    draw = w.drawn
    while True:
        food = share_out(w, monsters)
        if not food or not (w.quota[draw] or w.cookies >> w.plan[draw + 1] & 1):
            return food
        set_wants(w, monsters, food)
        if w.steps > PLAIN_STEPS and w.quota[draw] and not roll(w) & 3:
            # The first slot may be blocking the others' way, so have it eaten before they move.
            for slot in range(w.head + 1, w.size):
                w.want[slot] = ALL_CARDS
        arrange(w)
        if not w.quota[draw] or not serve(w, w.meal[draw]):
            return food
        eaten = bite(w)
        if eaten >= w.quota[draw] or not w.cookies:
            discard(w, eaten, monsters, food & ~w.meal[draw])
            return food
        discard(w, eaten, monsters, food)


@kernel
def build(w: DrawsSearch) -> bool:
    """Makes one random try at winning by the plan."""
    w.steps += 20
    set_up(w)
    limit = w.limit
    food = w.food[limit]
    for draw in range(1, limit + 1):
        monsters = 0
        for later in range(draw + 1, limit + 1):
            monsters |= 1 << w.plan[later]
        card = w.plan[draw]
        if draw > 1 and card == w.monster:
            draw_for(w, REDRAW, spare_card(w, monsters, food))
        elif w.hand >> card & 1 or (w.cookies >> card & 1 and lift(w, card, 0, monsters)):
            draw_for(w, REPLACE if draw > 1 else FIRST_MONSTER, card)
            discard(w, bite(w), monsters, food)
        else:
            return False
        if w.cookies and (draw == limit or w.plan[draw + 1] != w.monster):
            food = feed(w, monsters)
            if not food:
                return False
        if not w.cookies:
            return keep_line(w)
    return False
