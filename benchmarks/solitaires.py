"""Time the generated search for Golf and Black Hole beside a hand-written one. Needs a C compiler."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from time import process_time

from measuring import CARDPROOF, Row, compiled, report, run

from cardproof.models import Deal, load_game, start
from cardproof.models.cards import CARD_NAMED
from cardproof.solvers.budget import Budget
from cardproof.solvers.search.dfs import DepthFirst

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 5


@dataclass(frozen=True)
class Searched:
    won: bool | None
    states: int
    seconds: float


def deal_of(line: str) -> Deal:
    row = json.loads(line)
    zones = {f"column {number}": cards for number, cards in enumerate(row["columns"], 1)}
    zones |= {"foundation": [row["foundation"]], "stock": row.get("stock", [])}
    return Deal({name: tuple(CARD_NAMED[card] for card in cards) for name, cards in zones.items()})


def by_hand(program: Path, deals: str) -> Iterator[Searched]:
    done = subprocess.run([program], input=deals, capture_output=True, text=True, check=True)
    for won, states, seconds in map(str.split, done.stdout.splitlines()):
        yield Searched(won == "true", int(states), float(seconds))


def generated(rules: Path, deals: str) -> Iterator[Searched]:
    """The search alone: not loading it, nor replaying its line."""
    variant = load_game(rules).variant()
    for line in deals.splitlines():
        search = DepthFirst(start(variant, deal_of(line)), Budget())
        began = process_time()
        yield Searched(search.run(), search.states, process_time() - began)


def against(baseline: Path, name: str) -> Row:
    deals = (ROOT / "tests" / "data" / f"{name}.jsonl").read_text()
    rules = ROOT / "examples" / f"{name.replace('-', '_')}.py"
    known = [json.loads(line)["winnable"] for line in deals.splitlines()]
    rounds = [(list(generated(rules, deals)), list(by_hand(baseline, deals))) for _ in range(ROUNDS)]
    if any([each.won for each in side] != known for sides in rounds for side in sides):
        sys.exit(f"a verdict on {name} is not the known one")
    states = " and ".join(f"{sum(each.states for each in side):,}" for side in rounds[0])
    ours, theirs = (min(sum(each.seconds for each in side) for side in sides) for sides in zip(*rounds, strict=True))
    measured = f"{ours / theirs:.2f} times as long: {ours:.2f} s against {theirs:.2f} s, for {states} states"
    return Row(f"{name}, {len(known)} deals", measured, ours <= 2 * theirs, "at most 2")


def second_run() -> Row:
    seconds = min(run(CARDPROOF, "find", "--game", ROOT / "examples" / "golf.py").seconds for _ in range(3))
    return Row("`find --game examples/golf.py`, once compiled", f"{seconds:.2f} s", seconds < 1.5, "about 1 s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--baseline", type=Path, help="a program that reads and writes as golf.c does (default: golf.c)"
    )
    given = parser.parse_args().baseline
    with tempfile.TemporaryDirectory() as folder:
        program = given.absolute() if given else compiled("golf.c", folder)
        report([against(program, "golf"), against(program, "black-hole"), second_run()])
