"""Whether the order of two musts matters. This is local confluence: fire each first, and run to rest.

Luck is held fixed, so that only the order differs. Two rules that each draw a card do not conflict just because they
would get each other's cards.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..models import Card, State
from ..models.interpreter.machine import machine_of
from ..models.interpreter.state import layout_of
from ..models.ir.rules import Rule

# Where more states lie between the pair and rest, the interpreter gives up, and shows nothing.
_MOST_STATES = 1000

# Each card that was drawn, with the name of the rule that drew it.
Draws = tuple[tuple[str, int], ...]


class _TooManyStates(Exception):
    pass


@dataclass(frozen=True)
class OrderConflict:
    """At `state` both rules are due. One of the two results cannot be reached in the other order.

    `next_card` is the card that must be drawn next for that, if it is not the one that the deal gives.
    """

    state: State
    first: Rule
    second: Rule
    after_first: State
    after_second: State
    next_card: Card | None = None


def pair_name(first: Rule, second: Rule) -> str:
    return f"{first.name}+{second.name}"


def rivals_due(state: State) -> Iterator[tuple[Rule, Rule]]:
    """The must that is due, with each other one that the rules would let fire in its place."""
    book, machine = state.variant.book, machine_of(state.variant.book)
    if due := machine.due(state):
        enabled = [rival for rival in book.rivals_of(due) if machine.is_enabled(rival, state)]
        for index, rival in enumerate(enabled):
            if all(rival.name in earlier.rivals for earlier in enabled[:index]):
                yield due, rival


def conflict_at(state: State, name: str) -> OrderConflict | None:
    """How the order matters here, for the pair of rules of that name."""
    due = machine_of(state.variant.book).due(state)
    if due is None or not name.startswith(due.name):
        return None
    for first, second in (pair for pair in rivals_due(state) if pair_name(*pair) == name):
        shuffled, cards = _with_order_unknown(state), sorted(state.stock)
        others = [(*cards[top:], *cards[:top]) for top in range(len(cards))]
        try:
            for stock in dict.fromkeys([state.stock, *others]):
                differing, drew = _compare(shuffled, first, second, stock)
                if differing:
                    is_dealt = not drew or (state.order_known and stock == state.stock)
                    return OrderConflict(state, first, second, *differing, None if is_dealt else stock[0])
                if not drew:
                    break
        except _TooManyStates:
            return None
    return None


def _with_order_unknown(state: State) -> State:
    book = state.variant.book
    cell = layout_of(book).cells[book.dealing.stock][0]
    return replace(state, orders=(*state.orders[:cell], (), *state.orders[cell + 1 :]))


def _compare(state: State, first: Rule, second: Rule, stock: Sequence[int]) -> tuple[tuple[State, State] | None, bool]:
    """Two results that differ, if there are any, and whether a card was drawn."""
    results = {rule: _results(state, rule, stock, ()) for rule in (first, second)}
    drew = any(draws for found in results.values() for _, draws in found.values())
    for one, other in (first, second), (second, first):
        for key, (result, draws) in results[one].items():
            if key not in results[other] and not (draws and key in _results(state, other, stock, draws)):
                # An order that never comes to rest is shown by where it starts.
                theirs = next((each for each, _ in results[other].values()), state)
                return ((result, theirs) if one is first else (theirs, result)), drew
    return None, drew


def _results(first: State, rule: Rule, stock: Sequence[int], given: Draws) -> dict[Hashable, tuple[State, Draws]]:
    """Each position, ending or fault that can follow if that rule fires first.

    A rule draws the cards that are `given` to it, and after those the first of `stock` that is there.
    """
    machine, results, seen = machine_of(first.variant.book), {}, set()
    pending: list[tuple[State, Rule, Draws]] = [(first, rule, ())]
    while pending:
        state, due, draws = pending.pop()
        preferred = [*(card for name, card in given if name == due.name), *stock, *state.variant.deck]
        for args, drawn in _choices(due, state, preferred):
            after = machine.fire(due, args, state).state
            if (key := _result_key(after)) not in seen:
                seen.add(key)
                if following := machine.due(after):
                    pending.append((after, following, (*draws, *drawn)))
                else:
                    results[key] = after, (*draws, *drawn)
            if len(seen) > _MOST_STATES:
                raise _TooManyStates
    return results


def _choices(rule: Rule, state: State, preferred: list[int]) -> Iterator[tuple[tuple[int, ...], Draws]]:
    choices = machine_of(state.variant.book).choices(rule, state)
    if not rule.draws:
        return ((args, ()) for args in choices)
    at, listed = [param.notation for param in rule.params].index("drawn"), list(choices)
    card = min({args[at] for args in listed}, key=preferred.index)
    return ((args, ((rule.name, card),)) for args in listed if args[at] == card)


def _result_key(state: State) -> Hashable:
    """Where the cards lie at an ending is no part of it, and one fault stops play like another."""
    if state.fault:
        return "fault"
    return (state.winners, state.scores) if state.over else (None, state.key, state.scores)
