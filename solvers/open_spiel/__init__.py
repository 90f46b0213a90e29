"""Any game as an OpenSpiel game. OpenSpiel is imported only when one is asked for."""

from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from typing import Any

from ...models import InputError, load_game
from ...models.catalog import GameLike


def open_spiel_game(
    game: GameLike,
    *,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
    as_written: bool = False,
    most_actions: int = 1000,
) -> Any:
    """A `pyspiel.Game`. A play that has no ending after `most_actions` by the players stops, and nobody gains."""
    if not find_spec("pyspiel"):
        raise InputError('this needs OpenSpiel; in a clone of cardproof, run: pip install ".[openspiel]"')
    if most_actions < 1:
        raise InputError(f"most_actions must be at least 1, not {most_actions}")
    from .game import game_of

    variant = load_game(game).variant(
        readings, players=players, size=size, ranks=ranks, suits=suits, as_written=as_written
    )
    return game_of(variant, most_actions)
