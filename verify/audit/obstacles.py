"""Why play is stuck: for each move that is never on offer, the requirement or ban that fails, and for which cards."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ...models import State
from ...models.cards import numbers_in
from ...models.interpreter.expressions import Frame, binding, value_of
from ...models.interpreter.machine import machine_of
from ...models.interpreter.state import layout_of
from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import Requirement, Rule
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
    layout, frame, deck = layout_of(state.variant.book), Frame(state), state.variant.book.deck
    failed: dict[tuple[n.Origin | None, bool, str], set[int]] = {}

    def fails(chosen: int) -> Requirement | None:
        later = [param.over.var for param in rule.params[chosen:]]
        ready = (each for each in rule.requirements if not mentions(each.holds, *later))
        return next((each for each in ready if not value_of(each.holds, layout)(frame)), None)

    def choose(chosen: int) -> Iterator[None]:
        if requirement := fails(chosen):
            named = (
                p
                for p in rule.params
                if not isinstance(p.over, n.EachNumber) and mentions(requirement.holds, p.over.var)
            )
            param, source = next(named, None), requirement.ban or requirement.source or rule.origin
            cards = failed.setdefault((source, bool(requirement.ban), param.over.var.name if param else ""), set())
            if param:
                value = frame.values[param.over.var]
                cards.update(numbers_in(value) if param.notation == "cards" else [value])
            yield
        elif chosen < len(rule.params):
            over, is_empty = rule.params[chosen].over, True
            for _ in binding(over, layout)(frame):
                is_empty = False
                yield from choose(chosen + 1)
            if is_empty:
                failed.setdefault((None, False, over.var.name), set())

    list(islice(choose(0), _MOST_CHOICES))
    for (requirement, is_ban, argument), cards in failed.items():
        names = tuple(str(deck.by_number[card]) for card in sorted(cards))
        yield Obstacle(rule.origin, (), requirement, is_ban, argument, names)
