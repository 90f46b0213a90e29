"""Finding a game: a shipped one by name, or a rules file by path."""

import os
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from .errors import InputError, RulesError, unknown_name
from .ir.rules import Rulebook
from .language import Game
from .language.tracing import errors_placed_in
from .variant import Variant

# The game that a command about deals means if none is named.
SOLITAIRE = "cookie-monster-solitaire"
# What `audit --all` means.
FIRST_GAMES = (
    *("brain-injury", "container", "cookie-monster", SOLITAIRE, "cookie-witch"),
    *("hell", "junkie", "loss-of-goods", "memory-loss"),
)
GameLike: TypeAlias = Game | str | os.PathLike[str]

_MOST_BYTES = 50_000_000
_FILES = sorted(Path(__file__).with_name("games").glob("*/[a-z]*.py"), key=lambda path: path.name)
_SHIPPED = {path.stem.replace("_", "-"): path for path in _FILES}


def games() -> tuple[Game, ...]:
    """The games that come with cardproof."""
    return tuple(map(_shipped, _SHIPPED))


def load_game(game: GameLike) -> Game:
    """A shipped game, or the one that a rules file builds. A rules file is Python, and is run."""
    if isinstance(game, Game):
        return game
    if isinstance(game, str) and game in _SHIPPED:
        return _shipped(game)
    path = Path(game)
    if isinstance(game, str) and not (path.suffix or os.sep in game or os.path.isfile(game)):
        raise unknown_name("game", game, _SHIPPED)
    return _run(path)


def variant_of(game: GameLike | Variant) -> Variant:
    """A game that is not set up yet is set up as usual."""
    return game if isinstance(game, Variant) else load_game(game).variant()


def reference_to(book: Rulebook) -> str:
    """What `load_game` needs to load these rules again: a shipped game's name, or a path."""
    return book.name if str(_SHIPPED.get(book.name)) == book.origin.file else book.origin.file


def rules_files(*games: str) -> list[str]:
    """The files that `load_game` would run for these; with none, those of all the shipped games."""
    return [str(_SHIPPED.get(game, game)) for game in games or _SHIPPED]


@cache
def _shipped(name: str) -> Game:
    return _run(_SHIPPED[name])


def _run(path: Path) -> Game:
    file = os.path.abspath(path)
    try:
        with path.open("rb") as opened:
            source = opened.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the rules file {path}: {error.strerror}") from error
    if len(source) > _MOST_BYTES:
        raise InputError(f"the rules file {path} is over the limit of {_MOST_BYTES // 1_000_000} MB")
    # Dataclasses in a rules file look their module up while it runs.
    module = sys.modules["cardproof_rules"] = ModuleType("cardproof_rules")
    module.__file__ = file
    with errors_placed_in(file):
        exec(compile(source, file, "exec"), vars(module))
        found = list({id(value): value for value in vars(module).values() if isinstance(value, Game)}.values())
        if len(found) != 1:
            raise RulesError(f"a rules file builds one Game, and this builds {len(found)}", file, 1)
        found[0].book  # noqa: B018 - traces every rule now, so that a mistake shows at once
    return found[0]
