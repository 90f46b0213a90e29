"""Moves on the player's view of the game, under the standard readings."""

from ....native.kernel import count, kernel, lowest, scramble
from ...kernels.board import bite_end, cookies_in, exchange
from .layout import PlayerView


@kernel
def in_play(board: PlayerView) -> int:
    """The row and the hand. Swaps never change this set."""
    return board.hand | cookies_in(board, board.head, board.size)


@kernel
def take_bites(board: PlayerView) -> None:
    head = bite_end(board, board.monster, board.head)
    board.head, board.owed = head, board.owed + head - board.head


@kernel
def swap_into(board: PlayerView, card: int, slot: int) -> None:
    exchange(board, card, slot)
    take_bites(board)


@kernel
def play_monster(board: PlayerView, card: int) -> None:
    """Makes a hand card the monster. The caller adds the card drawn."""
    board.monster = card
    board.hand ^= 1 << card
    board.stock -= 1
    take_bites(board)


@kernel
def any_card(cards: int, salt: int) -> int:
    """A card of a set that is not empty: arbitrary, but always the same for the same set and salt."""
    for _ in range(scramble(scramble(salt) ^ cards) % count(cards)):
        cards &= cards - 1
    return lowest(cards)
