"""`conform`: replays recorded games, and finds the first step of each that breaks a rule or an invariant."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from ...models import Deal, Game, IllegalMove, InputError, RulesError, State, Step, legal_moves, load_game, start
from ...models.catalog import GameLike
from ...models.formats.locations import Location
from ...models.formats.move_text import read_move
from ...models.interpreter.machine import machine_of
from ...models.interpreter.steps import take_step
from ...models.ir.nodes import Origin
from ...models.variant import label
from .differences import Deviation, difference, violated
from .logs import cards_by_zone, entries

MOST_KEPT = 1000
_LEGAL_MOVES_SHOWN = 20


@dataclass(frozen=True)
class Conformance:
    """`faulty` counts the games that deviate. `faults` has the first deviation of each, for the first thousand."""

    rules: Origin
    games: int
    steps: int
    faulty: int
    faults: tuple[Deviation, ...]


def conform(
    game: GameLike,
    logs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    readings: Mapping[str, str] | None = None,
    on_progress: Callable[[str], None] | None = None,
) -> Conformance:
    """A game that is legally lost, or left unfinished, conforms. A damaged line raises `InputError`."""
    loaded, faults = load_game(game), list[Deviation]()
    loaded.variant(readings)
    games = steps = faulty = 0
    for log in [logs] if isinstance(logs, str | os.PathLike) else logs:
        record: _Record | None = None
        for entry, place in entries(log):
            try:
                if "deal" in entry:
                    games += 1
                    record = _Record(loaded, entry, place, readings or {}, entry.get("game", games))
                elif record is None:
                    raise place.error('a game starts with a line that has its "deal"')
                steps += "move" in entry
                deviation = record.take(entry, place)
            except InputError as error:
                has_place = isinstance(error, RulesError) or str(error).startswith(place.source)
                raise (error if has_place else place.error(error)) from None
            if deviation:
                faulty += 1
                faults += [deviation][: MOST_KEPT - len(faults)]
            if on_progress and steps % 2000 == 0:
                on_progress(f"{steps:,} steps of {games:,} games")
        if record is None:
            raise InputError(f"{os.fspath(log)}: there is no game in this log")
    return Conformance(loaded.book.origin, games, steps, faulty, tuple(faults))


class _Record:
    """One game of a log. After a deviation its other lines are read, and no longer judged."""

    def __init__(
        self, game: Game, entry: dict[str, Any], place: Location, readings: Mapping[str, str], name: int | str
    ) -> None:
        deal, own = Deal(cards_by_zone(entry["deal"], place)), entry.get("readings", {})
        seated = [zone for zone in game.book.zones if zone.spread == "player"]
        seats = [seat + 1 for zone in seated for seat in range(max(game.players)) if label(zone, seat) in deal.zones]
        chosen = {**readings, **{point: str(reading) for point, reading in own.items()}}
        self._state = start(game.variant(chosen, players=entry.get("players", max(seats, default=None))), deal)
        self._name, self._step, self._deviated = name, 0, False

    def take(self, entry: dict[str, Any], place: Location) -> Deviation | None:
        zones = cards_by_zone(entry.get("zones", {}), place)
        if self._deviated:
            return None
        before, step = self._state, None
        if "move" in entry:
            self._step += 1
            taken = _taken(before, entry, place)
            if isinstance(taken, Deviation):
                return self._first(taken, place)
            step, self._state = taken, taken.state
        found = _fault(self._state) or difference(before, step, zones) or _ending(self._state, step, entry)
        return self._first(found, place) if found else None

    def _first(self, deviation: Deviation, place: Location) -> Deviation:
        self._deviated = True
        return replace(deviation, game=self._name, step=self._step, place=f"{place.source}, {place.spot}")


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
