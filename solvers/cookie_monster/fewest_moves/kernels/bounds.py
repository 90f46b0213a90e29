"""Lower bounds on the moves and the draws that a win still takes. Each keeps every discarded card in play."""

from ....native.kernel import count, kernel, lowest
from ...kernels.masks import ALL_CARDS, CLUBS, NO_MONSTER, edible, matching, neighbours, same_rank
from .layout import BITE_FIRST, CARDS, NET, NEVER, MovesSearch

FAR_WEIGHT = 4  # of a cookie that seems three swaps from any food


@kernel
def heirs_of(w: MovesSearch, monster: int) -> int:
    """The cards that may be the next monster, if they are in the hand by then."""
    if monster != NO_MONSTER:
        return matching(monster) ^ 1 << monster
    return ALL_CARDS if w.early_swap else w.first_hand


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
def fill_rest(w: MovesSearch) -> None:
    """Set `rest`, as if every card that may be drawn were in play now, and no card were ever used up."""
    size = w.size
    cards = w.first_hand | w.dealt[size] | w.top[w.draw_limit]
    for monster in range(CARDS):
        w.rest[size][monster] = 0
    for slot in range(size - 1, -1, -1):
        here = w.rest[slot]
        w.steps += 50
        for monster in range(CARDS):
            least = NEVER
            if cards >> monster & 1 or monster == w.first_monster:
                for end in range(slot + 1, size + 1):
                    swaps = swaps_to_feed(w.dealt[end] ^ w.dealt[slot], monster, edible(monster) & cards)
                    least = min(least, swaps + w.rest[end][monster])
            here[monster] = least
        for _ in range(3):
            for monster in range(52):
                heirs = heirs_of(w, monster) & cards
                while heirs:
                    here[monster] = min(here[monster], 1 + here[lowest(heirs)])
                    heirs &= heirs - 1
        # Any longer chain of monsters that eat nothing takes at least four moves.
        least = NEVER
        for monster in range(52):
            least = min(least, here[monster])
        for monster in range(52):
            here[monster] = min(here[monster], least + 4)
        here[NO_MONSTER] = least + 1


@kernel
def moves_by_plan(w: MovesSearch, hand: int, eaten: int, drawn: int, act: int, due: int) -> int:
    """A bound on the moves that the rest of the plan takes. Also sets `awkward`, which only orders the search."""
    acts = w.acts
    if drawn + w.fewest_drawn[acts] - w.fewest_drawn[act] > w.draw_limit:
        return NEVER
    live = hand | w.cookies & ~eaten
    moves = acts - act
    awkward = food = 0
    for reign in range(w.reign[act], w.reign[acts] + 1):
        monster = w.ruler[reign]
        if reign > w.reign[act] and not live >> monster & 1:
            return NEVER
        last = w.last_act[reign]
        most = drawn + due + w.most_drawn[last] - w.most_drawn[act]
        live |= w.top[min(most, w.draw_limit - w.fewest_drawn[acts] + w.fewest_drawn[last])] ^ w.top[drawn]
        cookies = w.held[reign] & ~eaten
        if cookies:
            meal = edible(monster) & live & ~w.monsters
            food |= meal
            moves += swaps_to_feed(cookies, monster, meal)
            strangers = cookies & ~(CLUBS << (monster & 3))
            free = meal & ~cookies
            far = strangers & ~same_rank(free) & ~neighbours(neighbours(free) & (hand | cookies & ~meal))
            awkward += count(strangers) + FAR_WEIGHT * count(far)
    w.awkward = awkward
    return moves if count(food) >= count(w.cookies & ~eaten) else NEVER


@kernel
def has_food(w: MovesSearch, monster: int, pool: int, drawn: int, food: int, need: int) -> bool:
    """Whether some chain of monsters has `need` cards of food within `draw_limit`. True if the `fuel` runs out."""
    w.steps += 1
    w.fuel -= 1
    food = (food | edible(monster)) & pool
    if count(food) >= need or w.fuel < 0:
        return True
    if w.settle == NET:
        # Any number of monsters may come without a draw, but none can eat the lowest card of a suit.
        pool |= w.top[w.draw_limit] ^ w.top[drawn]
        for suit in range(4):
            if pool & CLUBS << suit:
                food |= edible(lowest(pool & CLUBS << suit))
        return count((food | edible(monster)) & pool) >= need
    can_draw = drawn < w.draw_limit
    card = w.top[drawn + 1] ^ w.top[drawn]
    heirs = heirs_of(w, monster) & pool
    while heirs:
        heir = lowest(heirs)
        heirs &= heirs - 1
        rest = pool ^ 1 << heir
        if can_draw:
            if has_food(w, heir, rest | card, drawn + 1, food, need):
                return True
        elif w.settle == BITE_FIRST and count((food | edible(heir)) & rest) >= need:
            return True  # the monster that wins may do so before its draw
    return can_draw and monster != NO_MONSTER and has_food(w, monster, pool | card, drawn + 1, food, need)
