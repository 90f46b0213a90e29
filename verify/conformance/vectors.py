"""`vectors`: test cases for another implementation, which between them cover every rule."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from random import Random

from ...models import State, Variant, load_game
from ...models.catalog import GameLike
from ...models.formats.versions import FORMAT_VERSION
from ...models.interpreter.machine import machine_of
from ...models.interpreter.observations import zones_of
from ...models.interpreter.steps import step_by, take_step
from ...solvers.budget import Budget, check_budgets
from ...solvers.simulation.swarm import Swarm
from ...solvers.small_decks import live_rules
from ...solvers.trace import Trace
from .near_misses import near_misses

_MOST_OF_A_RULE, _ILLEGAL_TRIES, _SWARM_GAMES = 12, 32, 20_000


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
) -> Iterator[dict[str, object]]:
    """`count` positions as JSON objects: first those that cover the rules, then random ones.

    `on_missed` gets the name of each rule that none of them covers.
    """
    check_budgets(count=count)
    variant, random = load_game(game).variant(readings, players=players, size=size), Random(seed)
    swarm, covered = Swarm(variant, count, _SWARM_GAMES, seed, Budget(on_compile=on_compile)), set[str]()

    def traces() -> Iterator[tuple[Trace, int]]:
        # A rule that random play seldom reaches, such as a win, is often close at hand with fewer cards.
        for smaller in [variant.size] if size else dict.fromkeys([variant.size, min(variant.size, 2), 1]):
            each = swarm if smaller == variant.size else _swarm_at(variant, smaller, seed)
            for goal in live_rules(variant):
                candidate = None if goal.name in covered else each.candidate(goal)
                if candidate and (trace := candidate.confirmed()):
                    # A rule fires in the last move, so stop before that. A ban applies after it.
                    yield trace, len(trace.moves) - (goal.kind == "fires")
        for number in range(count):
            trace = swarm.fair.trace(number, random.randint(2, 40)).with_order()
            yield trace, random.randrange(len(trace.moves) or 1)

    for trace, done in islice(traces(), count):
        vector, rules = _vector(trace, max(done, 0), random)
        covered |= rules
        yield vector
    for goal in live_rules(variant):
        if on_missed and goal.name not in covered:
            on_missed(goal.name)


def _swarm_at(variant: Variant, size: int, seed: int) -> Swarm:
    return Swarm(replace(variant, size=size), 0, _SWARM_GAMES, seed, Budget())


def _zones(state: State) -> dict[str, list[str]]:
    return {zone.name: [str(card) for card in zone.cards] for zone in zones_of(state)}


def _vector(trace: Trace, done: int, random: Random) -> tuple[dict[str, object], set[str]]:
    """The vector for the position after `done` moves of a trace, and the names of the rules and bans that it covers."""
    before = replace(trace, moves=trace.moves[:done])
    run = before.run()
    state, machine = run.final, machine_of(trace.variant.book)
    choices = {rule: list(islice(machine.choices(rule, state), 2000)) for rule in machine.in_force(state)}
    steps = {}
    for rule, listed in choices.items():
        for args in listed if len(listed) <= _MOST_OF_A_RULE else random.sample(listed, _MOST_OF_A_RULE):
            step = step_by(rule, args, state)
            steps[step.move] = step
    steps |= {move: take_step(state, move) for move in trace.moves[done : done + 1]}
    legal = [step for step in steps.values() if not step.state.fault]
    illegal = list(near_misses(state, list(steps), random, _ILLEGAL_TRIES))
    rules = {firing.rule.name for firing in (*run.opening, *(f for step in legal for f in step.firings))}
    rules |= {goal.name for goal in live_rules(trace.variant) if goal.kind == "meets" and goal.shown_by(run)}
    vector: dict[str, object] = {
        "format": FORMAT_VERSION,
        "readings": dict(trace.variant.readings),
        "players": trace.variant.players,
        "deal": trace.deal.to_json(),
        "moves": [str(move) for move in before.moves],
        "player": state.player,
        "zones": _zones(state),
        "legal": [
            {
                "move": str(step.move),
                "zones": _zones(step.state),
                "winners": list(step.state.winners) if step.state.over else None,
                "rules": list(dict.fromkeys(firing.rule.name for firing in step.firings)),
            }
            for step in legal
        ],
        "all_legal": len(legal) == sum(map(len, choices.values())),
        "illegal": [{"move": str(move), "rule": error.rule.name if error.rule else None} for move, error in illegal],
        "covers": sorted(rules),
    }
    return vector, rules
