"""Numbered deals, dealt and settled without leaving native code."""

from ...native.words import Words, kernel, peek
from .layout import (
    BEST_DRAWS,
    BOUND,
    CARDS,
    DEALS_AT_PAR,
    DECK,
    STOCK_SIZE,
    STOP,
    UNKNOWN_DEALS,
    UNPROVEN_DEALS,
    UNWINNABLE_DEALS,
)
from .par import settle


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
        place = ((state >> 16 & bits | high_bit) + (offset & 1)) % (left & 63)
        w[CARDS + 52 - left] = w[DECK + place]
        w[DECK + place] = w[DECK + left - 1]


@kernel
def tally(w: Words, first: int, deals: int) -> int:
    """Settle `deals` deals from number `first` on, and add them to the counts. Returns how many, fewer if stopped."""
    for done in range(deals):
        deal_cards(w, first + done)
        settle(w)
        if peek(w, STOP):
            return done
        if w[BEST_DRAWS] == w[STOCK_SIZE]:
            w[UNWINNABLE_DEALS if w[BOUND] == w[STOCK_SIZE] else UNKNOWN_DEALS] += 1
        elif w[BOUND] == w[BEST_DRAWS]:
            w[DEALS_AT_PAR + w[BOUND]] += 1
        else:
            w[UNPROVEN_DEALS] += 1
    return deals
