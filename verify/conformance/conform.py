"""`conform`: replays recorded games, and finds the first step of each that breaks a rule or an invariant."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from ...models import Card, Deal, Game, IllegalMove, InputError, RulesError, State, Step, legal_moves, load_game, start
from ...models.catalog import GameLike
from ...models.formats.locations import Location
from ...models.formats.move_text import read_move
from ...models.formats.words import with_copies_apart
from ...models.interpreter.machine import machine_of
from ...models.interpreter.steps import take_step
from ...models.ir.nodes import Origin
from ...models.variant import label
from .differences import Deviation, difference, violated
from .format_2 import other_counters, other_moves, other_scores, undealable, with_unread_stock
from .logs import KEYS_OF_FORMAT, cards_by_zone, check_keys, entries

MOST_KEPT = 1000
_LEGAL_MOVES_SHOWN = 20
_KEYS_COMPARED = ("move", "player", "zones", "winners", "legal", "scores", "counters")


@dataclass(frozen=True)
class Conformance:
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
    logs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    readings: Mapping[str, str] | None = None,
    on_progress: Callable[[str], None] | None = None,
    require_finished: bool = False,
) -> Conformance:
    """A game that is legally lost conforms. So does one left unfinished, unless `require_finished`.

    A damaged line raises `InputError`.
    """
    loaded, tally = load_game(game), _Tally(require_finished)
    loaded.variant(readings)
    for log in [logs] if isinstance(logs, str | os.PathLike) else logs:
        record: _Record | None = None
        for entry, place in entries(log):
            try:
                if "deal" in entry:
                    if record:
                        record.close()
                    record = _Record(loaded, entry, place, readings or {}, tally)
                elif record is None:
                    raise place.error('a game starts with a line that has its "deal"')
                record.take(entry, place)
            except InputError as error:
                has_place = isinstance(error, RulesError) or str(error).startswith(place.source)
                raise (error if has_place else place.error(error)) from None
            if on_progress and tally.steps % 2000 == 0:
                on_progress(f"{tally.steps:,} steps of {tally.games:,} games")
        if record is None:
            raise InputError(f"{os.fspath(log)}: there is no game in this log")
        record.close()
    counts = (tally.games, tally.steps, tally.faulty, tuple(tally.faults), tally.unfinished)
    return Conformance(loaded.book.origin, *counts, tally.compared, tuple(sorted(tally.unchecked)))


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

    def __init__(
        self, game: Game, entry: dict[str, Any], place: Location, readings: Mapping[str, str], tally: _Tally
    ) -> None:
        tally.games += 1
        self._tally, self._step, self._place = tally, 0, place
        self._name = tally.games if entry.get("game") is None else entry["game"]
        self._deck, self._format = game.book.deck, entry.get("format", 1)
        deal = Deal(with_copies_apart(cards_by_zone(entry["deal"], place, self._deck), self._deck))
        seated = [zone for zone in game.book.zones if zone.spread == "player"]
        seats = [seat + 1 for zone in seated for seat in range(max(game.players)) if label(zone, seat) in deal.zones]
        chosen = {**readings, **{point: str(reading) for point, reading in entry.get("readings", {}).items()}}
        variant = game.variant(chosen, players=entry.get("players", max(seats, default=None)))
        self._state: State | None = None  # None once it has deviated
        if self._format > 1 and (found := undealable(variant, deal := with_unread_stock(variant, deal))):
            self._deviate(found)
        else:
            self._state = start(variant, deal)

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
            or _ending(state, step, entry)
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


def _ending(state: State, step: Step | None, entry: dict[str, Any]) -> Deviation | None:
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
