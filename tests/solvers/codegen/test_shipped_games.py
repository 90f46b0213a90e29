"""One suite for every shipped game."""

import os
from itertools import count
from pathlib import Path

import pytest

from cardproof.models import games, load_game, numbered_deal, start
from cardproof.models.catalog import FIRST_GAMES
from cardproof.models.formats.move_text import read_moves
from cardproof.models.interpreter.observations import counters_of, outcome_of, zones_of
from cardproof.models.interpreter.steps import take_step
from cardproof.solvers import solve
from cardproof.solvers.budget import Budget
from cardproof.solvers.goals import Goal
from cardproof.solvers.simulation.playouts import Playouts
from cardproof.solvers.simulation.worker import Sampling
from cardproof.solvers.small_decks import live_rules
from cardproof.verify.audit.plan import trials_of

from ...solitaires import SOLITAIRES
from .agreement import assert_native_agrees, random_steps

PLAYTHROUGHS = Path(__file__).parent / "playthroughs"
pytestmark = pytest.mark.parametrize("name", [game.name for game in games()])


@pytest.mark.slow
def test_native_code_agrees_with_the_interpreter(name):
    game = load_game(name)
    assert_native_agrees(game.variant(), plays=1, most_moves=60, every=4)
    others = {point.name: point.readings[-1].name for point in game.open_points}
    players = game.players[min(1, len(game.players) - 1)]
    assert_native_agrees(
        game.variant(others, players=players, size=min(3, game.variant().size)), plays=3, most_moves=40, every=3
    )


@pytest.mark.slow
def test_every_rule_fires(name):
    game, seen = load_game(name), set()
    rules = {Goal("fires", rule.name) for rule in game.book.rules if not rule.derived}
    rules |= {Goal("meets", claim.name) for claim in game.book.claims if claim.kind == "applies"}
    setups = [game.variant(players=players) for players in game.players] + [game.variant(size=2)]
    if name in FIRST_GAMES:
        setups.append(game.variant(size=1, ranks=["9", "T", "J"]))  # where play soon runs dry
    if name in SOLITAIRES:  # random play seldom wins
        won = next(filter(None, (solve(numbered_deal(n, game=game), game=game, seconds=300).replay for n in count(2))))
        seen |= {Goal("fires", each.rule.name) for step in won.steps for each in step.firings if not each.rule.derived}
    for setup, games_each in *((setup, 1000) for setup in setups), (game.variant(), 30_000):
        for trial in trials_of(setup, {}):
            if wanted := set(live_rules(trial.variant)) - seen:
                playouts = Playouts(Sampling(trial.variant, "swarm", most_moves=600), games_each, Budget())
                for goal in filter(playouts.count_of, wanted):
                    sighting = playouts.count_of(goal)
                    run = playouts.trace(sighting.where, sighting.steps).run()
                    assert any(goal.shown_by(run.cut(moves)) for moves in range(len(run.steps), -1, -1))
                    seen.add(goal)
    assert seen == rules


def transcript(game, moves):
    variant = game.variant()
    state, lines = start(variant, numbered_deal(1, game=variant)), []
    for move in read_moves(game.book, moves, "the playthrough"):
        before, state = zones_of(state), take_step(state, move).state
        changed = [f"{z.name}: {z.words}" for z in zones_of(state) if z not in before and z.kind != "stock"]
        facts = [*changed, *counters_of(state), outcome_of(state) or f"player {state.player} to move"]
        lines += [str(move), *(f"    {fact}".rstrip() for fact in facts)]
    return "\n".join(lines) + "\n"


def test_a_recorded_playthrough_is_unchanged(name):
    """After a deliberate change of the rules, RECORD_PLAYTHROUGHS=1 records them again, for the diff to show."""
    game, path = load_game(name), PLAYTHROUGHS / f"{name}.txt"
    if os.environ.get("RECORD_PLAYTHROUGHS"):
        path.write_text(transcript(game, varied_play(game)))
    recorded = path.read_text()
    assert transcript(game, [line for line in recorded.splitlines() if not line.startswith(" ")]) == recorded


def varied_play(game):
    """Of some random plays of deal 1, a short one that ends and fires the most rules."""
    variant = game.variant()
    first = start(variant, numbered_deal(1, game=variant))
    plays = [list(random_steps(first, seed, 120)) for seed in range(40)]

    def variety(steps):
        return steps[-1].state.over, len({firing.rule for step in steps for firing in step.firings}), -len(steps)

    return [str(step.move) for step in max(plays, key=variety)]
