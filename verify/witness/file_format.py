"""A witness as JSON."""

import os
from dataclasses import replace
from typing import Any, TypeVar, get_args

from ...models import Card, Deal, State, load_game
from ...models.catalog import GameLike, reference_to
from ...models.formats.locations import Location
from ...models.formats.versions import FORMAT_VERSION
from ...models.formats.words import parse_card, with_copies_apart
from ...models.interpreter.observations import counters_of, zones_of
from ...models.variant import choose_deck
from .witness import Shows, Witness

T = TypeVar("T")
_KINDS = [kind for literal in get_args(Shows) for kind in get_args(literal)]
_TYPE_NAMES = {str: "a string", int: "a whole number", dict: "an object", list: "a list"}


def end_of(state: State) -> dict[str, object]:
    """Where a play ends. A witness records it, so that a step cannot be changed unnoticed."""
    zones = {zone.name: zone.words for zone in zones_of(state)}
    return {"zones": zones, "counters": counters_of(state), "turn": state.player}


def shows_json(witness: Witness) -> dict[str, object]:
    shows: dict[str, object] = {"kind": witness.shows, "name": witness.name, "words": witness.claim}
    if witness.rival:
        shows["rival"] = dict(witness.rival)
    if witness.closed:
        shows["closed_states"] = len(witness.closed.states)
    if witness.cycle_from is not None:
        shows["cycle_from"] = witness.cycle_from
    return shows


def witness_json(witness: Witness) -> dict[str, object]:
    """The object to save, or to give to `verify`."""
    variant = witness.variant
    setup = {"players": variant.players, "size": variant.size, "ranks": list(variant.ranks), "suits": variant.suits}
    if not (variant.book.deck.is_usual and variant.is_ranks_by_suits):
        setup["cards"] = list(map(str, variant.deck))
    return {
        "format": FORMAT_VERSION,
        "game": reference_to(variant.book),
        "readings": dict(variant.readings),
        "setup": setup,
        "deal": witness.deal.to_json() if witness.deal else None,
        "shows": shows_json(witness),
        "steps": [str(move) for move in witness.steps],
        "end": end_of(witness.run.final) if witness.run else None,
    }


class _Fields:
    def __init__(self, document: object, place: Location, what: str) -> None:
        if not isinstance(document, dict):
            raise place.error(f"{what} must be a JSON object")
        self.document, self._place, self._what = document, place, what

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self.document.get(key)
        if value is None and default is not None:
            return default
        if type(value) is not kind:
            raise self._place.error(f'{self._what} needs "{key}", as {_TYPE_NAMES[kind]}')
        return value

    def inner(self, key: str) -> "_Fields":
        return _Fields(self.get(key, dict), self._place, f'"{key}"')

    def names(self, key: str) -> dict[str, str]:
        values: dict[str, Any] = self.get(key, dict, {})
        if not all(isinstance(value, str) for value in values.values()):
            raise self._place.error(f'"{key}" must give each point the name of a reading')
        return values

    def strings(self, key: str) -> list[str]:
        values: list[Any] = self.get(key, list)
        if not all(isinstance(value, str) for value in values):
            raise self._place.error(f'"{key}" must be a list of strings')
        return values


def read_witness(document: object, source: str, game: GameLike | None) -> tuple[Witness, list[str]]:
    """The witness without its steps, and their texts. `game` stands in for the rules that it names."""
    place = Location(source)
    fields = _Fields(document, place, "a witness")
    shows, setup, steps = fields.inner("shows"), fields.inner("setup"), fields.strings("steps")
    kind: Any = shows.get("kind", str)
    if kind not in _KINDS:
        raise place.error(f"a witness cannot show {kind!r}; the kinds are: {', '.join(_KINDS)}")
    loaded = load_game(game or _named_game(fields.get("game", str), place))
    players = setup.get("players", int)
    readings, size = fields.names("readings"), setup.get("size", int)
    variant = loaded.variant(readings, players=None if kind == "impossible-setup" else players, size=size)
    if not 1 <= players <= 1000:
        raise place.error(f"a witness cannot have {players} players")
    whole = loaded.book.deck

    def cards_of(lists: _Fields, *keys: str) -> dict[str, tuple[Card, ...]]:
        return with_copies_apart(
            {key: [parse_card(word, place, whole) for word in lists.strings(key)] for key in keys}, whole
        )

    if "cards" in setup.document:
        deck = tuple(sorted(set(cards_of(setup, "cards")["cards"])))
    else:
        deck = choose_deck(whole, setup.strings("ranks"), setup.get("suits", int))
    variant = replace(variant, players=players, deck=deck)
    deal = None
    if fields.document.get("deal") is not None:
        zones = fields.inner("deal")
        deal = Deal(cards_of(zones, *zones.document))
    return Witness(variant, kind, shows.get("name", str, ""), deal, rival=shows.names("rival")), steps


def _named_game(reference: str, place: Location) -> str:
    """A witness may come from anyone, so it cannot have a file run that is not a rules file."""
    if os.path.isfile(reference):
        with open(reference, "rb") as file:
            text = file.read(1_000_000)
        if b"cardproof" not in text or b"Game(" not in text:
            raise place.error(f"its game, {reference}, is not a rules file; name the rules with --game")
    elif os.sep in reference:
        raise place.error(f"its rules file, {reference}, is not here; name the rules with --game")
    return reference
