"""Chooses the positions to test another program on: those that show a rule at work or a probe, then random ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, islice
from math import prod
from random import Random

from ...models import Game, IllegalMove, Move, State, Step, Variant
from ...models.interpreter.machine import machine_of
from ...models.interpreter.notation import write_move
from ...models.interpreter.steps import take_step
from ...models.ir.nodes import EachSubset
from ...models.ir.walk import expressions, mentions
from ...solvers.budget import Budget, OutOfBudget
from ...solvers.goals import Goal
from ...solvers.simulation.playouts import Playouts
from ...solvers.simulation.worker import Sampling, Style
from ...solvers.small_decks import live_rules
from ...solvers.trace import ReplayedTrace, Trace
from ...solvers.won_games import won_games
from ..setups import SetupOptions
from .detection import Detector
from .probes import CARDS_FOR_SUBSETS, Probe, claim_name, instrumented, probes_of
from .random_play import random_deal
from .resigning import is_resignation

MOST_MOVES = 500
# The search plays fewer games if they are long, or if the probes are many and large. A unit is a node judged once.
_MOST_GAMES, _PILOT_GAMES, _SEARCH_UNITS = 40_000, 64, 300_000_000_000
# A rule's arguments multiply the cost of a probe by about this much each.
_CHOICES_AN_ARGUMENT = 6
# A search with smaller hands gets one part in so many of the work.
_PARTS_IF_SMALLER = 4
_STYLES: tuple[Style, ...] = ("uniform", "swarm")
# How many games are replayed for a probe that the first does not show, and how many positions a rare one gets.
_TRIES, _EXAMPLES_IF_RARE, _RARE = 3, 3, 0.02
# Games of a solitaire that the solver wins, and how many of the last positions of each are examined for probes.
_WON_GAMES, _LAST_POSITIONS = 2, 4
# Of the random games that are resigned at once, one in so many is used.
_ONE_IN_IF_RESIGNED = 7


@dataclass(frozen=True)
class Scenario:
    """A play from a real deal to a position. `then` is a legal move that goes on from it, and shows something."""

    trace: Trace
    run: ReplayedTrace
    then: Step | None = None

    @property
    def state(self) -> State:
        return self.run.final


def setups_of(game: Game, readings: Mapping[str, str] | None, players: int | None, size: int | None) -> list[Variant]:
    """One for each player count that can be dealt, with the usual count first."""
    usual = game.variant(readings, players=players, size=size)
    every = SetupOptions(dict(readings or {}), players, usual.size).dealable_setups(game)
    return sorted(every, key=lambda setup: setup.players != usual.players)


class Scenarios:
    """With `may_shrink`, a rule that play does not reach is sought again with fewer cards."""

    def __init__(self, setups: list[Variant], seed: int, budget: Budget, *, may_shrink: bool) -> None:
        self.setups, self._seed, self._budget, self._may_shrink = setups, seed, budget, may_shrink
        self._book = setups[0].under_readings
        self.probes, self.detector = probes_of(self._book), Detector(self._book, setups[0].book)
        self.rules = {goal: origin for setup in setups for goal, origin in live_rules(setup).items()}
        self._searches = {setup: self._search(setup) for setup in setups}

    def _search(self, setup: Variant) -> list[Playouts]:
        self._budget.tell(f"looking for rare positions with {setup.setup}")
        book = instrumented(self._book)
        cost = max(sum(_cost(probe) for probe in self.probes if probe.kind != "score"), 1)
        parts = len(_STYLES) * (len(self.setups) if setup in self.setups else _PARTS_IF_SMALLER)
        searches = []
        for style in _STYLES:
            sampling = Sampling(replace(setup, book=book), style, self._seed, MOST_MOVES)
            pilot = Playouts(sampling, _PILOT_GAMES, self._budget)
            games = min(_SEARCH_UNITS * pilot.games // (cost * max(pilot.steps, 1)), _MOST_GAMES) // parts
            is_enough = pilot.stopped_by or games <= _PILOT_GAMES
            searches.append(pilot if is_enough else Playouts(sampling, games, self._budget))
        # Where the mutants make play slow, the game as it is still shows its rare rules.
        if any(each.stopped_by for each in searches):
            searches.append(
                Playouts(Sampling(setup, "swarm", self._seed, MOST_MOVES), _MOST_GAMES // parts, self._budget)
            )
        return searches

    @cached_property
    def reached(self) -> list[Probe]:
        """Those that the search seemed to reach, the rarest first. Many a mutant means just what the rule does."""
        shares = {probe: self._share(_goal(probe)) for probe in self.probes}
        missed = [probe for probe in shares if not shares[probe]]
        near_a_win = {probe for won in self._won for end in won[:_LAST_POSITIONS] for probe in self.shown(end, missed)}
        return sorted((probe for probe in shares if shares[probe] or probe in near_a_win), key=shares.__getitem__)

    @cached_property
    def _won(self) -> list[list[Scenario]]:
        """For a solitaire that random play never won, the positions of a few won games, from the last to the first."""
        solitaires = [each for each in self.setups if each.players == 1]
        # Where random play ran out of work, a single state may have too many moves to search.
        if not solitaires or any(search.wins[0] or search.stopped_by for search in self._searches[solitaires[0]]):
            return []
        self._budget.tell("solving deals, to test a win")
        traces = islice(won_games(solitaires[0], Random(self._seed), self._budget), _WON_GAMES)
        runs = {trace: trace.run() for trace in traces}
        return [[_cut(trace, run, done) for done in reversed(range(len(run.steps)))] for trace, run in runs.items()]

    def _share(self, goal: Goal) -> float:
        searches = [search for each in self._searches.values() for search in each]
        return sum(search.count_of(goal).games for search in searches) / max(sum(each.games for each in searches), 1)

    def shown(self, scenario: Scenario, probes: list[Probe]) -> list[Probe]:
        state, step, detector = scenario.state, scenario.then, self.detector
        return [
            probe
            for probe in probes
            if (
                detector.in_position(probe, state) is not None
                if detector.is_about_a_position(probe)
                else step and detector.in_step(probe, state, step)
            )
        ]

    def phases_and_endings(self, state: State) -> list[Probe]:
        """Unlike mutants, these are quick to judge at every step."""
        machine = machine_of(state.variant.book)
        return [probe for probe in self.probes if not probe.is_mutant and machine.evaluate(probe.condition, state)]

    def telling_moves(self, state: State) -> list[Move]:
        """For each mutant that this position exposes, a move on which it and the rules disagree."""
        moves = {}
        for probe in self.probes:
            if probe.is_mutant and self.detector.is_about_a_position(probe):
                rule, args = self.detector.rule_of(probe), self.detector.in_position(probe, state)
                if args is not None and len(args) == len(rule.params):
                    move = write_move(rule, args, state)
                    moves[str(move)] = move
        return list(moves.values())

    def chosen(self) -> Iterator[Scenario]:
        """For a solitaire's wins; for each rule; for each probe that no earlier one shows; then for the rare probes."""
        covered, seen = set[str](), set[tuple[Trace, Move | None]]()
        wanted = {probe: _EXAMPLES_IF_RARE if self._share(_goal(probe)) < _RARE else 1 for probe in self.reached}
        times = Counter[Probe]()

        def is_new(scenario: Scenario) -> bool:
            if (key := (scenario.trace, scenario.then.move if scenario.then else None)) in seen:
                return False
            seen.add(key)
            covered.update(rules_shown(scenario, self.rules))
            times.update(self.shown(scenario, [probe for probe in wanted if times[probe] < wanted[probe]]))
            return True

        yield from filter(is_new, (won[0] for won in self._won))
        for setup in [*self.setups, *self._smaller()]:
            for goal in self.rules:
                if goal.name not in covered:
                    searches = self._searches.get(setup) or self._searches.setdefault(setup, self._search(setup))
                    on_the_way = (each for won in self._won for each in won if rules_shown(each, [goal]))
                    yield from filter(is_new, islice(chain(self._ends(goal, setup, searches), on_the_way), 1))
        for setup in [
            setup for setup in self.setups if all(trace.variant.players != setup.players for trace, _ in seen)
        ]:
            yield from filter(is_new, islice(self._random(setup, Random(self._seed)), 1))
        for probe in wanted:
            yield from islice(filter(is_new, self._showing(probe)), 0 if times[probe] else 1)
        for probe in wanted:
            yield from islice(
                filter(is_new, self._showing(probe)), max(wanted[probe] - times[probe], 0) * bool(times[probe])
            )

    def _smaller(self) -> list[Variant]:
        """A rule that random play seldom reaches, such as a win, is often close at hand with fewer cards."""
        usual = self.setups[0]
        smaller = (replace(usual, size=size) for size in (2, 1) if self._may_shrink and size < usual.size)
        return [setup for setup in smaller if setup.can_be_dealt]

    def _showing(self, probe: Probe) -> Iterator[Scenario]:
        goal = _goal(probe)
        by_share = sorted(self._searches, key=lambda setup: not any(s.count_of(goal) for s in self._searches[setup]))
        yield from self._ends(goal, by_share[0], self._searches[by_share[0]], probe)
        yield from (end for won in self._won for end in won[:_LAST_POSITIONS] if self.shown(end, [probe]))

    def _ends(
        self, goal: Goal, setup: Variant, searches: list[Playouts], probe: Probe | None = None
    ) -> Iterator[Scenario]:
        """Where native code met a goal, one for each game: at its last position, or just before."""
        for search, game, moves in _sightings(goal, searches):
            if not (played := _replayed(search, setup, game, moves)):
                continue
            trace, run = played
            last = len(run.steps)
            for done in range(last, max(last - 3, -1), -1):
                scenario = _cut(trace, run, done)
                if scenario.state.over or scenario.state.fault or (scenario.then and scenario.then.state.fault):
                    continue
                if self.shown(scenario, [probe]) if probe else rules_shown(scenario, [goal]):
                    yield scenario
                    break

    def random(self) -> Iterator[Scenario]:
        """For each player count in turn. One in four is just before a game's last move."""
        random = Random(self._seed + 1)
        for scenarios in zip(*(self._random(setup, random, 1) for setup in self.setups), strict=False):
            yield from scenarios

    def _random(self, setup: Variant, random: Random, first: int = 0) -> Iterator[Scenario]:
        for game in count(first):
            search, is_ending = self._searches[setup][game % 2], random.randrange(4) == 0
            length = None if is_ending else random.randint(1, 60)
            trace, run = _replayed(search, setup, game, length) or random_deal(setup, random)
            if run.steps and is_resignation(run.steps[0].firings[0].rule) and game % _ONE_IN_IF_RESIGNED:
                continue
            last = max(len(run.steps) - 1, 0)
            is_whole = run.final.over or run.final.fault
            yield _cut(trace, run, random.randint(0, last) if is_whole and not is_ending else last)


