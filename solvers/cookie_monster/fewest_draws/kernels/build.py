"""Turn a plan into a line. Only legal moves are made, so a line that ends with an empty row is a win."""

from ....native.kernel import Words, count, kernel
from .arrange import arrange, lift
from .layout import (
    COOKIES,
    DISCARD,
    DRAWN,
    FIRST_MONSTER,
    FOOD,
    HAND,
    HEAD,
    LIMIT,
    MEAL,
    MONSTER,
    PLAN,
    QUOTA,
    REDRAW,
    REPLACE,
    ROW,
    SIZE,
    STEPS,
    STOCK,
    VERB_SHIFT,
    WANT,
)
from .masks import ALL_CARDS, connected, edible, matching, neighbours, pick, prefer, roll
from .play import bite_end, cookies_in, draw_for, keep_line, record, set_up, swap

PLAIN_STEPS = 100  # the first tries at a deal keep to what nearly always works


@kernel
def spare_card(w: Words, monsters: int, food: int) -> int:
    """The hand card that the plan will miss least."""
    return pick(w, prefer(prefer(w[HAND], ~monsters), ~food))


@kernel
def bite(w: Words) -> int:
    """Let the monster eat. Returns how many cards must be discarded."""
    head = w[HEAD]
    w[HEAD] = bite_end(w, w[MONSTER], head)
    w[COOKIES] ^= cookies_in(w, head, w[HEAD])
    return count(w[HAND]) - count(w[COOKIES]) if w[COOKIES] else 0


@kernel
def discard(w: Words, owed: int, monsters: int, food: int) -> None:
    before = w[HAND]
    for _ in range(owed):
        w[HAND] ^= 1 << spare_card(w, monsters, food)
    if owed:
        record(w, DISCARD << VERB_SHIFT | before ^ w[HAND])


@kernel
def share_out(w: Words, monsters: int) -> int:
    """Give each monster still to come its MEAL, and a QUOTA of slots. Returns all their food, or 0 if too little."""
    limit = w[LIMIT]
    live = pool = (w[HAND] | w[COOKIES]) & ~monsters
    food = 0
    for draw in range(w[DRAWN], limit + 1):
        meal = edible(w[PLAN + draw]) & pool & ~food
        if draw < limit and w[PLAN + draw + 1] == w[PLAN + draw]:
            meal = 0  # eating shrinks the hand, so a monster waits for its last draw
        elif draw < limit and meal & edible(w[PLAN + draw + 1]) and roll(w) & 1:
            meal &= ~(edible(w[PLAN + draw + 1]) & roll(w))  # leave some to the next monster
        w[MEAL + draw] = meal
        w[QUOTA + draw] = count(meal)
        food |= meal
        pool |= w[STOCK + draw] & ~monsters
    surplus = count(food) - count(w[COOKIES])
    if surplus < 0:
        return 0
    left = food
    for _ in range(surplus):
        card = pick(w, prefer(left, ~live) if roll(w) & 7 else left)
        left ^= 1 << card
        for draw in range(w[DRAWN], limit + 1):
            w[QUOTA + draw] -= w[MEAL + draw] >> card & 1
    return food


@kernel
def stand_ins(w: Words, cards: int, food: int) -> int:
    """Those of `cards` that are not food; failing that, and now and then anyway, any one of them."""
    if not cards or (cards & ~food and roll(w) & 15):
        return cards & ~food
    return 1 << pick(w, cards)


@kernel
def set_wants(w: Words, monsters: int, food: int) -> None:
    """Have each slot want its monster's meal, or a stand-in one swap from it.

    Stand-ins are for the first slot, whose food would start the bite, and for food that is not to be had yet: it is
    in the stock, or is itself a stand-in.
    """
    free = w[HAND] | w[COOKIES]
    head = slot = w[HEAD]
    doors = 0
    if w[QUOTA + w[DRAWN]]:
        first = 1 << w[ROW + head]
        doors = neighbours(w[MEAL + w[DRAWN]]) & connected(first, free & ~edible(w[MONSTER]))
        doors = stand_ins(w, prefer(doors, first) if roll(w) & 1 else doors, food)
        free &= ~(doors & food)
    for draw in range(w[DRAWN], w[LIMIT] + 1):
        meal = w[MEAL + draw]
        end = slot + w[QUOTA + draw]
        for _ in range(w[QUOTA + draw] - count(meal & free)):
            w[WANT + slot] = stand_ins(w, prefer(free & ~meal & ~monsters, neighbours(meal)), food)
            free &= ~(w[WANT + slot] & food)
            slot += 1
        while slot < end:
            w[WANT + slot] = meal & free
            slot += 1
        free &= ~meal
    w[WANT + head] = doors if doors else w[WANT + head] & ~edible(w[MONSTER])


@kernel
def serve(w: Words, meal: int) -> bool:
    """Swap a card of `meal` into the first slot."""
    first = w[ROW + w[HEAD]]
    dishes = meal & matching(first)
    if not dishes:
        return False
    card = pick(w, prefer(dishes, w[HAND]))
    if w[COOKIES] >> card & 1 and not lift(w, card, 1 << first, 0):
        return False
    swap(w, card, w[HEAD])
    return True


@kernel
def feed(w: Words, monsters: int) -> int:
    """Give the monster its quota, with the slots behind made ready for `monsters`. Returns the food left, or 0."""
    draw = w[DRAWN]
    while True:
        food = share_out(w, monsters)
        if not food or not (w[QUOTA + draw] or w[COOKIES] >> w[PLAN + draw + 1] & 1):
            return food
        set_wants(w, monsters, food)
        if w[STEPS] > PLAIN_STEPS and w[QUOTA + draw] and not roll(w) & 3:
            # The first slot may be blocking the others' way, so have it eaten before they move.
            for slot in range(w[HEAD] + 1, w[SIZE]):
                w[WANT + slot] = ALL_CARDS
        arrange(w)
        if not w[QUOTA + draw] or not serve(w, w[MEAL + draw]):
            return food
        eaten = bite(w)
        if eaten >= w[QUOTA + draw] or not w[COOKIES]:
            discard(w, eaten, monsters, food & ~w[MEAL + draw])
            return food
        discard(w, eaten, monsters, food)


@kernel
def build(w: Words) -> bool:
    """Make one random try at winning by the plan."""
    w[STEPS] += 20
    set_up(w)
    limit = w[LIMIT]
    food = w[FOOD + limit]
    for draw in range(1, limit + 1):
        monsters = 0
        for later in range(draw + 1, limit + 1):
            monsters |= 1 << w[PLAN + later]
        card = w[PLAN + draw]
        if draw > 1 and card == w[MONSTER]:
            draw_for(w, REDRAW, spare_card(w, monsters, food))
        elif w[HAND] >> card & 1 or (w[COOKIES] >> card & 1 and lift(w, card, 0, monsters)):
            draw_for(w, REPLACE if draw > 1 else FIRST_MONSTER, card)
            discard(w, bite(w), monsters, food)
        else:
            return False
        if w[COOKIES] and (draw == limit or w[PLAN + draw + 1] != w[MONSTER]):
            food = feed(w, monsters)
            if not food:
                return False
        if not w[COOKIES]:
            return keep_line(w)
    return False
