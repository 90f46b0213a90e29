"""The loose game: a slot may take any card of its connected part of the match graph, and no bite is compulsory.

Swaps never take a slot out of its part, so whatever wins the real game wins this one, and all the positions that swaps
connect are one state here. Unlike a plan, it pays for every discard. The first slot keeps to its `front`.

A monster eats once, just before it is replaced. That loses nothing: a real cookie eaten earlier can wait on its card,
and its discard stay in play, until then. Owed discards wait in the same way.

A state is the draws made, the monster, the live cards, the first slot and the PARTS of that draw. Every function here
answers True when the budget runs out, so False is always a proof.
"""

from ....native.kernel import Words, count, kernel, lowest, scramble
from .layout import (
    EPOCH,
    KEY,
    LIMIT,
    MEMO,
    MEMO_ENTRIES,
    MEMO_WORDS,
    PARTS,
    PIECES,
    PLAN_FUEL,
    ROW,
    SIZE,
    SLOTS,
    STEPS,
    STOCK,
)
from .masks import connected, edible, front, matching
from .plans import in_time, next_plan, start_plans, within_reach
from .play import spent

PLANS_PER_STATE = 40  # beyond this, searching the state costs less than listing its plans
EPOCHS = 1 << 24
LOSES, WINS, UNSEEN = range(3)


@kernel
def forget(w: Words) -> None:
    """Empty the memo, so that a deal's answer never depends on the deals before it."""
    w[EPOCH] = w[EPOCH] % (EPOCHS - 1) + 1
    if w[EPOCH] == EPOCHS - 1:
        for index in range(w[MEMO_ENTRIES] * MEMO_WORDS):
            w[MEMO + index] = 0


