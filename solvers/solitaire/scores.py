"""A solitaire's score: the declared one, or else how many cards are as a win wants them."""

from ...models import InputError, State, Variant
from ...models.interpreter.machine import machine_of
from ...models.ir import nodes as n
from ...models.ir.shortfall import shortfall_of


def check_has_score(variant: Variant) -> None:
    if not (variant.book.score or shortfall_of(variant.specialised)):
        raise InputError(f"{variant.book.name} has no score, and its win counts no cards; declare a game.score()")


def cards_missing(state: State) -> int:
    shortfall = shortfall_of(state.variant.specialised)
    assert shortfall
    return machine_of(state.variant.book).evaluate(shortfall.missing, state)


def fewest_moves(state: State) -> int:
    """A lower bound on those of a win."""
    shortfall = shortfall_of(state.variant.specialised)
    return max(cards_missing(state), 0) if shortfall and shortfall.one_a_move else 0


def score_of(state: State) -> int:
    variant, shortfall = state.variant, shortfall_of(state.variant.specialised)
    if variant.book.score:
        return state.scores[0]
    assert shortfall
    if shortfall.filled:
        sizes = (n.Size(n.Contents(n.Place(zone, None))) for zone in shortfall.zones)
        return sum(machine_of(variant.book).evaluate(size, state) for size in sizes)
    dealt = sum(count for zone, _, count in variant.shares if zone in shortfall.zones)
    in_stock = len(variant.deck) - sum(count for _, _, count in variant.shares)
    return dealt + in_stock * (variant.book.dealing.stock in shortfall.zones) - cards_missing(state)
