"""Where a step that another program took departs from the model."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...models import Card, State, Step
from ...models.cards import mask_of
from ...models.errors import unknown_name
from ...models.interpreter.machine import machine_of
from ...models.interpreter.observations import zones_of
from ...models.interpreter.state import layout_of
from ...models.ir.nodes import Origin
from ...solvers.goals import CARDS_CONSERVED


@dataclass(frozen=True)
class Deviation:
    """The first thing wrong in one game. Step 0 is its deal; `invariant` is a claim that the actual cards break."""

    rule: Origin
    message: str
    expected: object
    actual: object
    invariant: str | None = None
    game: int | str = 0
    step: int = 0
    place: str = ""


def _is_ordered(state: State, zone: str) -> bool:
    return bool(state.orders[layout_of(state.variant.book).zone_cells[zone]])


def difference(before: State, step: Step | None, actual: Mapping[str, Sequence[Card]]) -> Deviation | None:
    """How the zones that a program reports after a step, or after the deal, differ from the model's."""
    state, cells = step.state if step else before, layout_of(before.variant.book).zone_cells
    wrong = {}
    for zone, cards in actual.items():
        if zone not in cells:
            raise unknown_name("zone", zone, [view.name for view in zones_of(state)])
        expected_cards = [state.variant.book.deck.first_copies[card] for card in state.zone(zone)]
        if (list(cards) if _is_ordered(state, zone) else sorted(cards)) != expected_cards:
            wrong[zone] = cards
    if not wrong:
        return None
    expected = {zone: [str(card) for card in state.zone(zone)] for zone in wrong}
    found = {zone: [str(card) for card in cards] for zone, cards in wrong.items()}
    message = f"the {' and the '.join(wrong)} should hold other cards"
    if all(sorted(expected[zone]) == sorted(found[zone]) for zone in wrong):
        zone = next(iter(wrong))
        first = "bottom" if cells[zone] in layout_of(state.variant.book).bottom_first else "top"
        message = f"the {zone} has the right cards in the wrong order; it is written from the {first}"
    return Deviation(_rule_that_moved(before, step, list(wrong)), message, expected, found, _broken(state, wrong))


def _rule_that_moved(before: State, step: Step | None, zones: list[str]) -> Origin:
    """The last rule of the step to change one of those zones; else the rule chosen."""
    if step is None:
        return before.variant.book.dealing.origin
    states = [before, *(firing.state for firing in step.firings)]
    for firing, old in reversed(list(zip(step.firings, states, strict=False))):
        if any(old.zone(zone) != firing.state.zone(zone) for zone in zones):
            return firing.rule.origin
    return step.firings[0].rule.origin


def _broken(state: State, actual: Mapping[str, Sequence[Card]]) -> str | None:
    """The first claim that fails with the actual cards in place of the model's."""
    if state.variant.book.deck.has_duplicates:
        return None  # the log does not say which copy is where
    layout, masks, orders = layout_of(state.variant.book), list(state.masks), list(state.orders)
    for zone, cards in actual.items():
        cell = layout.zone_cells[zone]
        masks[cell] = mask_of(cards)
        orders[cell] = tuple(cards[:: -1 if cell in layout.bottom_first else 1]) if orders[cell] else ()
    held = [card for cards in actual.values() for card in cards]
    if len(set(held)) < len(held):
        return CARDS_CONSERVED
    changed = replace(state, masks=tuple(masks), orders=tuple(orders))
    return violated(changed, machine_of(state.variant.book).at_rest(state))


def violated(state: State, at_rest: bool) -> str | None:
    machine = machine_of(state.variant.book)
    claims = (claim for claim in state.variant.book.claims if claim.kind == "always" and (at_rest or not claim.at_rest))
    return next((claim.name for claim in claims if machine.judge(claim, state, at_rest=at_rest) is False), None)


def other_ending(state: State, step: Step | None, entry: Mapping[str, Any]) -> Deviation | None:
    expected = list(state.winners) if state.over else None
    actual = entry.get("winners", expected)
    if (None if actual is None else sorted(actual, key=str)) == expected:
        return None
    rule = step.firings[-1].rule.origin if step else state.variant.book.origin
    if expected is None:
        message = 'the game is not over; until it is, "winners" is null or left out'
    else:
        message = "the game is over" if actual is None else "the game has other winners"
    return Deviation(rule, message, {"winners": expected}, {"winners": entry["winners"]})


def plain(value: object) -> str:
    """What was expected or found, with little of JSON's punctuation. A lone word is quoted, or "1" would pass for 1."""
    if isinstance(value, dict):
        return "; ".join(
            f"{key}: {json.dumps(each) if isinstance(each, str) else plain(each)}" for key, each in value.items()
        )
    return ", ".join(map(plain, value)) or "[]" if isinstance(value, list) else json.dumps(value).strip('"')
