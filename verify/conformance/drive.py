"""`drive`: plays whole games against another implementation, steered toward what it is likely to get wrong."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from random import Random

from ...models import IllegalMove, InputError, InternalError, Move, State, Variant, load_game
from ...models.catalog import GameLike
from ...models.ir.nodes import Origin
from ...models.results import Result
from ...solvers.budget import Budget
from ...solvers.shrink import shrink
from ...solvers.trace import ReplayedTrace, Trace
from .coverage import Coverage, CoverageTally
from .differences import Deviation
from .failed_game import FailedGame, game_in_words
from .implementations import Implementation, PythonSubject, SystemUnderTest
from .near_misses import near_misses, refused_choices
from .programs import Program, ProgramError
from .random_play import random_deal, random_step
from .scenarios import MOST_MOVES, Scenario, Scenarios, rules_shown, setups_of, split_by_legality
from .side_by_side import KEYS_REPORTED, SideBySide

# Illegal moves to try, where play was steered to or has ended, and elsewhere. A list of legal ones says most of it.
_TRIES_IF_STEERED, _TRIES, _TRIES_IF_LISTED = 32, 4, 1
# Shrinking starts other games, in case one fails sooner: so many of those planned, then random ones for so many moves.
# Then it spends so much work on leaving out moves.
_OTHER_GAMES, _RANDOM_MOVES, _SHRINKING_WORK = 12, 400, 300_000


@dataclass(frozen=True)
class DriveResult(Result, shown="games finished steps failure"):
    """`failure` is the first one found, shrunk; the counts are of the play up to it.

    `compared` says how many times each key of the implementation's reports was checked, and how many `illegal` moves
    it was offered. A game is not `finished` if it grows too long, or if the rules themselves come to a stop.
    """

    rules: Origin
    games: int
    finished: int
    steps: int
    failure: FailedGame | None
    coverage: Coverage
    compared: Mapping[str, int] = field(hash=False)


def drive(
    game: GameLike,
    implementation: Callable[..., Implementation] | str | Sequence[str | os.PathLike[str]],
    *,
    games: int = 100,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    seed: int = 0,
    legal_only: bool = False,
    timeout: float = 10.0,
    on_progress: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> DriveResult:
    """`implementation` makes an `Implementation` from a deal, or is the command that starts a program.

    Unless `legal_only`, it is also offered illegal moves, which it must refuse. A program that crashes, breaks the
    protocol or takes over `timeout` seconds to answer raises `InputError`.
    """
    if games < 1:
        raise InputError(f"games must be at least 1, not {games}")
    if not timeout > 0:
        raise InputError(f"the timeout must be more than 0 seconds, not {timeout:g}")
    loaded, budget = load_game(game), Budget(on_progress=on_progress, on_compile=on_compile)
    setups = setups_of(loaded, readings, players, size)
    with _subject(implementation, loaded.name, timeout) as subject:
        scenarios = Scenarios(setups, seed, budget, may_shrink=False)
        driver, failure = _Driver(subject, scenarios, Random(seed), legal_only), None
        planned = chain(scenarios.chosen(), scenarios.random())
        for scenario in islice(planned, games):
            budget.tell(f"game {driver.games + 1:,} of {games:,}")
            if failure := driver.play(scenario):
                budget.tell("shrinking a failure")
                failure = _shrunk(failure, subject, islice(planned, _OTHER_GAMES), budget)
                break
    compared = {key: driver.pair.compared[key] for key in (*KEYS_REPORTED, "illegal")}
    counts = (driver.games, driver.finished, driver.steps)
    return DriveResult(loaded.book.origin, *counts, failure, driver.tally.coverage(), compared)


@contextmanager
def _subject(
    implementation: Callable[..., Implementation] | str | Sequence[str | os.PathLike[str]], game: str, timeout: float
) -> Iterator[SystemUnderTest]:
    if callable(implementation):
        yield PythonSubject(implementation)
        return
    if not isinstance(implementation, Sequence):
        raise InputError("an implementation is a class or function that takes a deal, or a command as a list of words")
    try:
        words = shlex.split(implementation) if isinstance(implementation, str) else list(map(str, implementation))
    except ValueError as error:
        raise InputError(f"cannot read the command {implementation}: {error}") from None
    if not words:
        raise InputError("the command that starts the program is empty")
    with closing(Program(words, timeout)) as program:
        program.greet(game)
        yield program


class _Driver:
    """Plays each game to a scenario's position, and then at random to its end."""

    def __init__(self, subject: SystemUnderTest, scenarios: Scenarios, random: Random, legal_only: bool) -> None:
        self.pair, self.tally = SideBySide(subject), CoverageTally(scenarios)
        self._scenarios, self._random, self._legal_only = scenarios, random, legal_only
        self.games = self.finished = self.steps = 0

    def play(self, scenario: Scenario) -> FailedGame | None:
        self.games += 1
        moves: list[Move] = []
        try:
            found = self._first_deviation(scenario, moves)
        except ProgramError as error:
            error.args = (f"in game {self.games}, after {len(moves)} move(s): {error}",)
            for name, words in game_in_words(scenario.trace.variant, scenario.trace.deal, moves).items():
                error.add_note(f"{name:<9}{words}")
            raise
        return found and FailedGame(scenario.trace.variant, scenario.trace.deal, tuple(moves), *found)

    def _first_deviation(self, scenario: Scenario, moves: list[Move]) -> tuple[Deviation, Move | None] | None:
        """Adds each move to `moves` as it is offered."""
        state, planned = scenario.run.state_after(0), scenario.run.steps
        if state.fault:
            return None
        if found := self.pair.deal(scenario.trace.deal, state):
            return found, None
        self._note_covered(Scenario(scenario.trace, scenario.run.cut(0)), state)
        while True:
            done, is_target = len(moves), len(moves) == len(planned)
            if accepted := self.pair.illegal_moves(state, self._illegal_moves(state, is_target)):
                return accepted
            step = planned[done] if done < len(planned) else scenario.then if is_target else None
            step = step or (random_step(state, self._random) if done < MOST_MOVES else None)
            if not step or step.state.fault:
                self.finished += state.over
                return None
            moves.append(step.move)
            self.steps += 1
            if found := self.pair.move(state, step):
                return found, None
            self._note_covered(Scenario(scenario.trace, ReplayedTrace(state, ()), step), step.state)
            if is_target:
                self.tally.add(state.variant, (), self._scenarios.shown(scenario, self._scenarios.reached))
            state = step.state

    def _note_covered(self, played: Scenario, state: State) -> None:
        rules = rules_shown(played, self._scenarios.rules)
        self.tally.add(state.variant, rules, self._scenarios.phases_and_endings(state))

    def _illegal_moves(self, state: State, is_target: bool) -> Iterator[tuple[Move, IllegalMove]]:
        if self._legal_only:
            return
        tries = _TRIES_IF_STEERED if is_target or state.over else _TRIES_IF_LISTED if self.pair.lists_moves else _TRIES
        if is_target:
            yield from split_by_legality(state, self._scenarios.telling_moves(state))[1]
        yield from refused_choices(state, self._random, tries)
        yield from near_misses(state, [], self._random, tries)


