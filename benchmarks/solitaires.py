"""Time the generated search for Golf and Black Hole beside a hand-written one. Needs a C compiler."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import process_time

from measuring import CARDPROOF, judge, run

from cardproof.models import Deal, load_game, start
from cardproof.models.cards import CARD_NAMED
from cardproof.solvers.effort import Effort
from cardproof.solvers.explicit.descent import DepthFirst

ROOT = Path(__file__).resolve().parent.parent


def deal_of(row) -> Deal:
    zones = {f"column {number}": cards for number, cards in enumerate(row["columns"], 1)}
    zones |= {"foundation": [row["foundation"]], "stock": row.get("stock", [])}
    return Deal({name: tuple(CARD_NAMED[card] for card in cards) for name, cards in zones.items()})


def by_hand(program: Path, rows) -> tuple[int, float]:
    lines = []
    for row in rows:
        stock, columns = row.get("stock", []), row["columns"]
        ranks = [
            CARD_NAMED[card].rank for card in (row["foundation"], *(c for cards in columns for c in cards), *stock)
        ]
        lines.append(" ".join(map(str, [int(not stock), len(columns), len(columns[0]), len(stock), *ranks])))
    done = subprocess.run([program], input="\n".join(lines), capture_output=True, text=True, check=True)
    results = [line.split() for line in done.stdout.splitlines()]
    assert [won == "1" for won, _, _ in results] == [row["winnable"] for row in rows]
    return sum(int(states) for _, states, _ in results), sum(float(seconds) for _, _, seconds in results)


def generated(rules: Path, rows) -> tuple[int, float]:
    """The search alone: not loading it, nor replaying its line."""
    variant, states, seconds = load_game(rules).variant(), 0, 0.0
    for row in rows:
        search = DepthFirst(start(variant, deal_of(row)), Effort())
        began = process_time()
        assert search.run() == row["winnable"]
        states, seconds = states + search.states, seconds + process_time() - began
    return states, seconds


def main() -> int:
    results = []
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "golf")
        run(os.environ.get("CC", "cc"), "-O2", "-march=native", Path(__file__).with_name("golf.c"), "-o", program)
        for name in "golf", "black-hole":
            rows = list(map(json.loads, (ROOT / "tests" / "data" / f"{name}.jsonl").read_text().splitlines()))
            rules = ROOT / "examples" / f"{name.replace('-', '_')}.py"
            rounds = [(generated(rules, rows), by_hand(program, rows)) for _ in range(2)]
            ours, theirs = (min(side, key=lambda each: each[1]) for side in zip(*rounds, strict=True))
            figure = f"{ours[1] / theirs[1]:.2f} times as long: {ours[1]:.2f} s against {theirs[1]:.2f} s"
            figure += f", for {ours[0]:,} and {theirs[0]:,} states"
            results.append(
                judge(f"{name}, {len(rows)} deals, against C", figure, ours[1] <= 2 * theirs[1], "at most 2")
            )
    command = (CARDPROOF, "find", "--game", ROOT / "examples" / "golf.py")
    seconds = min(run(*command).seconds for _ in range(3))
    return (
        0
        if all([*results, judge("a second run of a rules file", f"{seconds:.2f} s", seconds < 1.5, "about 1 s")])
        else 1
    )


if __name__ == "__main__":
    sys.exit(main())
