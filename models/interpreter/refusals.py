"""Says why a move is illegal."""

from functools import lru_cache

from ..deck import DeckSpec
from ..errors import IllegalMove
from ..ir import nodes as n
from ..ir.rules import Param, Rule
from ..move import Move
from ..variant import Variant
from .machine import machine_of
from .notation import read_args, usage
from .state import State


def refusal(state: State, move: Move) -> IllegalMove:
    """For a move that no rule allows."""
    reason, rule = _reason(state, move)
    return IllegalMove(f"{move}: {reason.strip()}", rule)


def _reason(state: State, move: Move) -> tuple[str, n.Origin | None]:
    if state.fault:
        return f"play has stopped at a {state.fault.kind}: {state.fault.message}", None
    if state.over:
        return "the game is already over", None
    book = state.variant.book
    machine = machine_of(book)
    in_force = machine.in_force(state)
    named = [rule for rule in in_force if book.is_written(rule, move.verb)]
    if in_force and (due := in_force[0]).kind == "must" and due not in named:
        return f"`{usage(due, state)}` must come first. {due.origin.text}", due.origin
    if not named:
        verbs = ", ".join(dict.fromkeys(rule.verb for rule in in_force if _is_enabled(rule, state, state.variant)))
        meant = next((rule.origin for rule in book.rules if book.is_written(rule, move.verb)), None)
        return f"`{move.verb}` is not a move here; the moves are: {verbs or 'none'}", meant
    # Of rules that share a verb, one that is enabled has the most telling objection.
    for rule in sorted(named, key=lambda rule: len(named) > 1 and not _is_enabled(rule, state, state.variant)):
        if len(named) == 1 and not state.stock and any(param.notation == "drawn" for param in rule.params):
            return f"the stock is empty. {rule.origin.text}", rule.origin
        if (args := read_args(rule, move, state)) is None:
            continue
        objection = machine.objection(rule, args, state)
        if isinstance(objection, int):
            whose = f", and it is player {state.player}'s turn" * (state.variant.players > 1 and not rule.is_luck)
            reason = _not_on_offer(rule.params[objection], args[objection], book.deck)
            return f"{reason}{whose}. {rule.origin.text}", rule.origin
        if objection is not None:
            return f"the rule `{objection.name}` does not allow it. {objection.text}", objection
    params = named[0].params
    twice = ", with no card more often than it is there" if book.deck.has_duplicates else ", with no card twice"
    notes = [twice] * any(param.notation == "cards" for param in params)
    notes += [
        f", where {each.over.var.name.upper()} is one of {', '.join(each.names)}" for each in params if each.names
    ]
    return f"write it as `{usage(named[0], state)}`{''.join(notes)}", named[0].origin


@lru_cache(maxsize=32)
def _is_enabled(rule: Rule, state: State, variant: Variant) -> bool:
    """A test offers many illegal moves in one state. States are equal whatever their variants, so that is given too."""
    return machine_of(variant.book).is_enabled(rule, state)


def _not_on_offer(param: Param, value: int, deck: DeckSpec) -> str:
    if isinstance(param.over, n.EachNumber):
        return f"{value + (param.notation == 'player')} cannot be chosen as `{param.over.var.name}`"
    source = param.over.cards
    zone = source.place.zone.name if isinstance(source, n.Contents) else None
    if param.notation == "cards":
        cards = " ".join(map(str, deck.cards_in(value))) or "no cards"
        return f"{cards}: not the right number of cards, or not all from the {zone or 'cards on offer'}"
    if zone and param.notation == "card":
        return f"{deck.by_number[value]} is not in the {zone}"
    return f"{deck.by_number[value]} cannot be chosen as `{param.over.var.name}`"