def _shrunk(failure: FailedGame, subject: SystemUnderTest, others: Iterable[Scenario], budget: Budget) -> FailedGame:
    """The shortest failure of the same rule that is quickly found. Each is one that the subject really showed."""
    best, pair = failure, SideBySide(subject)

    def first_failing(run: ReplayedTrace, trace: Trace) -> ReplayedTrace | None:
        nonlocal best
        found = _replayed(run, trace, best.tried, pair)
        if not found or found.deviation.rule != failure.deviation.rule:
            return None
        best = found if len(found.moves) <= len(best.moves) else best
        return run.cut(len(found.moves))

    trace = Trace(failure.variant, failure.deal, failure.moves)
    # A program that breaks down meanwhile, or fails only now and then, has still shown the best failure so far.
    with suppress(ProgramError, InternalError):
        if not first_failing(trace.run(), trace):
            return replace(failure, repeatable=False)
        for other in others if best.moves else ():
            run = replace(other.run, steps=(*other.run.steps, *filter(None, [other.then])))
            first_failing(run.cut(max(len(best.moves) - 1, 0)), other.trace)
        random, moves_left = Random(0), _RANDOM_MOVES
        while best.moves and (moves_left := moves_left - len(best.moves)) >= 0:
            first_failing(*_random_play(best.variant, random, len(best.moves) - 1))
        trace = Trace(best.variant, best.deal, best.moves)
        shrink(trace, lambda run, _: first_failing(run, trace), replace(budget, shrinking_work=_SHRINKING_WORK))
    return best


def _random_play(variant: Variant, random: Random, most_moves: int) -> tuple[ReplayedTrace, Trace]:
    trace, run = random_deal(variant, random)
    while len(run.steps) < most_moves and (step := random_step(run.final, random)):
        run = replace(run, steps=(*run.steps, step))
    return run, trace


def _replayed(run: ReplayedTrace, trace: Trace, tried: Move | None, pair: SideBySide) -> FailedGame | None:
    """The first failure in a run from that trace's deal. `tried` is offered wherever it is illegal."""
    for done in range(len(run.steps) + 1):
        if (state := run.state_after(done)).fault:
            break
        found = pair.move(run.state_after(done - 1), run.steps[done - 1]) if done else pair.deal(trace.deal, state)
        if found:
            return FailedGame(trace.variant, trace.deal, run.moves[:done], found)
        if tried and (accepted := pair.illegal_moves(state, split_by_legality(state, [tried])[1])):
            return FailedGame(trace.variant, trace.deal, run.moves[:done], *accepted)
    return None
