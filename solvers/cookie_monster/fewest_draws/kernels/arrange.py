"""Swaps that give each slot a card that it wants. This is a heuristic: failing proves nothing."""

from ....native.kernel import Words, count, kernel, lowest
from .layout import COOKIES, HAND, HEAD, MONSTER, PATH, PLACED, ROW, SIZE, SLOT_OF, WANT
from .masks import edible, matching, neighbours, pick, prefer, same_rank
from .play import swap


@kernel
def allowed(w: Words, slot: int) -> int:
    """The cards that can go in a slot without a bite."""
    return ~edible(w[MONSTER]) if slot == w[HEAD] else -1


@kernel
def claimed(w: Words) -> int:
    """The cards that a cookie still to be moved could take by rank. They are best left for it."""
    return same_rank(w[COOKIES] & ~w[PLACED] | 1 << w[ROW + w[HEAD]])


@kernel
def lift(w: Words, cookie: int, pinned: int, avoid: int) -> bool:
    """Get `cookie` into the hand, moving other cookies out of the way, but none that is `pinned`."""
    slot = w[SLOT_OF + cookie]
    exits = matching(cookie) & allowed(w, slot) & ~(1 << cookie)
    if exits & w[HAND]:
        want = w[WANT + slot]
        mine = pick(w, prefer(prefer(prefer(exits & w[HAND], want), ~avoid), neighbours(want & ~w[PLACED])))
    else:
        blockers = exits & w[COOKIES] & ~pinned
        if not blockers:
            return False
        mine = pick(w, prefer(prefer(blockers, neighbours(w[HAND])), ~w[PLACED]))
        if not lift(w, mine, pinned | 1 << cookie, avoid):
            return False
    swap(w, mine, slot)
    return True


@kernel
def find_path(w: Words, cookie: int, goal: int, through: int) -> int:
    """Write to PATH a shortest chain of matches from `cookie` to a card of `goal`. Its length, or 0 for none."""
    seen = 1 << cookie
    layer = matching(cookie) & through & ~seen
    length = 1
    while not layer & goal:
        if not layer:
            return 0
        w[PATH + length] = layer
        seen |= layer
        layer = neighbours(layer) & through & ~seen
        length += 1
    w[PATH + length] = layer
    unclaimed = ~claimed(w)
    for step in range(length, 0, -1):
        card = pick(w, prefer(prefer(w[PATH + step] & goal, w[HAND]), unclaimed))
        w[PATH + step] = card
        goal = matching(card)
    return length


@kernel
def walk(w: Words, slot: int) -> None:
    """Swap a slot along a chain of matches to a card that it wants, sparing placed cookies if there is a way."""
    want = w[WANT + slot]
    goal = prefer(want, ~w[PLACED])
    cookie = w[ROW + slot]
    through = (w[HAND] | w[COOKIES]) & allowed(w, slot)
    length = find_path(w, cookie, goal, through & ~w[PLACED])
    if not length:
        length = find_path(w, cookie, goal, through)
    ahead = 0
    for step in range(1, length + 1):
        ahead |= 1 << w[PATH + step]
    for step in range(1, length + 1):
        card = w[PATH + step]
        if w[COOKIES] >> card & 1 and not lift(w, card, 1 << w[ROW + slot], ahead):
            lift(w, w[ROW + slot], 0, ahead)  # the slot itself is in the way, so it steps aside
            return
        swap(w, card, slot)
        if want >> card & 1:
            return


@kernel
def arrange(w: Words) -> None:
    """Try to give every slot a card of its WANT. Single swaps come first, since they keep the line short."""
    placed = wanted = 0
    for slot in range(w[HEAD], w[SIZE]):
        placed |= w[WANT + slot] & 1 << w[ROW + slot]
        wanted |= w[WANT + slot]
    w[PLACED] = placed
    for _ in range(count(w[COOKIES] & ~placed) + 4):
        waiting = w[COOKIES] & ~w[PLACED]
        while waiting:
            cookie = lowest(waiting)
            waiting &= waiting - 1
            slot = w[SLOT_OF + cookie]
            direct = w[HAND] & w[WANT + slot] & matching(cookie)
            if direct:
                swap(w, pick(w, prefer(direct, ~claimed(w))), slot)
                if wanted >> cookie & 1:
                    waiting |= matching(cookie) & w[COOKIES] & ~w[PLACED]
        waiting = w[COOKIES] & ~w[PLACED]
        if not waiting:
            return
        walk(w, w[SLOT_OF + pick(w, prefer(waiting, wanted))])
