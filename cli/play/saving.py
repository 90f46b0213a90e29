"""A saved game is a log that `conform` reads, with a few keys of our own on its first line."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from ...models import (
    Deal,
    Game,
    IllegalMove,
    InputError,
    State,
    Step,
    load_game,
    mover,
    parse_state,
    state_to_json,
)
from ...models.catalog import reference_to, rules_files
from ...models.formats.locations import Location
from ...models.formats.move_text import read_move
from ...models.formats.words import with_copies_apart
from ...models.interpreter.steps import dealt, settled, take_step
from ...models.variant import label
from ...verify.conformance.format_2 import undealable, with_unread_stock
from ...verify.conformance.logs import cards_by_zone, entries

_OWN_KEYS: dict[str, tuple[type, str]] = {
    "bots": (list, "a list of names"),
    "simulations": (int, "a number"),
    "seed": (int, "a number"),
}


@dataclass(frozen=True)
class SavedGame:
    """`first` is the cards as dealt, or with no `deal` a position. `notes` has those of our own keys that it gives."""

    first: State
    deal: Deal | None
    steps: tuple[Step, ...]
    notes: Mapping[str, Any]


def free_name(*suffixes: str) -> str:
    """A name in the working folder that no file has with any of those suffixes."""
    names = (f"cardproof-game{f'-{number}' * (number > 1)}" for number in count(1))
    return next(name for name in names if not any(Path(name + suffix).exists() for suffix in suffixes))


def log_text(saved: SavedGame) -> str:
    """Format 2 is for a deal of the whole deck and a usual size. A position is no deal, so `conform` refuses it."""
    variant, state = saved.first.variant, settled(saved.first)
    usual = replace(variant, deck=variant.book.deck.cards)
    head: dict[str, object] = {
        "format": 1 if saved.deal and undealable(usual, saved.deal) else 2,
        "game": reference_to(variant.book) if _is_shipped(reference_to(variant.book)) else variant.book.name,
        "players": variant.players,
        "readings": dict(variant.readings),
    }
    if saved.deal:
        head["deal"] = {name: list(map(str, cards)) for name, cards in saved.deal.zones.items()}
    else:
        head |= {"position": state_to_json(state), "winners": None}
    lines = [{**head, **saved.notes}]
    for step in saved.steps:
        line: dict[str, object] = {"move": str(step.move), **({"player": state.player} if mover(state) else {})}
        if (state := step.state).over:
            line |= {"winners": list(state.winners), **({"scores": list(state.scores)} if head["format"] == 2 else {})}
        lines.append(line)
    return "".join(json.dumps(line) + "\n" for line in lines)


def _is_shipped(name: object) -> bool:
    return isinstance(name, str) and rules_files(name) != [name]


def is_log(path: str) -> bool:
    """Whether a file starts as a log does, and not as a deal or a position in JSON."""
    if not os.path.isfile(path):
        return False
    try:
        lines = entries(path)
        head, _ = next(lines)
    except (InputError, StopIteration):
        return path.endswith(".jsonl")
    try:
        return path.endswith(".jsonl") or "bots" in head or next(lines, None) is not None
    except InputError:
        return True


def read_log(path: str, game: str | None, readings: Mapping[str, str]) -> SavedGame:
    """A shipped game is known by the log's `game`. A rules file is code, so only the user can name one."""
    lines = entries(path)
    head, place = next(lines, ({}, Location(path)))
    if not head.keys() & {"deal", "position"}:
        raise place.error('a saved game starts with a line that has its "deal"')
    if game is None and not _is_shipped(head.get("game")):
        raise place.error("this log names no game that comes with cardproof; give its rules with --game")
    loaded = load_game(game or head["game"])
    if _is_shipped(head.get("game")) and head["game"] != loaded.name:
        raise place.error(f"this is a game of {head['game']}, not of {loaded.name}")
    for key, (kind, words) in _OWN_KEYS.items():
        if type(head.get(key, kind())) is not kind or not all(isinstance(x, str) for x in head.get("bots", ())):
            raise place.error(f'"{key}" must be {words}')
    try:
        first, deal = _first(loaded, head, place, readings)
    except InputError as error:
        raise (error if str(error).startswith(place.source) else place.error(error)) from None
    steps = tuple(_steps(settled(first), [(head, place), *lines]))
    return SavedGame(first, deal, steps, {key: head[key] for key in _OWN_KEYS if key in head})


def _first(game: Game, head: dict[str, Any], place: Location, given: Mapping[str, str]) -> tuple[State, Deal | None]:
    readings = {**given, **{point: str(reading) for point, reading in head.get("readings", {}).items()}}
    if "deal" not in head:
        return parse_state(json.dumps(head["position"]), source=place.source, game=game, readings=readings), None
    deck = game.book.deck
    deal = Deal(with_copies_apart(cards_by_zone(head["deal"], place, deck), deck))
    seated = [zone for zone in game.book.zones if zone.spread == "player"]
    seats = [seat + 1 for zone in seated for seat in range(max(game.players)) if label(zone, seat) in deal.zones]
    variant = game.variant(readings, players=head.get("players", max(seats, default=None)))
    deal = with_unread_stock(variant, deal) if head.get("format", 1) > 1 else deal
    return dealt(variant, deal), deal


def _steps(state: State, lines: Sequence[tuple[dict[str, Any], Location]]) -> Iterator[Step]:
    for number, (entry, place) in enumerate(lines):
        if number and "deal" in entry:
            raise place.error("a second game starts here; give a log of just one")
        if "move" in entry:
            try:
                step = take_step(state, read_move(state.variant.book, entry["move"], place))
            except IllegalMove as error:
                raise place.error(error) from None
            yield step
            state = step.state
