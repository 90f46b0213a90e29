"""The loose game: a relaxation that skips the swaps. A position that loses it also loses the real game.

Say the live cards (row and hand) are 2C 5C 5H 9D. Swaps might take a slot from 2C to 5C and on to 5H, but never to 9D.
So the loose game only notes the slot's *part*: the connected component {2C, 5C, 5H} of the graph of matching cards. The
slot may take any card of its part for free, and all the positions that swaps connect become one state. The first slot
is kept to its `front`.

Discards are paid in full, and can break a part into pieces. No bite is forced: a monster eats once, just before it is
replaced. That loses no real win, because a cookie that was really eaten earlier can wait until then, and so can its
discard.

A state is the draws made, the monster, the live cards, the first slot and the parts. The search is depth first. Every
function answers True when the budget runs out, so False is always a proof.
"""

from ....native.kernel import copy_words, count, kernel, lowest, offset, scramble
from ....native.structs import Words
from ...kernels.masks import connected, edible, front, matching
from ...kernels.search import spent
from .layout import MEMO_WORDS, DrawsSearch
from .plans import in_time, next_plan, start_plans, within_reach

PLANS_PER_STATE = 40  # beyond this, searching the state costs less than listing its plans
EPOCHS = 1 << 24
LOSES, WINS, UNSEEN = range(3)


@kernel
def forget(w: DrawsSearch) -> None:
    """Empties the memo by starting a new epoch, so that a deal's answer never depends on the deals before it."""
    w.epoch = w.epoch % (EPOCHS - 1) + 1
    if w.epoch == EPOCHS - 1:
        for index in range(w.memo_entries * MEMO_WORDS):
            w.memo[index] = 0


