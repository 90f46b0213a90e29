"""The shipped FreeCell, Baker's Game and Klondike, and the solver's lines, against naive referees."""

from copy import deepcopy
from random import Random

import pytest

from cardproof import models, solvers

from .naive_solitaires import BakersGame, FreeCell, Klondike


def set_up(name, readings, number):
    variant = models.load_game(name).variant(readings)
    deal = models.numbered_deal(number, game=variant)
    zones = {label: list(map(str, cards)) for label, cards in deal.zones.items()}
    columns = [cards for label, cards in zones.items() if label.startswith("column")]
    if name == "klondike":
        assert list(map(len, columns)) == [1, 2, 3, 4, 5, 6, 7]
        return models.start(variant, deal), Klondike(columns, zones["stock"], int(readings.get("draw", 3)))
    assert list(map(len, columns)) == [7, 7, 7, 7, 6, 6, 6, 6]
    referee = (FreeCell if name == "freecell" else BakersGame)(columns, int(readings.get("cells", 4)))
    return models.start(variant, deal), referee


def agreed_moves(state, referee):
    moves = list(models.legal_moves(state))
    assert sorted(map(str, moves)) == sorted(referee.moves())
    return [move for move in moves if str(move) != "resign"]


def play_randomly(state, referee, random, length):
    for _ in range(length):
        if not (moves := agreed_moves(state, referee)):
            return
        referee.play(str(move := random.choice(moves)))
        state = models.apply_move(state, move)


@pytest.mark.parametrize(
    ("name", "readings"),
    [
        *[("freecell", {"cells": cells}) for cells in "43210"],
        *[("bakers-game", {"cells": cells}) for cells in "42"],
        *[("klondike", {"draw": draw}) for draw in "312"],
    ],
    ids=str,
)
def test_random_plays_offer_the_same_moves(name, readings):
    for number in 1, 2:
        play_randomly(*set_up(name, readings, number), Random(number), 30)


@pytest.mark.parametrize(
    ("name", "readings", "number"),
    [
        ("freecell", {}, 1),
        ("klondike", {}, 2),
        pytest.param("freecell", {"cells": "2"}, 2, marks=pytest.mark.slow),
        pytest.param("bakers-game", {}, 2, marks=pytest.mark.slow),
        pytest.param("klondike", {"draw": "1"}, 2, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_the_solvers_line_wins(name, readings, number):
    """Random plays branch off it, since from the deal they seldom empty a column or build a long run."""
    (state, referee), random = set_up(name, readings, number), Random(number)
    for index, move in enumerate(solvers.solve(state).line):
        agreed_moves(state, referee)
        if index % 8 == 7:
            play_randomly(state, deepcopy(referee), random, 10)
        referee.play(str(move))
        state = models.apply_move(state, move)
    assert referee.is_won and state.winners
    assert agreed_moves(state, referee) == []
