"""The native checker, which replays every line of a census.

It states the rules a second time on purpose. It calls nothing that the searches call, so a bug there can't hide here.
"""

from ....native.kernel import count, kernel, lowest
from .layout import DISCARD, FIRST_MONSTER, REDRAW, REPLACE, SWAP, VERB_SHIFT, DrawsSearch

NO_WIN = -1


@kernel
def is_match(one: int, other: int) -> bool:
    return ((one ^ other) & 3) * ((one ^ other) >> 2) == 0


@kernel
def is_due(verb: int, owed: int, drawn: int) -> bool:
    """Play opens with the first monster, and a discard comes when it is owed and only then."""
    return ((verb == DISCARD) == (owed > 0)) & ((verb == FIRST_MONSTER) == (drawn == 0))


@kernel
def draws_to_win(w: DrawsSearch) -> int:
    """The draws in which `best_line` wins the deal. `NO_WIN` if a move is illegal, or the last one doesn't win."""
    size = w.size
    hand = row = 0
    for slot in range(size):
        w.judged_row[slot] = w.cards[slot]
        w.judged_slot[w.cards[slot]] = slot
        row |= 1 << w.cards[slot]
        hand |= 1 << w.cards[size + slot]
    monster = drawn = eaten = owed = may_swap = 0
    for index in range(w.best_length):
        verb = w.best_line[index] >> VERB_SHIFT
        cards = w.best_line[index] & (1 << VERB_SHIFT) - 1
        if verb == SWAP:
            mine, cookie = cards >> 8 & 63, cards & 63
            if not may_swap or not hand >> mine & row >> cookie & 1 or not is_match(mine, cookie):
                return NO_WIN
            hand ^= 1 << mine | 1 << cookie
            row ^= 1 << mine | 1 << cookie
            slot = w.judged_slot[mine] = w.judged_slot[cookie]
            w.judged_row[slot] = mine
            if slot != eaten:
                continue  # the first cookie is still one that the monster has refused
        elif eaten == size or not is_due(verb, owed, drawn) or not cards or cards & ~hand:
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
            if drawn + count(cards) >= w.stock_size:
                return NO_WIN
            hand ^= cards
            for _ in range(count(cards)):
                hand |= 1 << w.cards[2 * size + drawn]
                drawn += 1
        while eaten < size and (w.judged_row[eaten] & 3 == monster & 3) & (w.judged_row[eaten] > monster):
            row ^= 1 << w.judged_row[eaten]
            eaten += 1
            owed += 1
        may_swap = owed == 0
    return drawn if eaten == size else NO_WIN
