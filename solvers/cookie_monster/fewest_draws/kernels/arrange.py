"""Greedy swaps that give each slot one of the cards in its `want`. This is a heuristic: failing proves nothing."""

from ....native.kernel import count, kernel, lowest
from ...kernels.masks import edible, matching, neighbours, prefer, same_rank
from .layout import DrawsSearch
from .play import pick, swap


@kernel
def allowed(w: DrawsSearch, slot: int) -> int:
    """The cards that can go in a slot without a bite."""
    return ~edible(w.monster) if slot == w.head else -1


@kernel
def claimed(w: DrawsSearch) -> int:
    """The cards that share a rank with a cookie still to be moved. They are best left for that cookie."""
    return same_rank(w.cookies & ~w.placed | 1 << w.row[w.head])


@kernel
def lift(w: DrawsSearch, cookie: int, pinned: int, avoid: int) -> bool:
    """Gets `cookie` into the hand, moving other cookies out of the way, but none that is `pinned`."""
    slot = w.slot_of[cookie]
    exits = matching(cookie) & allowed(w, slot) & ~(1 << cookie)
    if exits & w.hand:
        want = w.want[slot]
        mine = pick(w, prefer(prefer(prefer(exits & w.hand, want), ~avoid), neighbours(want & ~w.placed)))
    else:
        blockers = exits & w.cookies & ~pinned
        if not blockers:
            return False
        mine = pick(w, prefer(prefer(blockers, neighbours(w.hand)), ~w.placed))
        if not lift(w, mine, pinned | 1 << cookie, avoid):
            return False
    swap(w, mine, slot)
    return True


@kernel
def find_path(w: DrawsSearch, cookie: int, goal: int, through: int) -> int:
    """Breadth-first search for a chain of matches from `cookie` to `goal`. Fills `path`; returns its length, or 0."""
    seen = 1 << cookie
    layer = matching(cookie) & through & ~seen
    length = 1
    while not layer & goal:
        if not layer:
            return 0
        w.path[length] = layer
        seen |= layer
        layer = neighbours(layer) & through & ~seen
        length += 1
    w.path[length] = layer
    unclaimed = ~claimed(w)
    for step in range(length, 0, -1):
        card = pick(w, prefer(prefer(w.path[step] & goal, w.hand), unclaimed))
        w.path[step] = card
        goal = matching(card)
    return length


@kernel
def walk(w: DrawsSearch, slot: int) -> None:
    """Swaps a slot along a chain of matches to a card that it wants, sparing placed cookies if there is a way."""
    want = w.want[slot]
    goal = prefer(want, ~w.placed)
    cookie = w.row[slot]
    through = (w.hand | w.cookies) & allowed(w, slot)
    length = find_path(w, cookie, goal, through & ~w.placed)
    if not length:
        length = find_path(w, cookie, goal, through)
    ahead = 0
    for step in range(1, length + 1):
        ahead |= 1 << w.path[step]
    for step in range(1, length + 1):
        card = w.path[step]
        if w.cookies >> card & 1 and not lift(w, card, 1 << w.row[slot], ahead):
            lift(w, w.row[slot], 0, ahead)  # the slot itself is in the way, so it steps aside
            return
        swap(w, card, slot)
        if want >> card & 1:
            return


@kernel
def arrange(w: DrawsSearch) -> None:
    """Tries to give every slot a card of its `want`. Single swaps come first, since they keep the line short."""
    placed = wanted = 0
    for slot in range(w.head, w.size):
        placed |= w.want[slot] & 1 << w.row[slot]
        wanted |= w.want[slot]
    w.placed = placed
    for _ in range(count(w.cookies & ~placed) + 4):
        waiting = w.cookies & ~w.placed
        while waiting:
            cookie = lowest(waiting)
            waiting &= waiting - 1
            slot = w.slot_of[cookie]
            direct = w.hand & w.want[slot] & matching(cookie)
            if direct:
                swap(w, pick(w, prefer(direct, ~claimed(w))), slot)
                if wanted >> cookie & 1:
                    waiting |= matching(cookie) & w.cookies & ~w.placed
        waiting = w.cookies & ~w.placed
        if not waiting:
            return
        walk(w, w.slot_of[pick(w, prefer(waiting, wanted))])
