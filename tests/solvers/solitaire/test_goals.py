"""What `solve` and `hint` give for each goal, from a deal and from mid-game, and under each budget."""

from dataclasses import replace
from pathlib import Path

import pytest

from cardproof.models import InputError, apply_move, load_game, numbered_deal, parse_state, start
from cardproof.models.interpreter.steps import legal_steps
from cardproof.solvers import hint, solve
from cardproof.solvers.budget import Budget
from cardproof.solvers.solitaire.solver import solve_state

CELLS = Path(__file__).with_name("cells.py")
NEAR_THE_END = """Foundations: H-9 C-T D-9 S-8
Freecells: KD - - -
: KS QH JS
: 9S KH
: TS QC JD
: TH KC QD JC
: QS JH
: TD
:
:
"""


def layers(first):
    """By the interpreter: the states that each number of moves first reaches."""
    seen, layer = {(first.key, first.over)}, [first]
    while layer:
        yield layer
        after = (step.state for state in layer for step in legal_steps(state))
        layer = [state for state in after if (key := (state.key, state.over)) not in seen and not seen.add(key)]


def test_the_fewest_moves_and_the_best_score_are_the_interpreters():
    game, verdicts = load_game(CELLS), set()
    variant = game.variant(ranks=10, suits=1)
    for number in range(1, 7):
        deal = numbered_deal(number, game=variant)
        reached = list(layers(start(variant, deal)))
        fewest = next((moves for moves, layer in enumerate(reached) if any(each.winners for each in layer)), None)
        shortest, best = (solve(deal, game=game, goal=goal) for goal in ("moves", "score"))
        assert (shortest.moves, shortest.bound, shortest.optimal) == (fewest, fewest, fewest is not None)
        most_home = max(len(state.zone("home")) for layer in reached for state in layer)
        assert (best.score, best.bound, best.optimal, best.verdict) == (most_home, most_home, True, shortest.verdict)
        verdicts.add(shortest.verdict)
    assert verdicts == {"winnable", "unwinnable"}


def test_a_lost_deal_of_golf_has_a_best_line(cardproof):
    solved = cardproof("solve", 1, "--game", "golf", "--goal", "score", "--json")
    assert (solved.code, solved.json["score"], solved.json["optimal"]) == (1, 29, True)
    assert sum(move.startswith("play") for move in solved.json["line"]) == 29
    assert cardproof("replay", 1, "-", "--game", "golf", "--json", stdin=solved.out).json["verdict"] == "unfinished"


def test_what_solve_prints_of_a_position_is_read_back(cardproof, tmp_path):
    (tmp_path / "board.txt").write_text(NEAR_THE_END)
    solved = cardproof("solve", "board.txt", "--game", "freecell", "--goal", "moves", "--html", "line.html", "--json")
    assert solved.code == 0 and solved.json["optimal"] and solved.json["moves"] == solved.json["bound"] > 16
    (tmp_path / "solved.json").write_text(solved.out)
    assert cardproof("replay", "solved.json", "solved.json", "--game", "freecell").code == 0
    assert "KD" in (tmp_path / "line.html").read_text()


def test_hints_alone_win():
    state = parse_state(NEAR_THE_END, game="freecell")
    for _ in range(30):
        state = apply_move(state, advice.move) if (advice := hint(state)).move else state
    assert state.winners and advice.move is None


def test_a_hint_uses_no_hidden_card(cardproof):
    advice = cardproof("hint", 1, "--game", "golf", "--json").json
    assert advice["move"] and advice["line"] == [] and set(advice["position"]["stock"]) == {"?"}
    lost = cardproof("hint", 11982, "--game", "freecell", "--json")
    assert (lost.code, lost.json["move"], lost.json["assumes"]) == (1, None, ["spare-cards-go-home"])


def test_one_core_gives_the_line_that_two_do():
    variant = load_game("freecell").variant()
    for number in 169, 253:
        deal = numbered_deal(number, game=variant)
        one, two = (solve_state(start(variant, deal), deal, "win", Budget(memory=256, workers=n)) for n in (1, 2))
        assert one.verdict == "winnable" and (one.line, one.reason) == (two.line, two.reason)


def test_a_budget_that_runs_out_is_unknown():
    deal = numbered_deal(11982, game="freecell")
    for limit, amount in ("seconds", 1e-6), ("memory", 1):
        solution = solve(deal, game="freecell", **{limit: amount})
        assert (solution.verdict, solution.assumes) == ("unknown", ()) and f"stopped by {limit}" in solution.reason


def test_a_bound_on_the_moves_survives_a_small_memory():
    solution = solve(numbered_deal(1, game="freecell"), game="freecell", goal="moves", memory=8, seconds=300)
    assert 52 <= solution.bound < solution.moves and not solution.optimal and "stopped by memory" in solution.reason


def test_a_state_has_its_own_game():
    state = parse_state(NEAR_THE_END, game="freecell")
    with pytest.raises(InputError, match="not of golf"):
        solve(state, game="golf")
    with pytest.raises(InputError, match="not for one player"):
        solve(replace(state, variant=load_game("hearts").variant()))
    with pytest.raises(InputError, match="has no score"):
        solve(numbered_deal(1), goal="score")
