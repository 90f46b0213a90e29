"""Explicit search: exact counts, what the edges show, and its budgets."""

import json
from pathlib import Path

import llvmlite.binding
import networkx
import pydot
import pytest

from cardproof.models import load_game, parse_deal, read_deal, start
from cardproof.models.interpreter.machine import machine_of
from cardproof.models.interpreter.steps import legal_steps
from cardproof.solvers.budget import Budget
from cardproof.solvers.codegen import bits, compiled_game
from cardproof.solvers.codegen.dealing import undealt
from cardproof.solvers.search.state_space import StateSpace
from cardproof.verify import explore, state_graph

from ..rules_files import edited
from ..solvers.codegen.agreement import count_positions

SOLITAIRE, DATA = "cookie-monster-solitaire", Path(__file__).parent.parent / "data"
ROWS = [json.loads(line) for line in (DATA / "small-deals.jsonl").read_text().splitlines()]


def deal_of(row):
    return parse_deal("\n".join(f"{zone}: {row[zone]}" for zone in ("row", "hand", "stock")))


@pytest.mark.slow
def test_known_counts_of_small_deals():
    for row in ROWS:
        found = explore(SOLITAIRE, deal=deal_of(row), count_only=True)
        assert (found.positions, found.complete, found.winnable) == (row["positions"], True, row["par"] is not None)


@pytest.mark.parametrize(
    "sizes", [range(100), pytest.param(range(100, 3000), marks=pytest.mark.slow)], ids=["small", "larger"]
)
def test_the_interpreter_counts_the_same(sizes):
    variant = load_game(SOLITAIRE).variant()
    for row in ROWS:
        if row["positions"] in sizes:
            assert count_positions(start(variant, deal_of(row))) == row["positions"]


@pytest.mark.parametrize(
    "name", ["small", *(pytest.param(name, marks=pytest.mark.slow) for name in ("medium", "large"))]
)
def test_known_counts_of_larger_deals(cardproof, name):
    path = DATA / f"explore-{name}.txt"
    result = cardproof("explore", SOLITAIRE, "--deal", path, "--count-only", "--json")
    assert (result.code, result.json["complete"], result.json["deadlocks"]) == (0, True, None)
    assert f"# positions: {result.json['positions']}\n" in path.read_text()


def test_the_result_does_not_depend_on_the_cores():
    variant, deal = load_game(SOLITAIRE).variant(), read_deal(DATA / "explore-small.txt")
    spaces = [StateSpace(variant, deal, Budget(workers=workers), judging=False) for workers in (1, 3)]
    assert [space.run() for space in spaces] == ["complete"] * 2
    assert spaces[0].search.layers == spaces[1].search.layers
    assert spaces[0].trace_round(by_choice=True).moves == spaces[1].trace_round(by_choice=True).moves


@pytest.mark.parametrize("instructions", [False, True])
def test_with_and_without_the_instructions_that_gather_bits(monkeypatch, tmp_path, instructions):
    if instructions and not llvmlite.binding.get_host_cpu_features().get("bmi2"):
        pytest.skip("this processor lacks them")
    monkeypatch.setenv("CARDPROOF_CACHE", str(tmp_path))
    monkeypatch.setattr(compiled_game, "_LOADED", {})
    monkeypatch.setattr(bits, "has_fast_bmi2", lambda: instructions)
    assert explore(SOLITAIRE, deal=deal_of(ROWS[0])).positions == ROWS[0]["positions"]


def test_all_deals_of_a_small_deck():
    variant = load_game(SOLITAIRE).variant(size=1, ranks=3, suits=2)
    found = explore(SOLITAIRE, size=1, ranks=3, suits=2)
    assert (found.positions, found.up_to_suits) == (count_positions(undealt(variant)), False)