def _cost(probe: Probe) -> int:
    """Of judging it once. Each argument that it reads is a loop."""
    read = [each.over for each in (probe.rule.params if probe.rule else ()) if mentions(probe.condition, each.over.var)]
    choices = prod(1 << CARDS_FOR_SUBSETS if isinstance(over, EachSubset) else _CHOICES_AN_ARGUMENT for over in read)
    return sum(1 for _ in expressions(probe.condition)) * choices


def _goal(probe: Probe) -> Goal:
    return Goal("meets", claim_name(probe))


def _sightings(goal: Goal, searches: list[Playouts]) -> Iterator[tuple[Playouts, int, int]]:
    """A few games, each with its number of moves. The shortest is first."""
    counts = sorted(
        ((each, seen) for each in searches if (seen := each.count_of(goal))), key=lambda pair: pair[1].steps
    )
    yield from ((search, seen.where, seen.steps) for search, seen in counts)
    for search, seen in counts:
        others = [sample for sample in search.samples(goal) if sample[0] != seen.where]
        yield from ((search, game, moves) for game, moves in others[:_TRIES])


def _replayed(search: Playouts, setup: Variant, game: int, moves: int | None) -> tuple[Trace, ReplayedTrace] | None:
    """None if the game takes too much work."""
    try:
        trace = replace(search.trace(game, moves), variant=setup)
    except OutOfBudget:
        return None
    has_stock = bool(trace.deal[setup.book.dealing.stock.name])
    trace = trace.with_order() if has_stock else replace(trace, order_known=True)
    return trace, trace.run()


def _cut(trace: Trace, run: ReplayedTrace, done: int) -> Scenario:
    return Scenario(replace(trace, moves=run.moves[:done]), run.cut(done), next(iter(run.steps[done:]), None))


def rules_shown(scenario: Scenario, goals: Iterable[Goal]) -> set[str]:
    """The rules that fire at the deal or in the next move, and the bans that apply in the position or in that move."""
    run, then = scenario.run, scenario.then
    runs = [run, replace(run, steps=(*run.steps, then))] if then else [run]
    fired = {firing.rule.name for firing in (*run.opening, *(then.firings if then else ())) if not firing.rule.derived}
    return {
        goal.name for goal in goals if (goal.name in fired if goal.kind == "fires" else any(map(goal.shown_by, runs)))
    }


def split_by_legality(state: State, moves: Iterable[Move]) -> tuple[list[Step], list[tuple[Move, IllegalMove]]]:
    legal, illegal = [], []
    for move in moves:
        try:
            legal.append(take_step(state, move))
        except IllegalMove as error:
            illegal.append((move, error))
    return legal, illegal
