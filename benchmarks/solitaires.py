"""Time the general solitaire solver beside its peers, on one core. Needs a C compiler and Freecell Solver."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from time import perf_counter, process_time
from typing import TypeVar

from measuring import CARDPROOF, Row, compiled, report, run

from cardproof.models import Deal, load_game, numbered_deal, parse_deal, start
from cardproof.models.catalog import GameLike
from cardproof.solvers import solve
from cardproof.solvers.budget import Budget
from cardproof.solvers.solitaire.forms import Forms
from cardproof.solvers.solitaire.portfolio import Portfolio
from cardproof.solvers.solitaire.starts import from_state

T = TypeVar("T")
ROOT = Path(__file__).resolve().parent.parent
ROUNDS, FREECELL_DEALS, KLONDIKE_DEALS, KLONDIKE_SECONDS = 3, 32_000, 100, 10


def rows_of(name: str) -> list[dict]:
    return [json.loads(line) for line in (ROOT / "tests" / "data" / f"{name}.jsonl").read_text().splitlines()]


def deal_of(row: dict, game: GameLike) -> Deal:
    zones = {f"column {number}": cards for number, cards in enumerate(row["columns"], 1)}
    return parse_deal(json.dumps(zones | {key: row[key] for key in ("foundation", "stock") if key in row}), game=game)


def timed(task: Callable[[], T]) -> tuple[T, float]:
    """In seconds of CPU, those of other programs included."""

    def now() -> float:
        return process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = now()
    return task(), now() - began


def decided(game: GameLike, deals: list[Deal]) -> tuple[list[bool], float]:
    """The search alone: not loading it, nor shortening and replaying its line."""
    variant, budget = load_game(game).variant(), Budget(memory=1024)
    portfolio = Portfolio(Forms(variant, budget), budget, watched=False)
    portfolio.relaxation  # noqa: B018 - compiles it
    starts = [from_state(start(variant, deal)) for deal in deals]
    return timed(lambda: [bool(portfolio.decide(each).finder) for each in starts])


def against_c(baseline: Path, name: str, *, shipped: bool) -> Row:
    rows, rules = rows_of(name), name if shipped else ROOT / "examples" / f"{name.replace('-', '_')}.py"
    deals, text, ours, theirs = (
        [deal_of(row, rules) for row in rows],
        "".join(json.dumps(row) + "\n" for row in rows),
        [],
        [],
    )
    for _ in range(ROUNDS):
        won, seconds = decided(rules, deals)
        printed = subprocess.run([baseline], input=text, capture_output=True, text=True, check=True).stdout.splitlines()
        if not won == [row["winnable"] for row in rows] == [line.startswith("true") for line in printed]:
            sys.exit(f"a verdict on {name} is not the known one")
        ours.append(seconds)
        theirs.append(sum(float(line.split()[2]) for line in printed))
    measured = f"{min(ours) / min(theirs):.2f} times as long: {min(ours):.2f} s against {min(theirs):.2f} s"
    game = f"`{name}`" if shipped else f"`examples/{Path(rules).name}`"
    return Row(f"{game}, {len(rows)} deals, against C", measured, min(ours) <= 1.5 * min(theirs), "at most 1.5")


def freecell_census() -> Iterator[Row]:
    ours = (CARDPROOF, "census", f"1..{FREECELL_DEALS}", "--game", "freecell", "--workers", 1, "--json")
    run(*ours[:2], "1..1", *ours[3:])
    counted, seconds = timed(lambda: json.loads(run(*ours).output))
    _, peer = timed(lambda: run("freecell-solver-range-parallel-solve", 1, FREECELL_DEALS, 1000, "-l", "lg"))
    holds = (counted["winnable"], counted["unwinnable"]) == (FREECELL_DEALS - 1, 1)
    yield Row(
        "FreeCell deals 1 to 32,000", f"{counted['winnable']:,} won, {counted['unwinnable']} lost", holds, "all but one"
    )
    measured = f"{seconds / peer:.1f} times as long: {seconds:.1f} s against {peer:.1f} s"
    yield Row("that census, against Freecell Solver", measured, seconds <= 5 * peer, "at most 5")


def by_solvitaire(program: Path, row: dict, folder: str) -> bool | None:
    """Its face-down cards are in lower case, and its stock runs the other way."""
    columns = [column.replace("T", "10").split() for column in row["columns"]]
    piles = [[*(card.lower() for card in column[:-1]), column[-1]] for column in columns]
    board = Path(folder, "deal.json")
    board.write_text(json.dumps({"tableau piles": piles, "stock": row["stock"].replace("T", "10").split()[::-1]}))
    options = ("--type", "klondike", "--classify", "--streamliners", "smart-solvability")
    last = run(program, *options, "--timeout", 1000 * KLONDIKE_SECONDS, board).output.strip().split(",")[-1].strip()
    return {"solved": True, "unsolvable": False}.get(last)


def klondike(solvitaire: Path | None, folder: str) -> Iterator[Row]:
    rows = rows_of("klondike")[:KLONDIKE_DEALS]
    deals, known = [deal_of(row, "klondike") for row in rows], [row["winnable"] for row in rows]
    won, search = decided("klondike", deals)
    verdicts, whole = timed(lambda: [solve(deal, game="klondike", seconds=KLONDIKE_SECONDS).verdict for deal in deals])
    ours = [{"winnable": True, "unwinnable": False}.get(verdict) for verdict in verdicts]
    theirs, peer = timed(lambda: [by_solvitaire(solvitaire, row, folder) if solvitaire else None for row in rows])
    if any(given not in (None, true) for side in (won, ours, theirs) for given, true in zip(side, known, strict=True)):
        sys.exit("a verdict on Klondike is not the known one")
    count, peer_count = (len(side) - side.count(None) for side in (ours, theirs))
    against = f", against Solvitaire's {peer_count}" * bool(solvitaire)
    yield Row(
        f"Klondike, {len(rows)} deals at {KLONDIKE_SECONDS} s each",
        f"{count} decided{against}",
        count > peer_count,
        "more",
    )
    for figure, seconds in ("`solve` on those, with shortening and replay", whole), ("the search alone", search):
        measured = (
            f"{peer / seconds:.1f} times as fast: {seconds:.1f} s against {peer:.0f} s"
            if solvitaire
            else f"{seconds:.1f} s"
        )
        yield Row(figure, measured, not solvitaire or peer >= 5 * seconds, "at least 5")


def lines(
    figure: str, game: GameLike, readings: dict[str, str], deals: int, seconds: int, least: int
) -> tuple[Row, float]:
    solve(numbered_deal(1, game=game), game=game, readings=readings, seconds=1)
    moves, slowest = [], 0.0
    for number in range(1, deals + 1):
        began = perf_counter()
        moves.append(solve(numbered_deal(number, game=game), game=game, readings=readings, seconds=seconds).moves)
        slowest = max(slowest, perf_counter() - began)
    won = list(filter(None, moves))
    measured = f"{len(won)} won, in {mean(won):.1f} moves on average; the slowest took {slowest:.1f} s"
    return Row(f"{figure}, deals 1 to {deals} at {seconds} s each", measured, len(won) >= least, f"{least} won"), mean(
        won
    )


def wins() -> Iterator[Row]:
    row, moves = lines("FreeCell", "freecell", {}, 100, 30, 100)
    yield Row(row.figure, row.measured, row.holds and moves <= 100, "all won, in at most 100")
    yield lines("`examples/plain_freecell.py`", ROOT / "examples" / "plain_freecell.py", {}, 20, 10, 19)[0]
    for suits in "1", "2", "4":
        yield lines(f"Spider with `suits={suits}`", "spider", {"suits": suits}, 20, 60, 18)[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="a program that reads and writes as golf.c does")
    parser.add_argument("--solvitaire", type=Path, default=os.environ.get("SOLVITAIRE"), help="[default: $SOLVITAIRE]")
    options = parser.parse_args()
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with tempfile.TemporaryDirectory() as scratch:
        program = options.baseline.absolute() if options.baseline else compiled("golf.c", scratch)
        by_hand = [against_c(program, name, shipped=each) for name in ("golf", "black-hole") for each in (True, False)]
        report(by_hand, freecell_census(), klondike(options.solvitaire, scratch), wins())
