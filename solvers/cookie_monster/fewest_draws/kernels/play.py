"""Makes moves on the present position and writes them to its line. Also the searches' random choices."""

from ....native.kernel import copy_words, kernel, lowest, scramble
from ...kernels.board import exchange
from ...kernels.masks import prefer
from ...kernels.search import MAX_LINE
from .layout import DISCARD, REDRAW, SWAP, VERB_SHIFT, DrawsSearch


@kernel
def roll(w: DrawsSearch) -> int:
    """The next pseudo-random number."""
    w.seed = scramble(w.seed)
    return w.seed


@kernel
def pick(w: DrawsSearch, cards: int) -> int:
    """A random card of a set that is not empty."""
    return lowest(prefer(cards, -1 << (roll(w) >> 57)))


@kernel
def set_up(w: DrawsSearch) -> None:
    """Lays out the dealt position."""
    for slot in range(w.size):
        card = w.cards[slot]
        w.row[slot] = card
        w.slot_of[card] = slot
    w.hand = w.dealt_hand
    w.cookies = w.dealt_row
    w.head = w.drawn = w.length = 0


@kernel
def swap_move(mine: int, cookie: int) -> int:
    return SWAP << VERB_SHIFT | mine << 8 | cookie


@kernel
def record(w: DrawsSearch, move: int) -> None:
    """Adds a move to the line. One that outgrows its field is only counted, and `keep_line` refuses it."""
    w.line[min(w.length, MAX_LINE - 1)] = move
    w.length += 1


@kernel
def swap(w: DrawsSearch, mine: int, slot: int) -> None:
    """Puts the hand card `mine` in `slot`. The caller sees to the bite."""
    cookie = w.row[slot]
    both = exchange(w, mine, slot)
    w.cookies ^= both
    w.placed = w.placed & ~both | 1 << mine & w.want[slot]
    w.slot_of[mine] = slot
    record(w, swap_move(mine, cookie))


@kernel
def draw_for(w: DrawsSearch, verb: int, card: int) -> None:
    """Plays the hand card `card` as a monster or to the discards, and draws."""
    w.hand ^= 1 << card | w.stock[w.drawn]
    w.drawn += 1
    if verb != REDRAW:
        w.monster = card
    record(w, verb << VERB_SHIFT | 1 << card)


@kernel
def keep_line(w: DrawsSearch) -> bool:
    """Takes the winning line as the best if it has fewer draws, or as few and fewer moves. False if it is too long."""
    if w.length > MAX_LINE:
        return False
    moves = 0
    for index in range(w.length):
        moves += w.line[index] >> VERB_SHIFT != DISCARD
    if w.drawn < w.best_draws or (w.drawn == w.best_draws and moves < w.best_moves):
        copy_words(w.line, w.best_line, w.length)
        w.best_draws = w.drawn
        w.best_length = w.length
        w.best_moves = moves
    return True
