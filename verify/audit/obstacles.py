"""Why play is stuck: for each move that is never on offer, the requirement or ban that fails, and for which cards."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ...models import State
from ...models.cards import numbers_in
from ...models.interpreter.expressions import Frame, binding, value_of
from ...models.interpreter.machine import machine_of
from ...models.interpreter.state import CellLayout, layout_of
from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import Param, Requirement, Rule
from ...models.ir.walk import mentions

_MOST_CHOICES = 500


@dataclass(frozen=True)
class Obstacle:
    """What keeps `players` from a move by `rule`: a `requirement`, whose text is its source, or one that `is_ban`.

    It fails for these `cards` as the `argument`; for none, if it reads no card. With no requirement, there is nothing
    to choose the argument from.
    """

    rule: n.Origin
    players: tuple[int, ...]
    requirement: n.Origin | None
    is_ban: bool = False
    argument: str = ""
    cards: tuple[str, ...] = ()


def obstacles_in(states: Iterable[State], playable: Collection[Rule]) -> tuple[Obstacle, ...]:
    """Of each player's first position among the states. Rules that the readings switch off are left out."""
    positions = {
        state.player: state for state in reversed(list(states)) if machine_of(state.variant.book).at_rest(state)
    }
    merged: dict[Obstacle, list[int]] = {}
    for player, state in sorted(positions.items()):
        for rule, folded in zip(state.variant.book.rules, state.variant.specialised.rules, strict=True):
            if rule.kind == "may" and rule not in playable and not b.is_const(folded.enabled, False):
                for obstacle in _obstacles_to(rule, state):
                    merged.setdefault(obstacle, []).append(player)
    order = [rule.origin for state in positions.values() for rule in state.variant.book.mays]
    obstacles = (replace(obstacle, players=tuple(players)) for obstacle, players in merged.items())
    return tuple(sorted(obstacles, key=lambda obstacle: order.index(obstacle.rule)))


def _obstacles_to(rule: Rule, state: State) -> Iterator[Obstacle]:
    """Each choice is put down to the first requirement that it fails."""
    frame, failed = Frame(state), dict[Obstacle, set[int]]()
    for stop in islice(_dead_ends(rule, 0, frame, layout_of(state.variant.book)), _MOST_CHOICES):
        if isinstance(stop, Param):
            failed.setdefault(Obstacle(rule.origin, (), None, argument=stop.over.var.name), set())
        elif source := stop.ban or stop.source:  # any other only narrows what an argument is chosen from
            cards = (each for each in rule.params if not isinstance(each.over, n.EachNumber))
            param = next((each for each in cards if mentions(stop.holds, each.over.var)), None)
            obstacle = Obstacle(rule.origin, (), source, bool(stop.ban), param.over.var.name if param else "")
            failed.setdefault(obstacle, set()).update(_cards_of(param, frame) if param else ())
    for obstacle, numbers in failed.items():
        yield replace(obstacle, cards=tuple(str(state.variant.book.deck.by_number[each]) for each in sorted(numbers)))


def _cards_of(param: Param, frame: Frame) -> Iterable[int]:
    value = frame.values[param.over.var]
    return numbers_in(value) if param.notation == "cards" else [value]


def _dead_ends(rule: Rule, chosen: int, frame: Frame, layout: CellLayout) -> Iterator[Requirement | Param]:
    """With so many arguments set in the frame: the requirement that fails, or the argument that has no values."""
    later = [param.over.var for param in rule.params[chosen:]]
    ready = (each for each in rule.requirements if not mentions(each.holds, *later))
    if failed := next((each for each in ready if not value_of(each.holds, layout)(frame)), None):
        yield failed
    elif later:
        each_value = binding(rule.params[chosen].over, layout)
        if next(each_value(frame), None) is None:
            yield rule.params[chosen]
        for _ in each_value(frame):
            yield from _dead_ends(rule, chosen + 1, frame, layout)