@kernel
def memo_entry(w: Words, drawn: int, monster: int, live: int, head: int) -> int:
    """Write the whole state to KEY, one bit left for the answer. Returns the one entry that may hold it."""
    w[KEY] = live << 6 | monster
    w[KEY + 1] = w[KEY + 2] = 0
    for slot in range(head, min(w[SIZE], 20)):
        w[KEY + 1 + slot // 10] = w[KEY + 1 + slot // 10] << 6 | lowest(w[PARTS + drawn * SLOTS + slot]) + 1
    last = 0
    for slot in range(max(head, 20), w[SIZE]):
        last = last << 6 | lowest(w[PARTS + drawn * SLOTS + slot]) + 1
    w[KEY] |= (drawn & 31) << 58
    w[KEY + 3] = (((w[EPOCH] << 30 | last) << 6 | w[LIMIT]) << 1 | drawn >> 5) << 1
    w[KEY + 4] = w[PARTS + drawn * SLOTS + head]
    mixed = scramble(scramble(w[KEY]) ^ w[KEY + 1]) ^ scramble(scramble(w[KEY + 4]) ^ w[KEY + 2] ^ last ^ w[LIMIT])
    return MEMO + (mixed & w[MEMO_ENTRIES] - 1) * MEMO_WORDS


@kernel
def recall(w: Words, drawn: int, monster: int, live: int, head: int) -> int:
    w[STEPS] += 1
    at = memo_entry(w, drawn, monster, live, head)
    difference = w[at + 3] & ~1 ^ w[KEY + 3]
    for word in (0, 1, 2, 4):
        difference |= w[at + word] ^ w[KEY + word]
    return UNSEEN if difference else w[at + 3] & 1


@kernel
def has_plan(w: Words, drawn: int, monster: int, live: int, head: int) -> bool:
    """Whether any plan is left. More live cards or wider PARTS never turn a plan away."""
    w[STEPS] += 1
    if w[LIMIT] - drawn > 2 and not in_time(w, drawn, monster, live, head):
        return False
    w[PLAN_FUEL] = PLANS_PER_STATE
    start_plans(w, drawn, 1 << monster, live, w[SIZE] - head)
    while next_plan(w):
        if within_reach(w, drawn, head, 0):
            return True
    return w[PLAN_FUEL] < 0


@kernel
def may_win(w: Words, drawn: int, monster: int, live: int, head: int) -> bool:
    """Whether the loose game can be won from this state within LIMIT draws."""
    known = recall(w, drawn, monster, live, head)
    if known != UNSEEN:
        return known == WINS
    wins = spent(w) or has_winning_step(w, drawn, monster, live, head)
    if not (wins and spent(w)):
        at = memo_entry(w, drawn, monster, live, head)
        for word in range(MEMO_WORDS):
            w[at + word] = w[KEY + word]
        w[at + 3] |= WINS if wins else LOSES
    return wins


@kernel
def has_winning_step(w: Words, drawn: int, monster: int, live: int, head: int) -> bool:
    food = edible(monster) & live
    end = head
    while end < min(w[SIZE], head + count(food)) and w[PARTS + drawn * SLOTS + end] & food:
        end += 1
    if end == w[SIZE]:
        return True
    if drawn == w[LIMIT] or not has_plan(w, drawn, monster, live, head):
        return False
    heirs = matching(monster) & live
    while heirs:
        heir = lowest(heirs)
        heirs &= heirs - 1
        rest = live ^ 1 << heir
        most = count(food & rest) if w[PARTS + drawn * SLOTS + head] & food & rest else 0
        for bites in range(min(end - head, most) + 1):
            if eat_and_replace(w, drawn, heir, rest, head + bites, food & rest, bites):
                return True
    return shed(w, drawn, monster, live, head, 0, 0, live, 1)


@kernel
def eat_and_replace(w: Words, drawn: int, heir: int, kept: int, head: int, food: int, bites: int) -> bool:
    """Try each way of eating `bites` cards of `food`, which leaves `head` first, before `heir` takes over."""
    first = PARTS + drawn * SLOTS + head
    before = w[first]
    w[first] &= ~food  # or the old monster would have eaten it too
    discards = count(kept) + 1 - bites - 2 * (w[SIZE] - head)
    wins = stays_open(w, drawn, heir, kept, head) and shed(w, drawn, heir, kept, head, food, bites, kept, discards)
    w[first] = before
    return wins


@kernel
def stays_open(w: Words, drawn: int, monster: int, kept: int, head: int) -> bool:
    """Whether a plan is left after the next draw, if no more than `kept` is kept."""
    for slot in range(head, w[SIZE]):
        w[PARTS + (drawn + 1) * SLOTS + slot] = w[PARTS + drawn * SLOTS + slot] & kept
    return has_plan(w, drawn + 1, monster, kept | w[STOCK + drawn], head)


@kernel
def shed(
    w: Words, drawn: int, monster: int, kept: int, head: int, food: int, bites: int, spare: int, discards: int
) -> bool:
    """Try each way of taking `bites` cards of `food` and then `discards` cards of `spare` out of `kept`."""
    if not bites and not discards:
        return spread(w, drawn, monster, kept, head, head)
    choices = food if bites else spare
    due = bites if bites else discards
    if bites + discards > 1:
        # A card that can't be missed now can't be missed when more are gone.
        untested = choices
        while untested:
            card = untested & -untested
            untested ^= card
            if not stays_open(w, drawn, monster, kept ^ card, head):
                choices ^= card
                spare &= ~card
    while count(choices) >= due:
        card = choices & -choices
        choices ^= card
        spare &= ~card  # each set is tried once: the lowest food in it counts as the eaten
        if spent(w):
            return True
        if bites:
            if shed(w, drawn, monster, kept ^ card, head, choices, bites - 1, spare, discards):
                return True
        elif shed(w, drawn, monster, kept ^ card, head, 0, 0, choices, discards - 1):
            return True
    return False


@kernel
def spread(w: Words, drawn: int, monster: int, kept: int, head: int, slot: int) -> bool:
    """Try each way of leaving the slots from `slot` on in the pieces that `kept` has fallen into; then draw."""
    now = PARTS + drawn * SLOTS
    then = now + SLOTS
    if slot == w[SIZE]:
        return draw_and_go_on(w, drawn, monster, kept, head)
    places = w[now + slot] & kept
    while places:
        w[STEPS] += 1
        piece = connected(places & -places, kept)
        places &= ~piece
        room = count(piece)
        for earlier in range(head, slot):
            room -= w[then + earlier] & piece != 0
        if room > 0:
            w[then + slot] = piece & w[now + slot]
            if spread(w, drawn, monster, kept, head, slot + 1):
                return True
    return False


@kernel
def draw_and_go_on(w: Words, drawn: int, monster: int, kept: int, head: int) -> bool:
    then = PARTS + (drawn + 1) * SLOTS
    pieces = PIECES + drawn * SLOTS
    live = kept | w[STOCK + drawn]
    joined = connected(w[STOCK + drawn], live)
    for slot in range(head, w[SIZE]):
        w[pieces + slot] = w[then + slot]
        if slot == head:
            w[then + slot] = front(w[then + slot], live, monster)
        elif w[then + slot] & joined:
            w[then + slot] = joined
    wins = may_win(w, drawn + 1, monster, live, head)
    for slot in range(head, w[SIZE]):
        w[then + slot] = w[pieces + slot]
    return wins


@kernel
def loosen(w: Words, drawn: int, monster: int, live: int, head: int) -> None:
    """Set PARTS from the real ROW."""
    w[PARTS + drawn * SLOTS + head] = front(1 << w[ROW + head], live, monster)
    part = 0
    for slot in range(head + 1, w[SIZE]):
        if not part >> w[ROW + slot] & 1:
            part = connected(1 << w[ROW + slot], live)
        w[PARTS + drawn * SLOTS + slot] = part
