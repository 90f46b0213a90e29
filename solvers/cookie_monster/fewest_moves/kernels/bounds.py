"""Lower bounds on the moves and the draws that a win still takes. Each keeps every discarded card in play."""

from ....native.kernel import Words, count, kernel, lowest
from ...fewest_draws.kernels.masks import ALL_CARDS, CLUBS, edible, matching, neighbours, same_rank
from .layout import (
    ACTS,
    AWKWARD,
    BITE_FIRST,
    CARDS,
    COOKIES,
    DEALT,
    DRAW_LIMIT,
    EARLY_SWAP,
    FEWEST_DRAWN,
    FIRST_HAND,
    FIRST_MONSTER,
    FUEL,
    HELD,
    LAST_ACT,
    MONSTERS,
    MOST_DRAWN,
    NET,
    NEVER,
    NO_MONSTER,
    REIGN,
    REST,
    RULER,
    SETTLE,
    SIZE,
    STEPS,
    TOP,
)

FAR_WEIGHT = 4  # of a cookie that seems three swaps from any food


@kernel
def heirs_of(w: Words, monster: int) -> int:
    """The cards that may be the next monster, if they are in the hand by then."""
    if monster != NO_MONSTER:
        return matching(monster) ^ 1 << monster
    return ALL_CARDS if w[EARLY_SWAP] else w[FIRST_HAND]


@kernel
def swaps_to_feed(cookies: int, monster: int, food: int) -> int:
    """A bound on the swaps that turn all of `cookies` into different cards of `food`.

    A swap changes one slot. A cookie of another suit needs two, unless it takes the food of its own rank; and if one
    of these slots holds that food, freeing it costs the swap that was saved.
    """
    if count(food) < count(cookies):
        return NEVER
    strangers = cookies & ~(CLUBS << (monster & 3))
    return count(cookies & ~food) + count(strangers) - count(same_rank(strangers) & food & ~cookies)


@kernel
def fill_rest(w: Words) -> None:
    """Set REST, as if every card that may be drawn were in play now, and no card were ever used up."""
    size = w[SIZE]
    cards = w[FIRST_HAND] | w[DEALT + size] | w[TOP + w[DRAW_LIMIT]]
    for monster in range(CARDS):
        w[REST + size * CARDS + monster] = 0
    for slot in range(size - 1, -1, -1):
        here = REST + slot * CARDS
        w[STEPS] += 50
        for monster in range(CARDS):
            least = NEVER
            if cards >> monster & 1 or monster == w[FIRST_MONSTER]:
                for end in range(slot + 1, size + 1):
                    swaps = swaps_to_feed(w[DEALT + end] ^ w[DEALT + slot], monster, edible(monster) & cards)
                    least = min(least, swaps + w[REST + end * CARDS + monster])
            w[here + monster] = least
        for _ in range(3):
            for monster in range(52):
                heirs = heirs_of(w, monster) & cards
                while heirs:
                    w[here + monster] = min(w[here + monster], 1 + w[here + lowest(heirs)])
                    heirs &= heirs - 1
        # Any longer chain of monsters that eat nothing takes at least four moves.
        least = NEVER
        for monster in range(52):
            least = min(least, w[here + monster])
        for monster in range(52):
            w[here + monster] = min(w[here + monster], least + 4)
        w[here + NO_MONSTER] = least + 1


@kernel
def moves_by_plan(w: Words, hand: int, eaten: int, drawn: int, act: int, due: int) -> int:
    """A bound on the moves that the rest of the plan takes. Also sets AWKWARD, which only orders the search."""
    acts = w[ACTS]
    if drawn + w[FEWEST_DRAWN + acts] - w[FEWEST_DRAWN + act] > w[DRAW_LIMIT]:
        return NEVER
    live = hand | w[COOKIES] & ~eaten
    moves = acts - act
    awkward = food = 0
    for reign in range(w[REIGN + act], w[REIGN + acts] + 1):
        monster = w[RULER + reign]
        if reign > w[REIGN + act] and not live >> monster & 1:
            return NEVER
        last = w[LAST_ACT + reign]
        most = drawn + due + w[MOST_DRAWN + last] - w[MOST_DRAWN + act]
        live |= w[TOP + min(most, w[DRAW_LIMIT] - w[FEWEST_DRAWN + acts] + w[FEWEST_DRAWN + last])] ^ w[TOP + drawn]
        cookies = w[HELD + reign] & ~eaten
        if cookies:
            meal = edible(monster) & live & ~w[MONSTERS]
            food |= meal
            moves += swaps_to_feed(cookies, monster, meal)
            strangers = cookies & ~(CLUBS << (monster & 3))
            free = meal & ~cookies
            far = strangers & ~same_rank(free) & ~neighbours(neighbours(free) & (hand | cookies & ~meal))
            awkward += count(strangers) + FAR_WEIGHT * count(far)
    w[AWKWARD] = awkward
    return moves if count(food) >= count(w[COOKIES] & ~eaten) else NEVER


@kernel
def has_food(w: Words, monster: int, pool: int, drawn: int, food: int, need: int) -> bool:
    """Whether some chain of monsters has `need` cards of food within DRAW_LIMIT. True if the FUEL runs out."""
    w[STEPS] += 1
    w[FUEL] -= 1
    food = (food | edible(monster)) & pool
    if count(food) >= need or w[FUEL] < 0:
        return True
    if w[SETTLE] == NET:
        # Any number of monsters may come without a draw, but none can eat the lowest card of a suit.
        pool |= w[TOP + w[DRAW_LIMIT]] ^ w[TOP + drawn]
        for suit in range(4):
            if pool & CLUBS << suit:
                food |= edible(lowest(pool & CLUBS << suit))
        return count((food | edible(monster)) & pool) >= need
    can_draw = drawn < w[DRAW_LIMIT]
    card = w[TOP + drawn + 1] ^ w[TOP + drawn]
    heirs = heirs_of(w, monster) & pool
    while heirs:
        heir = lowest(heirs)
        heirs &= heirs - 1
        rest = pool ^ 1 << heir
        if can_draw:
            if has_food(w, heir, rest | card, drawn + 1, food, need):
                return True
        elif w[SETTLE] == BITE_FIRST and count((food | edible(heir)) & rest) >= need:
            return True  # the monster that wins may do so before its draw
    return can_draw and monster != NO_MONSTER and has_food(w, monster, pool | card, drawn + 1, food, need)
