"""Deals, solutions, replays and games as JSON objects."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...models import State, state_to_json
from ...models.formats.versions import FORMAT_VERSION

if TYPE_CHECKING:
    from ...models import Deal, Game, Replay
    from ...solvers import SolitaireHint, Solution

JsonObject = dict[str, object]


def deal(deal: Deal | State) -> JsonObject:
    return {**(state_to_json(deal) if isinstance(deal, State) else deal.to_json()), "format": FORMAT_VERSION}


def _start(solution: Solution) -> object:
    if solution.start and solution.is_mid_game:
        return state_to_json(solution.start)
    return (solution.position or solution.deal).to_json()


def solution(solution: Solution) -> JsonObject:
    return {
        "verdict": solution.verdict,
        "deal": _start(solution),
        "line": [str(move) for move in solution.line],
        "draws": solution.draws,
        "moves": solution.moves,
        "goal": solution.goal,
        "bound": solution.bound,
        "optimal": solution.optimal,
        "reason": solution.reason,
        "assumes": list(solution.assumes),
        "score": solution.score,
        "interrupted": solution.interrupted,
        "readings": dict(solution.readings),
        "format": FORMAT_VERSION,
    }


def hint(hint: SolitaireHint) -> JsonObject:
    solved = solution(hint.solution)
    return {
        "move": str(hint.move) if hint.move else None,
        "reason": solved["reason"],
        "win_chance": {"winnable": 1.0, "unwinnable": 0.0, "unknown": None}[hint.solution.verdict],
        "position": solved["deal"],
        **{key: solved[key] for key in ("verdict", "line", "assumes")},
    }


def replay(replay: Replay) -> JsonObject:
    return {"verdict": replay.verdict, "draws": replay.draws, "moves": replay.moves, "error": replay.error}


def new_game(rules: str, tests: str) -> JsonObject:
    return {"rules": rules, "tests": tests}


def games(games: Iterable[Game]) -> JsonObject:
    return {"games": [_game(game) for game in games]}


def _game(game: Game) -> JsonObject:
    points = [
        {"name": point.name, "question": point.question, "readings": [reading.name for reading in point.readings]}
        for point in game.open_points
    ]
    return {"name": game.name, "title": game.title, "players": list(game.players), "open_points": points}
