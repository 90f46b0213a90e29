"""The structs that the kernels of hints work in."""

from typing import Annotated

from ....native.structs import Array, Struct, Words, struct
from ...kernels.board import SLOTS, Board

NEW_MONSTER, SWAP, DISCARD, REDRAW = range(4)
MOST_MOVES, MOST_MONSTERS, MOST_PLANS = 120, 7, 600


@struct
class PlayerView(Board):
    """All that the player sees."""

    blanks: int  # how many hand cards a plan has drawn; it can't know them, so it only discards them
    owed: int  # how many cards must be discarded
    stock: int  # its size
    unseen: int


@struct
class HintMove(Struct):
    """A swap has the hand card and the cookie. A discard or a redraw has a mask of cards and a number of blanks."""

    verb: int
    one: int
    other: int


@struct
class HintSearch(Struct):
    board: PlayerView
    trial: PlayerView  # a copy to play a plan on
    imagined: PlayerView  # a copy for a rollout

    plans: Annotated[Words, MOST_PLANS]  # each is its monsters, six bits each, with the next one lowest
    plan_count: int
    listing_steps: int
    luck: Annotated[Words, 52]  # by a plan's next monster
    drawn: Annotated[Words, MOST_MONSTERS]  # by draw, the mask of the cards that it is imagined to bring

    food: Annotated[Words, MOST_MONSTERS + 1]  # by monster, the present one first: the cards meant for it
    quota: Annotated[Words, MOST_MONSTERS + 1]  # likewise, how many slots it is to eat
    slot_food: Annotated[Words, SLOTS]

    line: Annotated[Array[HintMove], MOST_MOVES + 1]
    line_length: int
    best: Annotated[Array[HintMove], MOST_MOVES + 1]
    best_length: int
