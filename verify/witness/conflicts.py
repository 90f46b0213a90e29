"""What two orders of a pair of rules lead to, in words."""

from ...models import State
from ...models.interpreter.machine import machine_of
from ...models.interpreter.observations import counters_of, outcome_of, zones_of
from ...solvers.rule_order import OrderConflict

_MOST_DIFFERENCES = 3


def describe_conflict(conflict: OrderConflict) -> str:
    one, other = conflict.after_first, conflict.after_second
    luck = f", and {conflict.next_card} is drawn next" if conflict.next_card is not None else ""
    return (
        f"`{conflict.first.name}` and `{conflict.second.name}` are both due{luck}. "
        f"With `{conflict.first.name}` first: {_result(one, other)}. "
        f"With `{conflict.second.name}` first: {_result(other, one)}"
    )


def _facts(state: State) -> list[str]:
    """A stock's cards are left out, since it lacks just those that are elsewhere."""
    zones = [zone for zone in zones_of(state) if not zone.spent and zone.kind != "stock"]
    turn = [f"player {state.player} is to move"] * (state.variant.players > 1)
    return [*turn, *(f"{zone.name} has {zone.words or 'no cards'}" for zone in zones), *counters_of(state)]


def _result(state: State, other: State) -> str:
    if ending := outcome_of(state):
        return ending
    if not machine_of(state.variant.book).at_rest(state):
        return "the rules never come to rest"
    if outcome_of(other):
        return "play goes on"
    own = [fact for fact in _facts(state) if fact not in _facts(other)]
    return "; ".join(own[:_MOST_DIFFERENCES]) or "play goes on without that"
