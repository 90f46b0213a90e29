"""`vectors`: test cases for another implementation, which tell the rules from their near misses."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from random import Random
from typing import TypedDict

from ...models import State, Step, load_game
from ...models.catalog import GameLike
from ...models.formats.versions import FORMAT_VERSION
from ...models.interpreter.machine import machine_of
from ...models.interpreter.observations import counter_value, counters_by_label, zones_of
from ...models.interpreter.steps import mover, step_by
from ...solvers.budget import Budget, check_budgets
from .coverage import Coverage, CoverageTally
from .near_misses import near_misses, refused_choices
from .random_play import MOST_CHOICES
from .scenarios import Scenario, Scenarios, rules_shown, setups_of, split_by_legality

_MOST_OF_A_RULE, _ILLEGAL_TRIES = 13, 32


class LegalCase(TypedDict):
    """A move, and the game after it and all that it forces."""

    move: str
    player: int
    zones: dict[str, list[str]]
    scores: list[int]
    winners: list[int] | None
    rules: list[str]


class IllegalCase(TypedDict):
    move: str
    rule: str | None


class Vector(TypedDict):
    """A position, how to reach it, and moves that are and are not legal in it."""

    format: int
    readings: dict[str, str]
    players: int
    deal: dict[str, list[str]]
    moves: list[str]
    player: int
    zones: dict[str, list[str]]
    legal: list[LegalCase]
    all_legal: bool
    illegal: list[IllegalCase]
    covers: list[str]
    scores: list[int]
    counters: dict[str, int | str | None]
    by_chance: bool
    exposes: list[str]


def vectors(
    game: GameLike,
    *,
    count: int = 50,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    seed: int = 0,
    on_missed: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
    on_coverage: Callable[[Coverage], None] | None = None,
) -> Iterator[Vector]:
    """`count` positions: first those that cover the rules and expose their mutants, then random ones.

    After the last, `on_missed` gets the name of each rule that none of them covers, and `on_coverage` all that they do.
    """
    check_budgets(count=count)
    setups, random = setups_of(load_game(game), readings, players, size), Random(seed)
    scenarios = Scenarios(setups, seed, Budget(on_compile=on_compile), may_shrink=not size)
    tally = CoverageTally(scenarios)
    for scenario in islice(chain(scenarios.chosen(), scenarios.random()), count):
        vector = _vector(scenario, scenarios, random)
        tally.add(scenario.trace.variant, vector["covers"], shown := scenarios.shown(scenario, scenarios.reached))
        vector["exposes"] = sorted(probe.name for probe in shown if probe.is_mutant)
        yield vector
    coverage = tally.coverage()
    for rule in coverage.missed_rules:
        if on_missed:
            on_missed(rule)
    if on_coverage:
        on_coverage(coverage)


def _zones(state: State) -> dict[str, list[str]]:
    return {zone.name: [str(card) for card in zone.cards] for zone in zones_of(state)}


def _legal_case(step: Step) -> LegalCase:
    return {
        "move": str(step.move),
        "player": step.state.player,
        "zones": _zones(step.state),
        "scores": list(step.state.scores),
        "winners": list(step.state.winners) if step.state.over else None,
        "rules": list(dict.fromkeys(firing.rule.name for firing in step.firings)),
    }


def _vector(scenario: Scenario, scenarios: Scenarios, random: Random) -> Vector:
    state, variant = scenario.state, scenario.trace.variant
    machine = machine_of(variant.book)
    choices = {rule: list(islice(machine.choices(rule, state), MOST_CHOICES)) for rule in machine.in_force(state)}
    sampled = [
        step_by(rule, args, state)
        for rule, listed in choices.items()
        for args in (listed if len(listed) <= _MOST_OF_A_RULE else random.sample(listed, _MOST_OF_A_RULE))
    ]
    telling, refused = split_by_legality(state, scenarios.telling_moves(state))
    steps = {str(step.move): step for step in (*sampled, *telling, *filter(None, [scenario.then]))}
    legal = [step for step in steps.values() if not step.state.fault]
    refused += refused_choices(state, random, _MOST_OF_A_RULE)
    refused += near_misses(state, [step.move for step in steps.values()], random, _ILLEGAL_TRIES)
    illegal = {str(move): error.rule.name if error.rule else None for move, error in refused}
    fired = {firing.rule.name for step in legal for firing in step.firings}
    return {
        "format": FORMAT_VERSION,
        "readings": dict(variant.readings),
        "players": variant.players,
        "deal": scenario.trace.deal.to_json(),
        "moves": [str(move) for move in scenario.trace.moves],
        "player": state.player,
        "zones": _zones(state),
        "legal": list(map(_legal_case, legal)),
        "all_legal": len(legal) == len(steps) and all(len(each) <= _MOST_OF_A_RULE for each in choices.values()),
        "illegal": [{"move": move, "rule": rule} for move, rule in illegal.items()],
        "covers": sorted(fired | rules_shown(scenario, scenarios.rules)),
        "scores": list(state.scores),
        "counters": {
            name: counter_value(each, state.counter(name)) for name, each in counters_by_label(variant).items()
        },
        "by_chance": mover(state) is None and bool(steps),
        "exposes": [],
    }
