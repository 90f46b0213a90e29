"""Moves on a table, under the standard readings."""

from ....native.kernel import Words, count, kernel, lowest, scramble
from ...fewest_draws.kernels.masks import edible
from .layout import END, FIRST, HAND, MONSTER, OWED, ROW, STOCK, TABLE_WORDS


@kernel
def copy_table(source: Words, target: Words) -> None:
    for index in range(TABLE_WORDS):
        target[index] = source[index]


@kernel
def in_play(table: Words) -> int:
    """The row and the hand. Swaps never change this set."""
    cards = table[HAND]
    for slot in range(table[FIRST], table[END]):
        cards |= 1 << table[ROW + slot]
    return cards


@kernel
def menu(table: Words) -> int:
    """What the monster could eat."""
    return edible(table[MONSTER]) if table[MONSTER] >= 0 else 0


@kernel
def take_bites(table: Words) -> None:
    while table[FIRST] < table[END] and menu(table) >> table[ROW + table[FIRST]] & 1:
        table[FIRST] += 1
        table[OWED] += 1


@kernel
def swap_into(table: Words, card: int, slot: int) -> None:
    table[HAND] ^= 1 << card | 1 << table[ROW + slot]
    table[ROW + slot] = card
    take_bites(table)


@kernel
def crown(table: Words, card: int) -> None:
    """Makes a hand card the monster. The caller adds the card drawn."""
    table[MONSTER] = card
    table[HAND] ^= 1 << card
    table[STOCK] -= 1
    take_bites(table)


@kernel
def any_card(cards: int, salt: int) -> int:
    """A card of a set that is not empty: arbitrary, but always the same for the same set and salt."""
    for _ in range(scramble(scramble(salt) ^ cards) % count(cards)):
        cards &= cards - 1
    return lowest(cards)
