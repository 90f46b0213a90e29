"""`conform`: replays recorded games, and finds the first step of each that breaks a rule or an invariant."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from ...models import Card, Game, IllegalMove, InputError, RulesError, State, Step, legal_moves, load_game, start
from ...models.catalog import GameLike
from ...models.formats.locations import Location
from ...models.formats.move_text import read_move
from ...models.interpreter.machine import machine_of
from ...models.interpreter.steps import take_step
from ...models.ir.nodes import Origin
from ...models.results import Result
from ...solvers.budget import Budget
from ...solvers.simulation.scripts import can_script
from .differences import Deviation, difference, other_ending, violated
from .format_2 import other_counters, other_moves, other_scores
from .logs import KEYS_OF_FORMAT, cards_by_zone, check_keys, misspelt
from .openings import Openings
from .recordings import Log, LoggedGame, recordings
from .screening import Screen

# The interpreter reads fewer lines sooner than a game can be compiled.
_LINES_WORTH_COMPILING = 2000
_STEPS_A_PROGRESS = 2000
MOST_KEPT = 1000
_LEGAL_MOVES_SHOWN = 20
_KEYS_COMPARED = ("move", "player", "zones", "winners", "legal", "scores", "counters")


@dataclass(frozen=True)
class Conformance(Result, shown="games steps faulty unfinished"):
    """`faulty` counts the games that deviate. `faults` has the first deviation of each, for the first thousand.

    `unfinished` counts those that conform as far as they go, and stop before their end. `compared` says how many times
    each key was checked, and `unchecked` has the keys of format 2 that games of format 1 had.
    """

    rules: Origin
    games: int
    steps: int
    faulty: int
    faults: tuple[Deviation, ...]
    unfinished: int = 0
    compared: Mapping[str, int] = field(default_factory=dict, hash=False)
    unchecked: tuple[str, ...] = ()


def conform(
    game: GameLike,
    logs: Log | Iterable[Log] | Iterable[Mapping[str, object]],
    *,
    readings: Mapping[str, str] | None = None,
    on_progress: Callable[[str], None] | None = None,
    require_finished: bool = False,
    on_compile: Callable[[], None] | None = None,
) -> Conformance:
    """`logs` is a path, several paths, or records: a dict for each line of a log.

    A game that is legally lost conforms. So does one left unfinished, unless `require_finished`. A damaged line raises
    `InputError`.
    """
    loaded, games = load_game(game), recordings(logs)
    variant, ahead, lines = loaded.variant(readings), list[LoggedGame](), 0
    while lines < _LINES_WORTH_COMPILING and (recording := next(games, None)):
        ahead.append(recording)
        lines += len(recording.entries)
    if not ahead:
        raise InputError("there is no log to read, and no record")
    is_native = lines >= _LINES_WORTH_COMPILING and can_script(loaded.book)
    screen = Screen(variant, Budget(on_compile=on_compile)) if is_native else None
    return judged(loaded, chain(ahead, games), screen, readings or {}, require_finished, on_progress)


def judged(
    game: Game,
    games: Iterator[LoggedGame],
    screen: Screen | None,
    readings: Mapping[str, str],
    require_finished: bool = False,
    on_progress: Callable[[str], None] | None = None,
) -> Conformance:
    """The result is the same with a `screen` as without, when the interpreter judges every game."""
    openings, tally, told = Openings(game, readings), _Tally(require_finished), 0
    record: _Record | None = None
    for recording in games:
        if recording.entries and (record or not (screen and _cleared(recording, screen, openings, tally))):
            for index, entry in enumerate(recording.entries):
                place = recording.place(index)
                try:
                    record = record or _Record(game, openings, entry, place, tally)
                    record.take(entry, place)
                except InputError as error:
                    has_place = isinstance(error, RulesError) or str(error).startswith(place.source)
                    raise (error if has_place else place.error(error)) from None
        if recording.error:
            raise recording.error
        if record and not recording.goes_on:
            record.close()
            record = None
        if on_progress and tally.steps >= told + _STEPS_A_PROGRESS:
            on_progress(f"{(told := tally.steps):,} steps of {tally.games:,} games")
    counts = (tally.games, tally.steps, tally.faulty, tuple(tally.faults), tally.unfinished)
    return Conformance(game.book.origin, *counts, tally.compared, tuple(sorted(tally.unchecked)))


def _cleared(recording: LoggedGame, screen: Screen, openings: Openings, tally: "_Tally") -> bool:
    """Whether native code finds that a whole game conforms. If so, it has been counted."""
    entries, keys = recording.entries, Counter(chain.from_iterable(recording.entries))
    version = entries[0].get("format", 1)
    if recording.goes_on or (version > 1 and any(misspelt(key, 2) not in (None, key) for key in keys)):
        return False
    try:
        opening = openings.read(entries[0], recording.place(0))
    except InputError:
        return False
    is_over = None if isinstance(opening, Deviation) else screen.is_over(*opening, entries, version)
    if is_over is None or (tally.require_finished and not is_over):
        return False
    unchecked = set() if version > 1 else keys.keys() & KEYS_OF_FORMAT[2]
    tally.games += 1
    tally.steps += keys["move"]
    tally.unfinished += not is_over
    tally.unchecked |= unchecked
    for key in tally.compared.keys() - unchecked:
        tally.compared[key] += keys[key]
    return True


@dataclass
class _Tally:
    require_finished: bool
    games: int = 0
    steps: int = 0
    faulty: int = 0
    unfinished: int = 0
    faults: list[Deviation] = field(default_factory=list)
    compared: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_KEYS_COMPARED, 0))
    unchecked: set[str] = field(default_factory=set)


class _Record:
    """One game of a log. After a deviation its other lines are read, and no longer judged."""

    def __init__(self, game: Game, openings: Openings, entry: dict[str, Any], place: Location, tally: _Tally) -> None:
        tally.games += 1
        self._tally, self._step, self._place = tally, 0, place
        self._name = tally.games if entry.get("game") is None else entry["game"]
        self._deck, self._format = game.book.deck, entry.get("format", 1)
        self._state: State | None = None  # None once it has deviated
        if isinstance(opening := openings.read(entry, place), Deviation):
            self._deviate(opening)
        else:
            self._state = start(*opening)

    def take(self, entry: dict[str, Any], place: Location) -> None:
        self._tally.steps += "move" in entry
        self._place, zones = place, cards_by_zone(entry.get("zones", {}), place, self._deck)
        if self._format > 1:
            check_keys(entry, 2, place)
        elif later := entry.keys() & KEYS_OF_FORMAT[2]:
            self._tally.unchecked |= later
            entry = {key: value for key, value in entry.items() if key not in later}
        if self._state and (found := self._judge(self._state, entry, zones)):
            self._deviate(found)

    def _judge(self, before: State, entry: dict[str, Any], zones: Mapping[str, tuple[Card, ...]]) -> Deviation | None:
        state, step = before, None
        self._step += "move" in entry
        for key in entry.keys() & self._tally.compared:
            self._tally.compared[key] += 1
        taken = _taken(before, entry, self._place) if "move" in entry else None
        if isinstance(taken, Deviation):
            return taken
        if "legal" in entry and (found := other_moves(before, entry["legal"], self._place)):
            return found
        if taken:
            step, state = taken, taken.state
        self._state = state
        return (
            _fault(state)
            or difference(before, step, zones)
            or (other_scores(state, step, entry["scores"]) if "scores" in entry else None)
            or (other_counters(state, step, entry["counters"]) if "counters" in entry else None)
            or other_ending(state, step, entry)
        )

    def close(self) -> None:
        if self._state and not self._state.over:
            self._tally.unfinished += 1
            if self._tally.require_finished:
                self._deviate(
                    Deviation(self._state.variant.book.origin, "the log stops before the game is over", None, None)
                )

    def _deviate(self, deviation: Deviation) -> None:
        self._state, place = None, f"{self._place.source}, {self._place.spot}"
        self._tally.faulty += 1
        if len(self._tally.faults) < MOST_KEPT:
            self._tally.faults.append(replace(deviation, game=self._name, step=self._step, place=place))


def _taken(state: State, entry: dict[str, Any], place: Location) -> Step | Deviation:
    book, text = state.variant.book, entry["move"]
    move = read_move(book, text, place)
    if entry.get("player", state.player) != state.player:
        choosable = [rule for rule in machine_of(book).in_force(state) if not rule.is_luck]
        if rule := next(chain((each for each in choosable if book.is_written(each, move.verb)), choosable), None):
            message = f"it is the turn of player {state.player}, not of player {entry['player']}"
            return Deviation(rule.origin, message, {"player": state.player}, {"player": entry["player"]})
    try:
        return take_step(state, move)
    except IllegalMove as error:
        legal = [str(move) for move in islice(legal_moves(state), _LEGAL_MOVES_SHOWN)]
        return Deviation(error.rule or book.origin, str(error), legal, text)


def _fault(state: State) -> Deviation | None:
    """A gap, contradiction or broken claim that the program reached legally, so that the rules are to blame."""
    if fault := state.fault:
        return Deviation(fault.rules[0], f"the rules stop here at a {fault.kind}: {fault.message}", None, None)
    book = state.variant.book
    if name := violated(state, machine_of(book).at_rest(state)):
        origin = next(claim.origin for claim in book.claims if claim.name == name)
        return Deviation(origin, f"the rules allow this, and it violates {name}", None, None, name)
    return None
