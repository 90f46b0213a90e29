"""Both goals, from deals and from mid-game, under the readings, against unpruned search of the model itself."""

import heapq
import random
from collections import defaultdict
from itertools import count, product

import pytest

from cardproof.models import Position, apply_move, legal_moves, load_game, numbered_deal, replay, start
from cardproof.solvers import census, find, solve
from cardproof.solvers.cookie_monster import solver
from cardproof.solvers.cookie_monster.fewest_moves.kernels import layout
from cardproof.solvers.cookie_monster.fewest_moves.workspace import MovesWorkspace
from cardproof.solvers.cookie_monster.rules import Rules

GAME = load_game("cookie-monster-solitaire")
POINTS = {
    point.name: [reading.name for reading in point.readings]
    for point in GAME.open_points
    if point.name != "new-monster"
}
SINGLE = [{point: reading} for point, readings in POINTS.items() for reading in readings[1:]]
MIXED = [
    {"settle": "bite-first", "discard": "after-feeding"},
    {"settle": "net", "discard": "after-feeding", "empty-stock": "failed-draw", "ace": "high"},
    {"settle": "bite-first", "early-swap": "yes", "empty-stock": "failed-draw"},
]


def named(readings):
    return ",".join(map("=".join, readings.items())) or "standard"


@pytest.fixture(autouse=True)
def _brief_shortening(monkeypatch):
    monkeypatch.setattr(solver, "SHORTENING_STEPS", 2000)


def every_state(first):
    """The interpreter's states, and for each goal the least that wins from each of them."""
    states, waiting, parents = {first.key: first}, [first], defaultdict(list)
    while waiting:
        state = waiting.pop()
        for move in legal_moves(state):
            child = apply_move(state, move)
            cost = {"draws": len(state.zone("stock")) - len(child.zone("stock")), "moves": move.verb != "discard"}
            parents["won" if child.winners else child.key].append((state.key, cost))
            if not child.over and child.key not in states:
                states[child.key] = child
                waiting.append(child)
    fewest, order = {"draws": {}, "moves": {}}, count()
    for goal, least in fewest.items():
        heap = [(0, 0, "won")]
        while heap:
            total, _, key = heapq.heappop(heap)
            if key not in least:
                least[key] = total
                for parent, cost in parents[key]:
                    heapq.heappush(heap, (total + cost[goal], next(order), parent))
    return states, fewest


def agree(deal, readings, positions):
    first, chance = start(GAME.variant(readings), deal), random.Random(1)
    states, fewest = every_state(first)
    # A position can't say that a draw is due.
    later = [state for state in states.values() if state.zone("monster") and not state.counter("due")]
    space, rules = MovesWorkspace(8), Rules.of(readings)
    for state in [first, *chance.sample(later, min(positions, len(later)))]:
        position = Position.of(state)
        for goal, least in fewest.items():
            found = solve(position, goal=goal, readings=readings, seconds=float("inf"), memory=8)
            best = least.get(state.key)
            expected = ("unwinnable" if best is None else "winnable", best, best, best is not None)
            assert (found.verdict, getattr(found, goal), found.bound, found.optimal) == expected, (position, goal)
        # With no line to start from, and on any budget, the kernels of fewest_moves bracket the truth.
        for steps in 30, 300, 30_000:
            space.set_position(position, rules, steps)
            space.fewest_moves(None)
            assert space.bound <= fewest["moves"].get(state.key, layout.NEVER) <= space.best, position
            space.fewest_draws()
            losing = rules.losing_draws(position.stock_size)
            assert space.bound <= fewest["draws"].get(state.key, losing) <= space.best, position
    return first.key in fewest["draws"]


@pytest.mark.parametrize("readings", [{}, *SINGLE, *MIXED], ids=named)
def test_the_solver_agrees_with_the_model(readings, small_deals):
    deals = small_deals(1, 5, 8) + small_deals(2, 3, 8)
    assert {agree(deal, readings, 2) for deal in deals} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("readings", [{}, *MIXED], ids=named)
def test_three_cookies_agree_with_the_model(readings, small_deals):
    for deal in small_deals(3, 2, 2):
        agree(deal, readings, 20)


@pytest.mark.slow
def test_every_combination_agrees_with_the_model(small_deals):
    combinations = [dict(zip(POINTS, chosen, strict=True)) for chosen in product(*POINTS.values())]
    deals = small_deals(2, 3, len(combinations))
    assert {agree(deal, readings, 3) for deal, readings in zip(deals, combinations, strict=True)} == {True, False}


@pytest.mark.parametrize("readings", SINGLE + MIXED, ids=named)
def test_a_census_wins_what_solve_wins(readings):
    solutions = [solve(numbered_deal(number), readings=readings, seconds=float("inf")) for number in (1, 2)]
    counts = census(1, 2, readings=readings, workers=1)
    assert {score.number: score.par for score in counts.hardest} == {1: solutions[0].draws, 2: solutions[1].draws}
    assert replay(numbered_deal(1), solutions[0].line, readings=readings).verdict == "won"


def test_par_can_be_no_draws_or_the_whole_stock():
    (free,) = find(par=0, readings={"settle": "net"}, workers=1, seconds=float("inf"), steps=1_000_000).deals
    assert (free.verdict, solve(numbered_deal(free.number), readings={"settle": "net"}).draws) == ("winnable", 0)
    late = {"empty-stock": "failed-draw"}
    (last,) = find(par=4, size=24, first=1_345_890, last=1_345_900, readings=late, workers=1).deals
    assert solve(numbered_deal(last.number, 24), readings=late).draws == 4
    assert solve(numbered_deal(last.number, 24)).verdict == "unwinnable"


@pytest.mark.parametrize("size", [4, 6, 9, 13, 20])
def test_the_untuned_search_brackets_the_tuned_par(size):
    """Rows too long for unpruned search. The two sets of kernels share no bound."""
    space = MovesWorkspace(16)
    for number in range(1, 9):
        deal = numbered_deal(number, size)
        tuned = solve(deal, seconds=float("inf"))
        space.set_position(Position.of(deal), Rules(), 300_000)
        space.fewest_draws()
        assert space.bound <= tuned.draws <= space.best, deal
        space.fewest_moves(None)
        assert space.bound <= tuned.moves, deal
