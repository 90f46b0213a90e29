"""Time `conform` on random games of Hearts, beside the interpreter alone, and measure its memory."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import process_time

from measuring import CARDPROOF, Row, report, run

GAMES, FEW_GAMES, INTERPRETED_GAMES = 18_000, 1800, 100


def hearts_log(games: int) -> Iterator[dict[str, object]]:
    """OpenSpiel's random games, with the legal moves of each play."""
    import pyspiel

    game, random = pyspiel.load_game("hearts"), Random(0)
    for _ in range(games):
        state = game.new_initial_state()

        def any_action(state: pyspiel.State = state) -> str:
            name: str = state.action_to_string(action := random.choice(state.legal_actions()))
            state.apply_action(action)
            return name

        way, cards = any_action().lower().replace("no pass", "none"), [any_action() for _ in range(52)]
        yield {"format": 2, "readings": {"pass": way}, "deal": {f"hand {k + 1}": cards[k::4] for k in range(4)}}
        for seat in range(4 * (way != "none")):
            yield {"player": seat + 1, "move": f"pass {any_action()} {any_action()} {any_action()}"}
        while not state.is_terminal():
            legal = [f"play {state.action_to_string(action)}" for action in state.legal_actions()]
            line = {"player": state.current_player() + 1, "move": f"play {any_action()}", "legal": legal}
            if state.is_terminal():
                scores = [26 - int(reward) for reward in state.returns()]
                yield line | {"scores": scores, "winners": [k + 1 for k in range(4) if scores[k] == min(scores)]}
            else:
                yield line | {"winners": None}


def speed(long: Path, short: Path) -> Row:
    from cardproof.models import load_game
    from cardproof.verify import conform
    from cardproof.verify.conformance.conform import judged
    from cardproof.verify.conformance.recordings import recordings

    rates = []
    for read in lambda: conform("hearts", long), lambda: judged(load_game("hearts"), recordings(short), None, {}):
        began, result = process_time(), read()
        rates.append(result.steps / (process_time() - began))
        assert not result.faulty
    native, alone = rates
    figure = f"{native:,.0f} steps a second against {alone:,.0f}: {native / alone:.0f} times as fast"
    return Row("Hearts, against the interpreter alone", figure, native >= 10 * alone, "at least 10")


def rows(folder: str) -> Iterator[Row]:
    logs = {games: Path(folder, str(games)) for games in (GAMES, FEW_GAMES, INTERPRETED_GAMES)}
    # Another process writes them, since a child process starts with its parent's peak memory.
    for games, path in logs.items():
        run(sys.executable, __file__, games, path)
    _, few, many = (run(CARDPROOF, "conform", "hearts", logs[games]) for games in sorted(logs))
    yield speed(logs[GAMES], logs[INTERPRETED_GAMES])
    figure = f"{few.megabytes:.0f} MB and {many.megabytes:.0f} MB"
    yield Row("memory, for 100,000 steps and a million", figure, many.megabytes <= 1.1 * few.megabytes, "within 10%")


if __name__ == "__main__":
    if sys.argv[1:]:
        with open(sys.argv[2], "w") as log:
            log.writelines(json.dumps(line) + "\n" for line in hearts_log(int(sys.argv[1])))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            report(rows(scratch))