@pytest.mark.slow
def test_states_up_to_suits_are_the_rank_counts():
    first = undealt(load_game("memory-loss").variant(size=1, ranks=2, suits=4))
    machine, states, keys, classes = machine_of(first.variant.book), [first], set(), set()
    for state in states:
        if machine.at_rest(state):
            ranks = [tuple(card.rank for card in state.zone(zone)) for zone in ("hand 1", "hand 2", "table", "stock")]
            classes.add((*ranks, state.player))
        for step in legal_steps(state):
            if not (step.state.over or step.state.fault or step.state.key in keys):
                keys.add(step.state.key)
                states.append(step.state)
    found = explore("memory-loss", size=1, ranks=2, suits=4)
    assert (found.positions, found.up_to_suits) == (len(classes), True)


STUCK = '''

@game.must_not(play)
def no_twos(card):
    """A two cannot be played."""
    return card.rank == 2


@game.may()
def juggle():
    """With a red two, something happens and nothing changes."""
    require(hand.any(lambda card: card == "2D"))
'''
ODD_GAP = '''

@game.may()
def drop():
    """The text is silent."""
    gap('"dropped" <\\\\b>:')
'''


def test_deadlocks_traps_and_cycles_are_those_that_networkx_finds(tmp_path):
    found = explore(edited(tmp_path, "shed", more=STUCK), size=2, ranks="A2K", suits=2)
    graph = state_graph(found)
    kinds = networkx.get_node_attributes(graph, "kind")
    positions = [node for node in graph if kinds[node] == "position"]
    ahead = {node: networkx.descendants(graph, node) | {node} for node in positions}
    doomed = [node for node in positions if not any(kinds[later] == "ending" for later in ahead[node])]
    circling = {node for part in networkx.strongly_connected_components(graph) if len(part) > 1 for node in part}
    circling |= set(networkx.nodes_with_selfloops(graph))
    cores = {node for part in networkx.attracting_components(graph) for node in part} & circling
    assert found.positions == len(positions)
    assert 0 < found.deadlocks == sum(graph.out_degree(node) == 0 for node in positions)
    assert 0 < found.traps == sum(bool(ahead[node] & cores) for node in doomed)
    assert 0 < found.cycles == len(circling)


@pytest.mark.slow
def test_graph_files_are_read_back(cardproof, tmp_path):
    options = [edited(tmp_path, "shed", more=STUCK + ODD_GAP), "--size", 1, "--ranks", 2, "--suits", 2]
    assert cardproof("explore", *options, "--graph", "g.graphml").code == 0
    assert cardproof("explore", *options, "--graph", "g.dot").code == 0
    graph, (dot,) = networkx.read_graphml("g.graphml"), pydot.graph_from_dot_file("g.dot")
    assert "juggle" in [label for *_, label in graph.edges(data="label")]
    assert 'gap: "dropped" <\\b>:' in [label for _, label in graph.nodes(data="label")]
    assert '"gap: \\"dropped\\" <\\\\b>:"' in [node.get_label() for node in dot.get_nodes()]
    assert len(dot.get_edges()) == graph.number_of_edges()
    assert ".graphml, .dot or .gv" in cardproof("explore", *options, "--graph", "g.png").err


@pytest.mark.parametrize(("budget", "amount"), [("seconds", 0.2), ("memory", 8)])
def test_a_search_that_meets_its_budget_is_unknown(cardproof, budget, amount):
    result = cardproof("explore", SOLITAIRE, "--deal", 1, f"--{budget}", amount, "--json")
    assert (result.code, result.json["complete"], result.json["stopped_by"]) == (3, False, budget)
    assert result.json["verdict"] == "unknown" and result.json["states"] > 0
    assert result.json["winnable"] is result.json["deadlocks"] is None


def test_a_deal_file_of_another_game(cardproof, tmp_path):
    (tmp_path / "deal.txt").write_text("hand 1: 2C 3C\nhand 2: 2D 9C\ntable: 2H 4C 5C 6C\nstock: 3D\n")
    assert cardproof("explore", "memory-loss", "--deal", "deal.txt", "--json").json["winnable"] is True
    assert "takes no size" in cardproof("explore", "memory-loss", "--deal", "deal.txt", "--size", 2).err
