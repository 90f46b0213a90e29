"""The encoding means what the interpreter does."""

from itertools import islice
from pathlib import Path

import pytest

from cardproof.models import games, load_game
from cardproof.solvers.smt.encoding.statements import Effect
from cardproof.solvers.smt.samples import Walker

from .agreement import assert_agrees


def states_of(variant, steps, seed=0):
    walker = Walker(variant, seed)
    state = walker.deal()
    for _ in range(steps):
        yield state
        firing = walker.step(state)
        state = firing.state if firing else walker.deal()


@pytest.mark.slow
@pytest.mark.parametrize("game", games(), ids=lambda game: game.name)
def test_full_deck(game):
    for state in islice(states_of(game.variant(), 40), 2, None, 7):
        assert_agrees(state)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "readings", "players", "size"),
    [
        ("cookie-monster-solitaire", {"new-monster": "hand-or-row", "discard": "after-feeding", "ace": "high"}, 1, 3),
        ("cookie-monster", {"lucky": "on", "lucky-ban": "all", "trade": "uneven"}, 2, 2),
        ("memory-loss", {}, 3, 2),
        ("junkie", {}, 2, 5),
        (Path(__file__).with_name("medley.py"), {}, 3, 2),
    ],
)
def test_small_deck(name, readings, players, size):
    variant = load_game(name).variant(readings, players=players, size=size, ranks="A3K")
    for number, state in enumerate(states_of(variant, 30)):
        assert_agrees(state, ask_z3=number == 3)


def test_a_wrong_encoding_is_noticed(monkeypatch):
    monkeypatch.setattr(Effect, "_exchange", lambda *_: None)
    variant = load_game("cookie-monster-solitaire").variant(size=3, ranks=3)
    with pytest.raises(AssertionError):
        for state in states_of(variant, 50):
            assert_agrees(state, ask_z3=False)
