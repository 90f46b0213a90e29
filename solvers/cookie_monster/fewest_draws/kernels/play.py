"""Moves on the workspace's position, each written to its line."""

from ....native.kernel import Words, kernel, peek
from .layout import (
    BEST_DRAWS,
    BEST_LENGTH,
    BEST_LINE,
    BEST_MOVES,
    CARDS,
    COOKIES,
    DEADLINE,
    DEALT_HAND,
    DEALT_ROW,
    DISCARD,
    DRAWN,
    HAND,
    HEAD,
    LENGTH,
    LINE,
    MAX_LINE,
    MONSTER,
    PLACED,
    REDRAW,
    ROW,
    SIZE,
    SLOT_OF,
    STEPS,
    STOCK,
    STOP,
    SWAP,
    VERB_SHIFT,
    WANT,
)
from .masks import edible


@kernel
def spent(w: Words) -> bool:
    """Whether the present attempt must end."""
    return w[STEPS] >= w[DEADLINE] or peek(w, STOP) != 0


@kernel
def set_up(w: Words) -> None:
    """Lay out the dealt position."""
    for slot in range(w[SIZE]):
        card = w[CARDS + slot]
        w[ROW + slot] = card
        w[SLOT_OF + card] = slot
    w[HAND] = w[DEALT_HAND]
    w[COOKIES] = w[DEALT_ROW]
    w[HEAD] = w[DRAWN] = w[LENGTH] = 0


@kernel
def swap_move(mine: int, cookie: int) -> int:
    return SWAP << VERB_SHIFT | mine << 8 | cookie


@kernel
def record(w: Words, move: int) -> None:
    """Add a move to the line. One that outgrows its field is only counted, and `keep_line` refuses it."""
    w[LINE + min(w[LENGTH], MAX_LINE - 1)] = move
    w[LENGTH] += 1


@kernel
def swap(w: Words, mine: int, slot: int) -> None:
    """Put the hand card `mine` in `slot`. The caller sees to the bite."""
    cookie = w[ROW + slot]
    both = 1 << mine | 1 << cookie
    w[HAND] ^= both
    w[COOKIES] ^= both
    w[PLACED] = w[PLACED] & ~both | 1 << mine & w[WANT + slot]
    w[ROW + slot] = mine
    w[SLOT_OF + mine] = slot
    record(w, swap_move(mine, cookie))


@kernel
def draw_for(w: Words, verb: int, card: int) -> None:
    """Play the hand card `card` as a monster or to the discards, and draw."""
    w[HAND] ^= 1 << card | w[STOCK + w[DRAWN]]
    w[DRAWN] += 1
    if verb != REDRAW:
        w[MONSTER] = card
    record(w, verb << VERB_SHIFT | 1 << card)


@kernel
def bite_end(w: Words, monster: int, head: int) -> int:
    """The first slot from `head` on whose cookie the monster does not eat."""
    food = edible(monster)
    while head < w[SIZE] and food >> w[ROW + head] & 1:
        head += 1
    return head


@kernel
def cookies_in(w: Words, first: int, end: int) -> int:
    cards = 0
    for slot in range(first, end):
        cards |= 1 << w[ROW + slot]
    return cards


@kernel
def keep_line(w: Words) -> bool:
    """Take the winning line as the best if it has fewer draws, or as few and fewer moves. False if it is too long."""
    if w[LENGTH] > MAX_LINE:
        return False
    moves = 0
    for index in range(w[LENGTH]):
        moves += w[LINE + index] >> VERB_SHIFT != DISCARD
    if w[DRAWN] < w[BEST_DRAWS] or (w[DRAWN] == w[BEST_DRAWS] and moves < w[BEST_MOVES]):
        for index in range(w[LENGTH]):
            w[BEST_LINE + index] = w[LINE + index]
        w[BEST_DRAWS] = w[DRAWN]
        w[BEST_LENGTH] = w[LENGTH]
        w[BEST_MOVES] = moves
    return True
