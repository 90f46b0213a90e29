"""Holds a rulebook's worked examples against its rules and its deck."""

from dataclasses import replace

from ...models import Card, IllegalMove, InputError, RulesError, Variant
from ...models.formats.move_text import read_moves
from ...models.formats.words import card_spelled
from ...models.interpreter.machine import machine_of
from ...models.interpreter.observations import counter_value, counters_by_label, counters_of
from ...models.interpreter.state import lay_out, layout_of
from ...models.interpreter.steps import settled, take_step
from ...models.ir.rules import Example


def what_is_wrong(example: Example, variant: Variant) -> str | None:
    """Why the rules or the deck refute an example; None if it is right. A bare rank takes any free suit."""
    variant, origin = replace(variant, players=example.players), example.origin
    laid_out = [(name, str(cards)) for name, cards in example.layout if name in layout_of(variant.book).zone_cells]
    counters = _counters(example, variant)
    words = [(zone, word) for zone, cards in laid_out for word in cards.replace(",", " ").split()]
    deck = variant.book.deck
    named = {card_spelled(word, deck) for _, word in words}
    free = list(variant.deck)
    zones: dict[str, list[Card]] = {}
    for zone, word in words:
        ranks = {word.upper(), word.replace("10", "T")}.intersection(deck.ranks_of(deck.cards))
        if (spelled := card_spelled(word, deck)) is not None:
            fitting = [card for card in free if deck.first_copies[card] == spelled]
        elif ranks:
            fitting = [
                card
                for card in free
                if ranks.intersection(deck.ranks_of([card])) and deck.first_copies[card] not in named
            ]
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
    state = replace(lay_out(variant, zones), counters=counters)
    state = settled(state) if moves else state
    for move in moves:
        try:
            state = take_step(state, move).state
        except IllegalMove as error:
            return f"one of its moves is illegal: {error}"
    if state.fault:
        return f"it runs into a {state.fault.kind}: {state.fault.message}"
    if machine_of(variant.book).evaluate(example.holds, state):
        return None
    notes = counters_of(state) if moves else []
    return "the rules give another result" + f", with {', '.join(notes)}" * bool(notes)


def _counters(example: Example, variant: Variant) -> tuple[int, ...]:
    """The counters at their initial values, but for those that the example sets."""
    layout, origin = layout_of(variant.book), example.origin
    counters, values = counters_by_label(variant), list(layout.initial_counters)
    for name, given in (each for each in example.layout if each[0] not in layout.zone_cells):
        if name not in counters:
            raise RulesError(f"the example lays out {name!r}, which is not a zone or counter", origin.file, origin.line)
        counter = counters[name]
        stored = range(counter.minimum, variant.players if counter.holds == "player" else counter.maximum + 1)
        fitting = [given] if counter.holds == "number" and not counter.names else stored
        value = next(
            (
                each
                for each in fitting
                if isinstance(each, int) and each in stored and counter_value(counter, each) == given
            ),
            None,
        )
        if value is None:
            raise RulesError(f"the example sets {name} to {given!r}, which it cannot hold", origin.file, origin.line)
        values[layout.counter_cells[name]] = int(value)
    return tuple(values)
