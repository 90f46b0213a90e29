"""Time `explore` beside SPIN, and native random play beside the interpreter. Needs spin and a C compiler."""

import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from itertools import islice
from pathlib import Path
from random import Random
from time import process_time

from measuring import CARDPROOF, Row, Run, fastest, report, run
from promela import model

from cardproof.models import Variant, load_game, read_deal, start
from cardproof.models.catalog import FIRST_GAMES
from cardproof.models.interpreter.machine import machine_of
from cardproof.models.interpreter.steps import step_by
from cardproof.solvers.budget import Budget
from cardproof.solvers.simulation.playouts import Playouts
from cardproof.solvers.simulation.worker import Sampling

DEALS = Path(__file__).resolve().parent.parent / "tests" / "data"
# SPIN's fastest exact search: no checks that it doesn't need, and a table that is large enough from the start.
SPIN_FLAGS = [
    "-O3",
    "-march=native",
    "-w",
    "-DSAFETY",
    "-DNOREDUCE",
    "-DNOBOUNDCHECK",
    "-DNOFAIR",
    "-DSFH",
    "-DNO_RESIZE",
]


def spin(deal: Path, positions: int) -> Run:
    """The search alone, without generating and compiling it."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("deal.pml").write_text(model(read_deal(deal)))
        run("spin", "-a", "deal.pml")
        run(os.environ.get("CC", "cc"), *SPIN_FLAGS, "-o", "pan", "pan.c")
        done = run("./pan", "-n", "-b", "-m100000", f"-w{positions.bit_length()}")
    if "errors: 0" not in done.output or int(re.search(r"(\d+) states, stored", done.output)[1]) != positions:
        sys.exit(f"SPIN does not count {positions} positions:\n{done.output}")
    return done


def exploring() -> Iterator[Row]:
    each = {}
    for name in "medium", "large":
        deal = DEALS / f"explore-{name}.txt"
        command = [CARDPROOF, "explore", "cookie-monster-solitaire", "--deal", deal, "--count-only", "--json"]
        ours = fastest(run(*command) for _ in range(3))
        positions = json.loads(ours.output.splitlines()[-1])["positions"]
        theirs = spin(deal, positions)
        each[name] = (ours.seconds / positions, theirs.seconds / positions)
        lead = theirs.seconds / ours.seconds
        figure = f"{ours.seconds:.2f} s against {theirs.seconds:.2f} s: {lead:.1f} times as fast"
        yield Row(f"explore, {positions:,} positions, against SPIN", figure, lead >= 1, "at least 1")
    sizes = [f"{done.megabytes * 2**20 / positions:.1f}" for done in (ours, theirs)]
    lean = ours.megabytes <= theirs.megabytes
    yield Row("bytes a position on the large deal", " against ".join(sizes), lean, "no more than SPIN")
    growth = [large / medium for large, medium in zip(each["large"], each["medium"], strict=True)]
    figure = f"{growth[0]:.2f} times against {growth[1]:.2f}"
    yield Row("time a position, large over medium", figure, growth[0] <= growth[1], "no more than SPIN")


def interpreted_moves_a_second(variant: Variant) -> float:
    """A rule at random, then one of its first 20 choices, which spares the interpreter listing them all."""
    machine, random, moves, began = machine_of(variant.book), Random(0), 0, process_time()
    while process_time() - began < 1:
        state = start(variant, variant.deal_from(random.sample(variant.deck, len(variant.deck))))
        for _ in range(300):
            if not (rules := [rule for rule in machine.in_force(state) if machine.is_enabled(rule, state)]):
                break
            rule = random.choice(rules)
            step = step_by(rule, random.choice(list(islice(machine.choices(rule, state), 20))), state)
            state, moves = step.state, moves + 1 + sum(firing.rule.draws for firing in step.firings[1:])
    return moves / (process_time() - began)


def random_play() -> Iterator[Row]:
    """Moves and draws a second of CPU; dealing is paid for, and not counted."""
    for game in map(load_game, FIRST_GAMES):
        variant, budget = game.variant(), Budget(workers=1)
        Playouts(Sampling(variant), 1, budget)
        began = process_time()
        played = Playouts(Sampling(variant, most_moves=300), 30_000, budget)
        dealing = played.games * (1 + sum(count for _, _, count in variant.shares))
        native = (played.steps - dealing) / (process_time() - began)
        lead = native / interpreted_moves_a_second(variant)
        figure = f"{native / 1e6:.1f} million moves a second, {lead:.0f} times the interpreter"
        yield Row(f"random play of {game.name}", figure, lead >= 50, "at least 50")


if __name__ == "__main__":
    report(exploring(), random_play())
