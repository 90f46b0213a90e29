"""The inner loop of a census: it deals, solves and checks numbered deals without leaving native code."""

from ....native.kernel import kernel, peek
from ....native.structs import Halves
from .layout import DrawsSearch
from .par import find_par
from .referee import draws_to_win


@kernel
def deal_cards(w: DrawsSearch, number: int) -> None:
    """Writes deal `number` to `cards`, in the order that `models.numbered_deal` gives."""
    for card in range(52):
        w.deck[card] = card
    high_bit = 0x8000 if number >> 31 == 1 else 0
    bits = 0x7FFF if number >> 31 == 0 else 0xFFFF
    offset = number >> 32
    state = number & 0xFFFFFFFF
    for left in range(52, 0, -1):
        state = state * 214013 + 2531011 & 0xFFFFFFFF
        random = (state >> 16 & bits | high_bit) + (offset & 1)
        # The remainder without a division: exact, since the rounding adds less than 2**16 / 2**32 to the quotient.
        place = random - (random * w.inverse[left] >> 32) * left
        w.cards[52 - left] = w.deck[place]
        w.deck[place] = w.deck[left - 1]
    if w.ace_high:
        for index in range(52):
            w.cards[index] += 48 if w.cards[index] < 4 else -4


@kernel
def solve_range(w: DrawsSearch, first: int, deals: int, scores: Halves) -> int:
    """Solves `deals` deals from number `first` on. Each one's score is `best_draws << 8 | bound`.

    Returns how many were done: fewer if stopped, or if the referee refuses the next one's line.
    """
    for divisor in range(1, 53):
        w.inverse[divisor] = (1 << 32) // divisor + 1
    for done in range(deals):
        deal_cards(w, first + done)
        find_par(w)
        if peek(w.stop) or (w.best_length and not w.bound <= draws_to_win(w) == w.best_draws):
            return done
        scores[done] = w.best_draws << 8 | w.bound
    return deals
