"""A game's claims as pytest tests, and the game as a Hypothesis state machine."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING

from ..models import load_game
from ..models.catalog import GameLike
from .check.checker import Check, Engine, Required, check, chosen_properties
from .check.properties import VACUOUS
from .setups import SetupOptions

if TYPE_CHECKING:
    from .conformance.game_machine import GameMachine
    from .conformance.implementations import Implementation


def claim_tests(
    game: GameLike,
    *,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
    properties: Iterable[str] = (),
    engine: Engine | None = None,
    require: Required = "tested",
    seconds: float | None = None,
    work: float = 1.0,
    seed: int = 0,
) -> Callable[[str], None]:
    """`test_rules = claim_tests("my_game.py")` gives pytest a test for each claim. The first to run checks them all."""
    import pytest

    loaded, setup_options = load_game(game), SetupOptions.of(readings, players, size, ranks, suits)
    names = [each.name for each in chosen_properties(setup_options.dealable_setups(loaded), properties)]

    @cache
    def checked() -> Check:
        fixed = vars(setup_options)
        return check(
            loaded, **fixed, properties=names, engine=engine, require=require, seconds=seconds, work=work, seed=seed
        )

    @pytest.mark.parametrize("claim", names)
    def test_claim(claim: str) -> None:
        result = next(result for result in checked().properties if result.name == claim)
        said = f"{result.origin.file}:{result.origin.line}: {claim} is {result.verdict} ({result.scope})"
        if result.verdict == "violated":
            pytest.fail("\n".join([said, str(result.witness or ""), f"To repeat: {checked().command}"]), pytrace=False)
        if checked().falls_short(result):
            pytest.fail(f"{said}, and {require} is required", pytrace=False)
        if result.vacuous:
            warnings.warn(f"{claim} holds vacuously: {VACUOUS}", stacklevel=1)

    return test_claim


def state_machine(
    game: GameLike,
    implementation: Callable[..., Implementation] | None = None,
    *,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
) -> type[GameMachine]:
    """`TestRules = state_machine("my_game.py").TestCase`. A subclass can add invariants about `self.state`.

    An `implementation` is called with each deal, and what it gives is played beside the model.
    """
    from .conformance.conformance_machine import ConformanceMachine
    from .conformance.game_machine import GameMachine

    chosen = SetupOptions.of(readings, players, size, ranks, suits).usual(load_game(game))
    chosen.check_dealable()
    if implementation is None:
        return type("Machine", (GameMachine,), {"variant": chosen})
    return type("Machine", (ConformanceMachine,), {"variant": chosen, "build": staticmethod(implementation)})
