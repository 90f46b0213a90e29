"""The row and the hand, and the moves on them."""

from typing import Annotated

from ...native.kernel import kernel
from ...native.structs import Struct, Words, struct
from .masks import edible

MAX_SIZE = 25
SLOTS = 32  # the length of an array with an item for each slot
PACKED_ROW_WORDS = 3


@struct
class Board(Struct):
    """A slot is a place in the row. Slots keep their numbers: after two bites, the cookies start at `row[2]`."""

    size: int
    head: int  # the first slot that is not eaten
    hand: int  # a mask
    monster: int
    row: Annotated[Words, SLOTS]


@kernel
def cookies_in(board: Board, first: int, end: int) -> int:
    """The mask of the cards in those slots."""
    cards = 0
    for slot in range(first, end):
        cards |= 1 << board.row[slot]
    return cards


@kernel
def bite_end(board: Board, monster: int, head: int) -> int:
    """The first slot from `head` on whose cookie the monster does not eat."""
    food = edible(monster)
    while head < board.size and food >> board.row[head] & 1:
        head += 1
    return head


@kernel
def exchange(board: Board, card: int, slot: int) -> int:
    """Swaps a hand card into a slot, and returns the mask of the two cards. The caller sees to the bite."""
    both = 1 << card | 1 << board.row[slot]
    board.hand ^= both
    board.row[slot] = card
    return both


@kernel
def pack_row(board: Board, head: int, words: Words) -> None:
    """Writes the cookies from `head` on for a hash key: six bits a card, ten cards a word."""
    words[0] = words[1] = words[2] = 0
    for slot in range(head, board.size):
        words[slot // 10] |= board.row[slot] << slot % 10 * 6


@kernel
def unpack_row(board: Board, words: Words) -> int:
    """Undoes `pack_row`, and returns the mask of the cookies."""
    cookies = 0
    for slot in range(board.head, board.size):
        card = words[slot // 10] >> slot % 10 * 6 & 63
        board.row[slot] = card
        cookies |= 1 << card
    return cookies