@kernel
def memo_entry(w: DrawsSearch, drawn: int, monster: int, live: int, head: int) -> Words:
    """Writes the whole state to `key`, with one bit left for the answer. Returns the one entry that may hold it.

    The memo is a direct-mapped cache: a new state overwrites whatever is in its entry.
    """
    w.key[0] = live << 6 | monster
    w.key[1] = w.key[2] = 0
    for slot in range(head, min(w.size, 20)):
        w.key[1 + slot // 10] = w.key[1 + slot // 10] << 6 | lowest(w.parts[drawn][slot]) + 1
    last = 0
    for slot in range(max(head, 20), w.size):
        last = last << 6 | lowest(w.parts[drawn][slot]) + 1
    w.key[0] |= (drawn & 31) << 58
    w.key[3] = (((w.epoch << 30 | last) << 6 | w.limit) << 1 | drawn >> 5) << 1
    w.key[4] = w.parts[drawn][head]
    mixed = scramble(scramble(w.key[0]) ^ w.key[1]) ^ scramble(scramble(w.key[4]) ^ w.key[2] ^ last ^ w.limit)
    return offset(w.memo, (mixed & w.memo_entries - 1) * MEMO_WORDS)


@kernel
def recall(w: DrawsSearch, drawn: int, monster: int, live: int, head: int) -> int:
    w.steps += 1
    entry = memo_entry(w, drawn, monster, live, head)
    difference = entry[3] & ~1 ^ w.key[3]
    for word in (0, 1, 2, 4):
        difference |= entry[word] ^ w.key[word]
    return UNSEEN if difference else entry[3] & 1


@kernel
def has_plan(w: DrawsSearch, drawn: int, monster: int, live: int, head: int) -> bool:
    """Whether any plan is left. The test is monotone: more live cards or wider parts never rule a plan out."""
    w.steps += 1
    if w.limit - drawn > 2 and not in_time(w, drawn, monster, live, head):
        return False
    w.plan_fuel = PLANS_PER_STATE
    start_plans(w, drawn, 1 << monster, live, w.size - head)
    while next_plan(w):
        if within_reach(w, drawn, head, 0):
            return True
    return w.plan_fuel < 0


@kernel
def may_win(w: DrawsSearch, drawn: int, monster: int, live: int, head: int) -> bool:
    """Whether the loose game can be won from this state within `limit` draws."""
    known = recall(w, drawn, monster, live, head)
    if known != UNSEEN:
        return known == WINS
    wins = spent(w) or has_winning_step(w, drawn, monster, live, head)
    if not (wins and spent(w)):
        entry = memo_entry(w, drawn, monster, live, head)
        copy_words(w.key, entry, MEMO_WORDS)
        entry[3] |= WINS if wins else LOSES
    return wins


@kernel
def has_winning_step(w: DrawsSearch, drawn: int, monster: int, live: int, head: int) -> bool:
    food = edible(monster) & live
    end = head
    while end < min(w.size, head + count(food)) and w.parts[drawn][end] & food:
        end += 1
    if end == w.size:
        return True
    if drawn == w.limit or not has_plan(w, drawn, monster, live, head):
        return False
    successors = matching(monster) & live
    while successors:
        successor = lowest(successors)
        successors &= successors - 1
        rest = live ^ 1 << successor
        most = count(food & rest) if w.parts[drawn][head] & food & rest else 0
        for bites in range(min(end - head, most) + 1):
            if eat_and_replace(w, drawn, successor, rest, head + bites, food & rest, bites):
                return True
    return remove_cards(w, drawn, monster, live, head, 0, 0, live, 1)


@kernel
def eat_and_replace(w: DrawsSearch, drawn: int, successor: int, kept: int, head: int, food: int, bites: int) -> bool:
    """Tries each way of eating `bites` cards of `food`, which leaves `head` first, before `successor` takes over."""
    before = w.parts[drawn][head]
    w.parts[drawn][head] &= ~food  # or the old monster would have eaten it too
    discards = count(kept) + 1 - bites - 2 * (w.size - head)
    wins = stays_open(w, drawn, successor, kept, head) and remove_cards(
        w, drawn, successor, kept, head, food, bites, kept, discards
    )
    w.parts[drawn][head] = before
    return wins


@kernel
def stays_open(w: DrawsSearch, drawn: int, monster: int, kept: int, head: int) -> bool:
    """Whether a plan is left after the next draw, if no more than `kept` is kept."""
    for slot in range(head, w.size):
        w.parts[drawn + 1][slot] = w.parts[drawn][slot] & kept
    return has_plan(w, drawn + 1, monster, kept | w.stock[drawn], head)


@kernel
def remove_cards(
    w: DrawsSearch, drawn: int, monster: int, kept: int, head: int, food: int, bites: int, spare: int, discards: int
) -> bool:
    """Tries each way of taking `bites` cards of `food` and then `discards` cards of `spare` out of `kept`."""
    if not bites and not discards:
        return assign_pieces(w, drawn, monster, kept, head, head)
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
            if remove_cards(w, drawn, monster, kept ^ card, head, choices, bites - 1, spare, discards):
                return True
        elif remove_cards(w, drawn, monster, kept ^ card, head, 0, 0, choices, discards - 1):
            return True
    return False


@kernel
def assign_pieces(w: DrawsSearch, drawn: int, monster: int, kept: int, head: int, slot: int) -> bool:
    """Tries each way of leaving the slots from `slot` on in the pieces that `kept` has fallen into; then draws."""
    now, then = w.parts[drawn], w.parts[drawn + 1]
    if slot == w.size:
        return draw_and_go_on(w, drawn, monster, kept, head)
    places = now[slot] & kept
    while places:
        w.steps += 1
        piece = connected(places & -places, kept)
        places &= ~piece
        room = count(piece)
        for earlier in range(head, slot):
            room -= then[earlier] & piece != 0
        if room > 0:
            then[slot] = piece & now[slot]
            if assign_pieces(w, drawn, monster, kept, head, slot + 1):
                return True
    return False


@kernel
def draw_and_go_on(w: DrawsSearch, drawn: int, monster: int, kept: int, head: int) -> bool:
    then, pieces = w.parts[drawn + 1], w.pieces[drawn]
    live = kept | w.stock[drawn]
    joined = connected(w.stock[drawn], live)
    for slot in range(head, w.size):
        pieces[slot] = then[slot]
        if slot == head:
            then[slot] = front(then[slot], live, monster)
        elif then[slot] & joined:
            then[slot] = joined
    wins = may_win(w, drawn + 1, monster, live, head)
    for slot in range(head, w.size):
        then[slot] = pieces[slot]
    return wins


@kernel
def relax(w: DrawsSearch, drawn: int, monster: int, live: int, head: int) -> None:
    """Sets `parts` from the real row."""
    w.parts[drawn][head] = front(1 << w.row[head], live, monster)
    part = 0
    for slot in range(head + 1, w.size):
        if not part >> w.row[slot] & 1:
            part = connected(1 << w.row[slot], live)
        w.parts[drawn][slot] = part
