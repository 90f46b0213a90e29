"""The native checker of lines. It is the rules again, and calls nothing that the searches call."""

from ....native.kernel import Words, count, kernel, lowest
from .layout import (
    BEST_LENGTH,
    BEST_LINE,
    CARDS,
    DISCARD,
    FIRST_MONSTER,
    JUDGED_ROW,
    JUDGED_SLOT,
    REDRAW,
    REPLACE,
    SIZE,
    STOCK_SIZE,
    SWAP,
    VERB_SHIFT,
)

NO_WIN = -1


@kernel
def is_match(one: int, other: int) -> bool:
    return ((one ^ other) & 3) * ((one ^ other) >> 2) == 0


@kernel
def draws_to_win(w: Words) -> int:
    """The draws in which BEST_LINE wins the deal in CARDS. NO_WIN if a move is illegal, or the last one doesn't win."""
    size = w[SIZE]
    hand = row = 0
    for slot in range(size):
        w[JUDGED_ROW + slot] = w[CARDS + slot]
        w[JUDGED_SLOT + w[CARDS + slot]] = slot
        row |= 1 << w[CARDS + slot]
        hand |= 1 << w[CARDS + size + slot]
    monster = drawn = eaten = owed = 0
    for index in range(w[BEST_LENGTH]):
        verb = w[BEST_LINE + index] >> VERB_SHIFT
        cards = w[BEST_LINE + index] & (1 << VERB_SHIFT) - 1
        if (eaten == size) | ((verb == DISCARD) != (owed > 0)) | ((verb == FIRST_MONSTER) != (drawn == 0)):
            return NO_WIN
        if verb == SWAP:
            mine, cookie = cards >> 8 & 63, cards & 63
            if not (hand >> mine & row >> cookie & 1 and is_match(mine, cookie)):
                return NO_WIN
            hand ^= 1 << mine | 1 << cookie
            row ^= 1 << mine | 1 << cookie
            w[JUDGED_SLOT + mine] = w[JUDGED_SLOT + cookie]
            w[JUDGED_ROW + w[JUDGED_SLOT + mine]] = mine
        elif not cards or cards & ~hand:
            return NO_WIN
        elif verb == DISCARD:
            if count(cards) != owed:
                return NO_WIN
            hand ^= cards
            owed = 0
        else:
            if verb != REDRAW:
                if count(cards) != 1 or not (drawn == 0 or (verb == REPLACE and is_match(lowest(cards), monster))):
                    return NO_WIN
                monster = lowest(cards)
            if drawn + count(cards) >= w[STOCK_SIZE]:
                return NO_WIN
            hand ^= cards
            for _ in range(count(cards)):
                hand |= 1 << w[CARDS + 2 * size + drawn]
                drawn += 1
        while eaten < size and (w[JUDGED_ROW + eaten] & 3 == monster & 3) & (w[JUDGED_ROW + eaten] > monster):
            row ^= 1 << w[JUDGED_ROW + eaten]
            eaten += 1
            owed += 1
    return drawn if eaten == size else NO_WIN
