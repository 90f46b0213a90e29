"""Lower bounds (admissible heuristics) on the moves and draws that a win still takes.

Each is optimistic: it keeps every discarded card in play.
"""

from ....native.kernel import count, kernel, lowest
from ...kernels.masks import ALL_CARDS, CLUBS, NO_MONSTER, edible, matching, neighbours, same_rank
from .layout import BITE_FIRST, CARDS, NET, NEVER, MovesSearch

FAR_WEIGHT = 4  # of a cookie that seems three swaps from any food


@kernel
def successors_of(w: MovesSearch, monster: int) -> int:
    """The cards that may be the next monster, if they are in the hand by then."""
    if monster != NO_MONSTER:
        return matching(monster) ^ 1 << monster
    return ALL_CARDS if w.early_swap else w.first_hand


@kernel
def swaps_to_feed(cookies: int, monster: int, food: int) -> int:
    """A lower bound on the swaps that turn all of `cookies` into different cards of `food`.

    Say the monster is 2C. The cookie 9C needs no swap and AC needs one. 9H needs one if 9C is free, and otherwise two.
    If 9C is itself one of `cookies`, replacing it costs the swap that taking it would save.
    """
    if count(food) < count(cookies):
        return NEVER
    off_suit = cookies & ~(CLUBS << (monster & 3))
    return count(cookies & ~food) + count(off_suit) - count(same_rank(off_suit) & food & ~cookies)


@kernel
def fill_rest(w: MovesSearch) -> None:
    """Fills `rest` by dynamic programming, as if every card that may be drawn were in play now and none ran out."""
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
                successors = successors_of(w, monster) & cards
                while successors:
                    here[monster] = min(here[monster], 1 + here[lowest(successors)])
                    successors &= successors - 1
        # Any longer chain of monsters that eat nothing takes at least four moves.
        least = NEVER
        for monster in range(52):
            least = min(least, here[monster])
        for monster in range(52):
            here[monster] = min(here[monster], least + 4)
        here[NO_MONSTER] = least + 1


@kernel
def moves_by_plan(w: MovesSearch, hand: int, eaten: int, drawn: int, action: int, due: int) -> int:
    """A lower bound on the moves that the rest of the plan takes. Also sets `penalty`, which only orders the search."""
    actions = w.actions
    if drawn + w.fewest_drawn[actions] - w.fewest_drawn[action] > w.draw_limit:
        return NEVER
    live = hand | w.cookies & ~eaten
    moves = actions - action
    penalty = food = 0
    for phase in range(w.phase[action], w.phase[actions] + 1):
        monster = w.eater[phase]
        if phase > w.phase[action] and not live >> monster & 1:
            return NEVER
        last = w.last_action[phase]
        most = drawn + due + w.most_drawn[last] - w.most_drawn[action]
        live |= w.top[min(most, w.draw_limit - w.fewest_drawn[actions] + w.fewest_drawn[last])] ^ w.top[drawn]
        cookies = w.held[phase] & ~eaten
        if cookies:
            meal = edible(monster) & live & ~w.monsters
            food |= meal
            moves += swaps_to_feed(cookies, monster, meal)
            off_suit = cookies & ~(CLUBS << (monster & 3))
            free = meal & ~cookies
            far = off_suit & ~same_rank(free) & ~neighbours(neighbours(free) & (hand | cookies & ~meal))
            penalty += count(off_suit) + FAR_WEIGHT * count(far)
    w.penalty = penalty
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
    successors = successors_of(w, monster) & pool
    while successors:
        successor = lowest(successors)
        successors &= successors - 1
        rest = pool ^ 1 << successor
        if can_draw:
            if has_food(w, successor, rest | card, drawn + 1, food, need):
                return True
        elif w.settle == BITE_FIRST and count((food | edible(successor)) & rest) >= need:
            return True  # the monster that wins may do so before its draw
    return can_draw and monster != NO_MONSTER and has_food(w, monster, pool | card, drawn + 1, food, need)
