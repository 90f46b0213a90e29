"""Each bound and pruning rule against unpruned search. The kernels run here as the plain Python that they also are."""

import random
from collections import Counter

import pytest

from cardproof.models import apply_move, legal_moves, load_game, numbered_deal, start
from cardproof.models.cards import mask_of
from cardproof.solvers.cookie_monster.fewest_draws.kernels import exact, loose, par, plans, play
from cardproof.solvers.cookie_monster.fewest_draws.workspace import DrawsWorkspace
from cardproof.solvers.cookie_monster.kernels.search import NO_BUDGET, REFUTED, WON

SHAPES = [(1, 9, 150), (2, 6, 120), *(pytest.param(shape, marks=pytest.mark.slow) for shape in [(3, 4, 50), (4, 3, 8)])]


def prepared(deal, limit):
    w = DrawsWorkspace(2)
    w.set_deal(deal)
    par.read_deal(w)
    loose.forget(w)
    w.deadline, w.limit, w.best_draws = NO_BUDGET, limit, len(deal["stock"])
    return w


@pytest.mark.slow
def test_the_unpruned_search_agrees_with_the_interpreter(small_deals, unpruned):
    rules = load_game("cookie-monster-solitaire").variant()
    for deal in small_deals(1, 6, 20) + small_deals(2, 4, 15) + small_deals(3, 3, 3):
        first = start(rules, deal)
        seen, waiting, wins, positions = {first.key}, [first], [], 0
        while waiting:
            state = waiting.pop()
            positions += len(state.zone("hand")) == len(state.zone("row"))
            for move in legal_moves(state):
                child = apply_move(state, move)
                if child.winners:
                    wins.append(len(deal["stock"]) - len(child.zone("stock")))
                elif not child.over and child.key not in seen:
                    seen.add(child.key)
                    waiting.append(child)
        assert (min(wins, default=None), positions) == (unpruned(deal).par, len(unpruned(deal).positions))


@pytest.mark.parametrize("shape", SHAPES)
def test_the_compiled_solver_finds_the_unpruned_par(shape, small_deals, unpruned):
    space = DrawsWorkspace(2)
    for deal in small_deals(*shape):
        space.set_deal(deal)
        space.find_par()
        expected = unpruned(deal).par or len(deal["stock"])
        assert (space.bound, space.best_draws) == (expected, expected), deal


@pytest.mark.parametrize("shape", SHAPES)
def test_no_budget_gives_a_bound_above_par(shape, small_deals, unpruned):
    for steps in (1, 10, 100, 2500, 5000):
        space = DrawsWorkspace(1, steps)
        for deal in small_deals(*shape):
            space.set_deal(deal)
            space.find_par()
            assert space.bound <= (unpruned(deal).par or len(deal["stock"])) <= space.best_draws, deal


@pytest.mark.parametrize("shape", SHAPES)
def test_the_exact_search_finds_par_without_the_builder(shape, small_deals, unpruned):
    for deal in small_deals(*shape)[:40]:
        fewest = unpruned(deal).par or len(deal["stock"])
        if fewest > 1:
            assert exact.search(prepared(deal, fewest - 1)) == REFUTED, deal
        if fewest < len(deal["stock"]):
            assert exact.search(prepared(deal, fewest)) == WON, deal


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.slow
def test_a_winnable_deal_has_an_open_plan(shape, small_deals, unpruned):
    winnable = [deal for deal in small_deals(*shape) if unpruned(deal).par]
    assert winnable
    for deal in winnable:
        w = prepared(deal, unpruned(deal).par)
        par.start_dealt_plans(w, len(deal["row"]), NO_BUDGET)
        assert any(par.plan_is_open(w) for _ in iter(lambda w=w: plans.next_plan(w), False)), deal


def verdicts(w, position):
    """Whether each rule leaves the position open."""
    drawn, monster, row, hand = position
    head, live = w.size - len(row), mask_of([*row, *hand])
    play.set_up(w)
    for slot, card in enumerate(row, head):
        w.row[slot] = card
    plans.pin(w, drawn, head)
    w.plan_fuel = NO_BUDGET
    plans.start_plans(w, drawn, 1 << monster, live, len(row))
    food = plans.next_plan(w)
    in_time = plans.in_time(w, drawn, monster, live, head)
    reach = loose.has_plan(w, drawn, monster, live, head)
    loose.relax(w, drawn, monster, live, head)
    return {"food": food, "time": in_time, "reach": reach, "loose": loose.may_win(w, drawn, monster, live, head)}


@pytest.mark.parametrize("shape", SHAPES[:3])
def test_each_rule_prunes_losing_positions_and_no_others(shape, small_deals, unpruned):
    chance, pruned = random.Random(1), Counter()
    for deal in small_deals(*shape):
        game = unpruned(deal)
        positions = sorted(game.positions[1:], key=lambda position: (*position[:3], sorted(position[3])))
        for position in chance.sample(positions, min(len(positions), 25)):
            # The tightest limit that a winning position meets is the one most likely to show an unsafe rule.
            limit = game.fewest.get(position, len(deal["stock"]) - 1)
            closed = [rule for rule, is_open in verdicts(prepared(deal, limit), position).items() if not is_open]
            assert not (closed and position in game.fewest), (deal, position, closed)
            pruned.update(closed)
    assert set(pruned) == {"food", "time", "reach", "loose"}


@pytest.mark.parametrize("size", [5, 6, 8, 13, 21, 24])
def test_no_rule_prunes_a_winning_line_of_a_long_row(size):
    """Rows too long for unpruned search: every position along a replayed win must stay open."""
    rules, space, checked = load_game("cookie-monster-solitaire").variant(), DrawsWorkspace(8, 100_000), 0
    for number in range(1, 4):
        deal = numbered_deal(number, size)
        space.set_deal(deal)
        space.find_par()
        state = start(rules, deal)
        for move in space.line_found()[:-1]:
            state = apply_move(state, move)
            if move.verb != "swap":
                drawn = len(deal["stock"]) - len(state.zone("stock"))
                position = (drawn, state.zone("monster")[0], state.zone("row"), state.zone("hand"))
                assert all(verdicts(prepared(deal, space.best_draws), position).values()), (deal, position)
                checked += 1
    assert checked
