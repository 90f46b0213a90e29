"""The next move of a solitaire in which the player sees every card."""

from dataclasses import dataclass

from ...models import InputError, Move, State
from ...models.cards import mask_of
from ...models.interpreter.observations import zones_of
from ...models.results import Result
from ...models.views import cards_seen
from ..solution import Solution
from .game import check_solvable


@dataclass(frozen=True)
class SolitaireHint(Result, shown="move solution"):
    """`move` is the first of the `solution`'s line. It is None if no win is left or was found, or the game is over."""

    move: Move | None
    solution: Solution


def is_open(state: State) -> bool:
    """Whether it is a solitaire that the solver can take, and the player sees all that the solver would use.

    A card that no rule reads, such as one that was left out of the deal, is of no account.
    """
    book = state.variant.book
    if state.variant.players > 1 or any(counter.seen_by in ("nobody", "others") for counter in book.counters):
        return False
    try:
        check_solvable(state.variant)
    except InputError:
        return False
    in_play = mask_of(card for zone in zones_of(state) if not zone.spent for card in zone.cards)
    return not in_play & ~cards_seen(state, 1)
