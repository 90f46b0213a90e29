"""Random numbers, and sets of cards that take two words."""

from ....models.ir.rules import MOST_ARGUMENTS
from ...codegen.env import A_CARD, A_SUBSET, ActionRecord
from ...native.kernel import count, inline_kernel, kernel, lowest, scramble
from ...native.structs import Words
from .records import Mind


@inline_kernel
def below(mind: Mind, limit: int) -> int:
    mind.random_state = scramble(mind.random_state)
    return (scramble(mind.random_state ^ limit) >> 31) * limit >> 32


@inline_kernel
def has(cards: Words, card: int) -> int:
    return cards[card >> 6] >> (card & 63) & 1


@inline_kernel
def flip(cards: Words, card: int) -> None:
    cards[card >> 6] ^= 1 << (card & 63)


@inline_kernel
def nth(cards: int, skipped: int) -> int:
    """The set bit that has so many below it. It halves the range with no branch, which luck would mispredict."""
    first = 32 * (count(cards & 0xFFFFFFFF) <= skipped)
    first += 16 * (count(cards & ~(-1 << first + 16)) <= skipped)
    first += 8 * (count(cards & ~(-1 << first + 8)) <= skipped)
    first += 4 * (count(cards & ~(-1 << first + 4)) <= skipped)
    first += 2 * (count(cards & ~(-1 << first + 2)) <= skipped)
    return first + (count(cards & ~(-1 << first + 1)) <= skipped)


@kernel
def any_of(mind: Mind, low: int, high: int) -> int:
    """A random card of a set; -1 if it is empty."""
    skipped = below(mind, count(low) + count(high))
    is_high = skipped >= count(low)
    cards, skipped = high if is_high else low, skipped - is_high * count(low)
    return 64 * is_high + nth(cards, skipped) if cards else -1


@kernel
def any_copy(mind: Mind, card: int, low: int, high: int) -> int:
    """A random one of a set's cards that are equal to `card`; -1 if it has none."""
    found, copies, copy = -1, 0, mind.first_copies[card]
    while copy < mind.span and mind.first_copies[copy] == mind.first_copies[card]:
        if (high if copy >> 6 else low) >> (copy & 63) & 1:
            copies += 1
            found = copy if copies == 1 or below(mind, copies) == 0 else found
        copy += 1
    return found


@inline_kernel
def cards_of(action: ActionRecord, kind: int, argument: int, half: int) -> int:
    """One word of the set of an argument's cards."""
    if kind == A_SUBSET:
        return action.args[argument + half * MOST_ARGUMENTS]
    card = action.args[argument]
    return 1 << (card & 63) if kind == A_CARD and card >> 6 == half else 0


@inline_kernel
def flip_argument(action: ActionRecord, argument: int, card: int) -> None:
    """Adds a card to a subset, or takes it out."""
    action.args[argument + (card >> 6) * MOST_ARGUMENTS] ^= 1 << (card & 63)


@kernel
def clear(action: ActionRecord) -> None:
    for index in range(2 * MOST_ARGUMENTS):
        action.args[index] = 0


@inline_kernel
def hash_of(names: Words, cards: int, half: int) -> int:
    """Of one word of a set, in no order."""
    total = 0
    while cards:
        total += names[64 * half + lowest(cards)] >> 8
        cards ^= 1 << lowest(cards)
    return total
