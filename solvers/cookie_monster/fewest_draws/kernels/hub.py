"""Builds some win with no search, by way of a *hub*: the four cards of one rank, held in the hand.

With the sevens in hand, three swaps put any hand card in any slot, and the sevens all come back. To put KS where 3H
is, swap in 7H, then 7S, then KS. So the row is filled from the front with food for one monster, and from the back with
food for a second, and the stock is drawn for more food until the two meet. This is a heuristic: failing proves nothing.
"""

from ....native.kernel import count, inline_kernel, kernel, lowest
from ...kernels.board import bite_end, cookies_in
from ...kernels.masks import ACES, CLUBS, edible, matching, prefer
from .layout import DISCARD, FIRST_MONSTER, REDRAW, REPLACE, VERB_SHIFT, DrawsSearch
from .play import swap_move

FEWEST_COOKIES = 7  # the hand must hold the hub, the second monster and some cards to work with


@inline_kernel
def note(w: DrawsSearch, move: int) -> None:
    w.best_line[w.best_length] = move
    w.best_length += 1


@inline_kernel
def play_and_draw(w: DrawsSearch, verb: int, cards: int) -> None:
    note(w, verb << VERB_SHIFT | cards)
    hand, top = w.hand ^ cards, 2 * w.size + w.drawn
    for index in range(top, top + count(cards)):
        hand |= 1 << w.cards[index]
    w.hand = hand
    w.drawn += count(cards)


@inline_kernel
def pay(w: DrawsSearch, owed: int, keep: int, food: int) -> None:
    """Discards for a bite, sparing `food` if it can. The hand has enough cards beside those to `keep`."""
    hand = w.hand
    for _ in range(owed):
        spare = prefer(hand & ~keep, ~food)
        hand ^= spare & -spare
    note(w, DISCARD << VERB_SHIFT | w.hand ^ hand)
    w.hand = hand


@inline_kernel
def redraw_junk(w: DrawsSearch, tools: int, food: int) -> bool:
    """Redraws all that is neither tool nor food, or else one card. False if the second monster needs the last draw."""
    spare = prefer(w.hand & ~tools, ~food)
    draws_left = w.stock_size - 2 - w.drawn
    if spare & food or count(spare) > draws_left:
        spare &= -spare
    if draws_left < 1:
        return False
    play_and_draw(w, REDRAW, spare)
    return True


@inline_kernel
def choose_tools(w: DrawsSearch, seen: int) -> int:
    """The hub and the second monster that take the fewest draws after the cards `seen`, or 0 if there are none.

    The second monster has the first one's rank, so it can replace it. The hub is higher, so it is food in the end.
    """
    rank = w.monster & ~3
    kin = ACES << rank ^ 1 << w.monster
    for index in range(2 * w.size + 1, 2 * w.size + w.stock_size - 1):
        pairs = seen & seen >> 1
        hubs = pairs & pairs >> 2 & CLUBS << 4 << rank
        if min(hubs, seen & kin):
            second = prefer(seen & kin, w.hand)
            return (hubs & -hubs) * ACES | second & -second
        seen |= 1 << w.cards[index]
    return 0


@inline_kernel
def gather(w: DrawsSearch, tools: int, food: int) -> bool:
    """Gets the tools into the hand, from the stock and the row."""
    while True:
        waiting = tools & w.cookies
        while waiting:
            tool = lowest(waiting)
            waiting &= waiting - 1
            slot = w.slot_of[tool]
            exits = w.hand & matching(tool) & ~tools & ~(edible(w.monster) * (slot == w.head))
            if exits:
                mine = lowest(prefer(exits, ~food))
                note(w, swap_move(mine, tool))
                w.row[slot] = mine
                w.hand ^= 1 << mine | 1 << tool
                w.cookies ^= 1 << mine | 1 << tool
        if not tools & ~w.hand:
            return True
        if not redraw_junk(w, tools, food):
            return False


@inline_kernel
def fill(w: DrawsSearch, slot: int, end: int, step: int, food: int, hub: int) -> int:
    """Fills slots with `food`, from `slot` toward `end`, for as long as there is any. Returns the next slot.

    `hub` is the hub's card of the food's suit. All three swaps are written and only those needed are counted, since
    branches here cost more.
    """
    hand, length = w.hand, w.best_length
    while slot != end and (hand | 1 << w.row[slot]) & food:
        cookie = w.row[slot]
        hand |= 1 << cookie
        card = lowest(prefer(hand & food, ACES << (cookie & ~3)))
        hand ^= 1 << card
        far = matching(cookie) >> card & 1 ^ 1
        way_in = hub & ~3 | cookie & 3
        w.best_line[length] = swap_move(way_in, cookie)
        w.best_line[length + 1] = swap_move(hub, way_in)
        length += 2 * far
        w.best_line[length] = swap_move(card, hub if far else cookie)
        length += card != cookie
        slot += step
    w.hand, w.best_length = hand, length
    return slot


@inline_kernel
def fill_row(w: DrawsSearch, tools: int, hub: int, early: int, late: int) -> int:
    """Fills the slots behind the first with `early` food and then `late` food. Returns the first late slot, or 0."""
    front, back = w.head + 1, w.size - 1
    while True:
        front = fill(w, front, back + 1, 1, early, hub | w.monster & 3)
        back = fill(w, back, front - 1, -1, late, hub | lowest(tools) & 3)
        if front > back:
            return front
        if not redraw_junk(w, tools, early | late):
            return 0


@inline_kernel
def open_play(w: DrawsSearch) -> None:
    """Lays out the deal, and makes the lowest hand card the monster. The caller sees to the discard."""
    size = w.size
    hand = cookies = 0
    for slot in range(size):
        cookie = w.cards[slot]
        w.row[slot] = cookie
        w.slot_of[cookie] = slot
        cookies |= 1 << cookie
        hand |= 1 << w.cards[size + slot]
    w.hand = hand
    w.best_length = w.drawn = 0
    w.monster = lowest(hand)
    play_and_draw(w, FIRST_MONSTER, hand & -hand)
    w.head = bite_end(w, w.monster, 0)
    w.cookies = cookies ^ cookies_in(w, 0, w.head)


@kernel
def win_by_hub(w: DrawsSearch) -> bool:
    """Whether it wrote a win of the deal in `cards` to `best_line` and `best_draws`."""
    open_play(w)
    tools = choose_tools(w, w.hand | w.cookies)
    if not tools or w.size - w.head < FEWEST_COOKIES:
        return False
    second = lowest(tools)
    hub = lowest(tools & tools - 1)
    early, late = edible(w.monster) & ~tools, edible(second) & ~tools
    if w.head:
        pay(w, w.head, tools, early | late)
    if not gather(w, tools, early | late):
        return False
    boundary = fill_row(w, tools, hub, early, late)
    if not boundary:
        return False
    # The first slot comes last, since that starts the bite. The hub's own card will do for it.
    cookie = w.row[w.head]
    way_in, way_out = hub | cookie & 3, hub | w.monster & 3
    note(w, swap_move(way_in, cookie))
    if way_in != way_out:
        note(w, swap_move(way_out, way_in))
    w.hand ^= 1 << cookie | 1 << way_out
    if boundary < w.size:
        pay(w, boundary - w.head, 1 << second, 0)
        play_and_draw(w, REPLACE, 1 << second)
    w.best_draws = w.drawn
    return True
