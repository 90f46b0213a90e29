"""Numbered deals, dealt and settled without leaving native code."""

from ....native.kernel import Words, kernel, peek, pointer, set_half
from .layout import ACE_HIGH, BEST_DRAWS, BEST_LENGTH, BOUND, CARDS, DECK, INVERSE, STOP
from .par import settle
from .referee import draws_to_win


@kernel
def deal_cards(w: Words, number: int) -> None:
    """Write deal `number` to CARDS, in the order that `models.numbered_deal` gives."""
    for card in range(52):
        w[DECK + card] = card
    high_bit = 0x8000 if number >> 31 == 1 else 0
    bits = 0x7FFF if number >> 31 == 0 else 0xFFFF
    offset = number >> 32
    state = number & 0xFFFFFFFF
    for left in range(52, 0, -1):
        state = state * 214013 + 2531011 & 0xFFFFFFFF
        random = (state >> 16 & bits | high_bit) + (offset & 1)
        # The remainder without a division: exact, since the rounding adds less than 2**16 / 2**32 to the quotient.
        place = random - (random * w[INVERSE + left] >> 32) * left
        w[CARDS + 52 - left] = w[DECK + place]
        w[DECK + place] = w[DECK + left - 1]
    if w[ACE_HIGH]:
        for index in range(52):
            w[CARDS + index] += 48 if w[CARDS + index] < 4 else -4


@kernel
def tally(w: Words, first: int, deals: int, scores: int) -> int:
    """Settle `deals` deals from number `first` on. Each one's BEST_DRAWS << 8 | BOUND goes to 32 bits at `scores`.

    Returns how many were done: fewer if stopped, or if the referee refuses the next one's line.
    """
    for divisor in range(1, 53):
        w[INVERSE + divisor] = (1 << 32) // divisor + 1
    for done in range(deals):
        deal_cards(w, first + done)
        settle(w)
        if peek(w, STOP) or (w[BEST_LENGTH] and not w[BOUND] <= draws_to_win(w) == w[BEST_DRAWS]):
            return done
        set_half(pointer(scores), done, w[BEST_DRAWS] << 8 | w[BOUND])
    return deals
