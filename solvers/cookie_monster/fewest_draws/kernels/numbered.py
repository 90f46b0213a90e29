"""The inner loop of a census: it deals, solves and checks numbered deals without leaving native code."""

from ....native.kernel import kernel, lanes, peek
from ....native.structs import Bytes, Halves
from .hub import win_by_hub
from .layout import DRAWS, UNKNOWN, UNWINNABLE, DrawsSearch
from .par import find_par
from .referee import draws_to_win

HALF = 0xFFFFFFFF


@kernel
def prepare_to_deal(w: DrawsSearch) -> None:
    """After any number of steps, the generator's state is `factor * seed + term`. So no step waits for another."""
    factor, term = 1, 0
    for index in range(DRAWS):
        factor = w.factor[index] = factor * 214013 & HALF
        term = w.term[index] = term * 214013 + 2531011 & HALF
        w.left[index] = max(52 - index, 1)
        w.inverse[index] = (1 << 32) // w.left[index] + 1 & HALF


@kernel
def deal_cards(w: DrawsSearch, number: int) -> None:
    """Writes deal `number` to `cards`, in the order that `models.numbered_deal` gives."""
    bits = 0xFFFF if number >> 32 else 0x7FFF
    offset = 1 if number >> 32 else (number >> 31) * 0x8000
    seed = number & HALF
    for lane in lanes(DRAWS):
        # The seed's top bit is added apart, so that no product overflows. Each factor is odd.
        state = w.factor[lane] * (seed & HALF >> 1) + (seed & 1 << 31) + w.term[lane] & HALF
        random = (state >> 16 & bits) + offset
        # Lemire's remainder without a division. It is exact, since `random` has 17 bits and `left` has 6.
        w.place[lane] = (random * w.inverse[lane] & HALF) * w.left[lane] >> 32
        w.deck[lane] = lane
    for index in range(52):
        place = w.place[index]
        w.cards[index], w.deck[place] = w.deck[place], w.deck[51 - index]
    if w.ace_high:
        for index in range(52):
            w.cards[index] += 48 if w.cards[index] < 4 else -4


@kernel
def solve_range(w: DrawsSearch, first: int, deals: int, scores: Halves) -> int:
    """Solves `deals` deals from number `first` on. Each one's score is `best_draws << 8 | bound`.

    Returns how many were done: fewer if stopped, or if the referee refuses the next one's line.
    """
    prepare_to_deal(w)
    for done in range(deals):
        deal_cards(w, first + done)
        find_par(w)
        if peek(w.stop) or (w.best_length and not w.bound <= draws_to_win(w) == w.best_draws):
            return done
        scores[done] = w.best_draws << 8 | w.bound
    return deals


@kernel
def decide_range(w: DrawsSearch, first: int, deals: int, verdicts: Bytes) -> int:
    """As `solve_range`, but any win will do. `verdicts` starts as all `WINNABLE`, and the other deals are marked."""
    prepare_to_deal(w)
    for done in range(deals):
        deal_cards(w, first + done)
        if not win_by_hub(w):
            find_par(w)
        if peek(w.stop) or (w.best_length and draws_to_win(w) != w.best_draws):
            return done
        if not w.best_length:
            verdicts[done] = UNWINNABLE if w.bound >= w.stock_size else UNKNOWN
    return deals
