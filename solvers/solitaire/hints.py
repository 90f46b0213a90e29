"""The next move of a solitaire in which the player sees every card."""

from dataclasses import dataclass

from ...models import InputError, Move, State
from ...models.cards import mask_of
from ...models.interpreter.observations import zones_of
from ...models.views import cards_seen
from ..solution import Solution


@dataclass(frozen=True)
class SolitaireHint:
    """`move` is the first of the `solution`'s line. It is None if no win is left or was found, or the game is over."""

    move: Move | None
    solution: Solution


def check_nothing_is_hidden(state: State) -> None:
    """A card that no rule reads, such as one that was left out of the deal, is of no account."""
    in_play = mask_of(card for zone in zones_of(state) if not zone.spent for card in zone.cards)
    if hidden := (in_play & ~cards_seen(state, 1)).bit_count():
        raise InputError(
            f"{hidden} card{'s are' if hidden > 1 else ' is'} face down or in the stock, and a hint uses only what "
            "you can see; `solve` looks at every card"
        )
