"""Holds a rulebook's worked examples against its rules and its deck."""

from dataclasses import replace

from ...models import Card, IllegalMove, InputError, RulesError, Variant
from ...models.cards import RANKS
from ...models.formats.move_text import read_moves
from ...models.formats.words import card_spelled
from ...models.interpreter.machine import machine_of
from ...models.interpreter.state import lay_out, layout_of
from ...models.interpreter.steps import settled, take_step
from ...models.ir.rules import Example


def what_is_wrong(example: Example, variant: Variant) -> str | None:
    """Why the rules or the deck refute an example; None if it is right. A bare rank takes any free suit."""
    variant, origin = replace(variant, players=example.players), example.origin
    if unknown := [name for name, _ in example.layout if name not in layout_of(variant.book).zone_cells]:
        raise RulesError(f"the example lays out {unknown[0]!r}, which is not a zone", origin.file, origin.line)
    words = [(zone, word) for zone, cards in example.layout for word in cards.replace(",", " ").split()]
    named = {card_spelled(word) for _, word in words}
    free = list(variant.deck)
    zones: dict[str, list[Card]] = {}
    for zone, word in words:
        rank = word.upper().replace("10", "T")
        if (spelled := card_spelled(word)) is not None:
            fitting = [card for card in free if card == spelled]
        elif rank in list(RANKS):
            fitting = [card for card in free if RANKS[card.rank - 1] == rank and card not in named]
        else:
            return f"the {zone} holds a card {word!r}, and no deck has one"
        if not fitting:
            return f"it uses {word} more often than the deck has it"
        free.remove(fitting[0])
        zones.setdefault(zone, []).append(fitting[0])
    try:
        moves = read_moves(variant.book, list(example.moves), "the example")
    except InputError as error:
        raise RulesError(str(error), origin.file, origin.line) from error
    # With no moves, an example speaks of the cards as they lie, and no rule gets to act on them.
    state = settled(lay_out(variant, zones)) if moves else lay_out(variant, zones)
    for move in moves:
        try:
            state = take_step(state, move).state
        except IllegalMove as error:
            return f"one of its moves is illegal: {error}"
    if state.fault:
        return f"it runs into a {state.fault.kind}: {state.fault.message}"
    return None if machine_of(variant.book).evaluate(example.holds, state) else "the rules give another result"
