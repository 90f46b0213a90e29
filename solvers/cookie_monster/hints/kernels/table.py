"""Moves on a table, under the standard readings."""

from ....native.kernel import count, kernel, lowest, scramble
from ...kernels.board import bite_end, cookies_in, exchange
from .layout import PlayerView


@kernel
def in_play(table: PlayerView) -> int:
    """The row and the hand. Swaps never change this set."""
    return table.hand | cookies_in(table, table.head, table.size)


@kernel
def take_bites(table: PlayerView) -> None:
    head = bite_end(table, table.monster, table.head)
    table.head, table.owed = head, table.owed + head - table.head


@kernel
def swap_into(table: PlayerView, card: int, slot: int) -> None:
    exchange(table, card, slot)
    take_bites(table)


@kernel
def crown(table: PlayerView, card: int) -> None:
    """Makes a hand card the monster. The caller adds the card drawn."""
    table.monster = card
    table.hand ^= 1 << card
    table.stock -= 1
    take_bites(table)


@kernel
def any_card(cards: int, salt: int) -> int:
    """A card of a set that is not empty: arbitrary, but always the same for the same set and salt."""
    for _ in range(scramble(scramble(salt) ^ cards) % count(cards)):
        cards &= cards - 1
    return lowest(cards)
