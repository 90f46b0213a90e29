"""The result of `simulate` as a JSON object."""

from collections.abc import Iterable, Sequence

from ...verify.estimates import Estimate
from ...verify.results import Measured, Results
from ...verify.shares import Share
from ...verify.simulate import Simulation, Skill
from .deals import JsonObject

Figure = Share | Estimate | None


def _interval(figure: Figure) -> list[float] | None:
    return list(figure.interval) if figure and figure.interval else None


def _values(figures: Iterable[Figure]) -> list[float | None]:
    return [figure.value if figure else None for figure in figures]


def _figure(name: str, figure: Figure) -> JsonObject:
    return {name: figure and figure.value, f"{name}_interval": _interval(figure)}


def _measured(measured: Measured) -> JsonObject:
    means, intervals = _values(measured.values), list(map(_interval, measured.values))
    games = [each.of if isinstance(each, Share) else each.games if each else 0 for each in measured.values]
    parts: dict[str, Sequence[object]] = {"mean": means, "interval": intervals, "games": games}
    return {name: each if measured.by_seat else each[0] for name, each in parts.items()}


def results_json(results: Results) -> JsonObject:
    return {
        "games": results.games,
        "bots": list(results.bots),
        "simulations": results.simulations,
        "wins_by_seat": _values(results.wins_by_seat),
        "intervals": list(map(_interval, results.wins_by_seat)),
        **_figure("no_winner", results.no_winner),
        **_figure("unfinished", results.unfinished),
        "faults": results.faults.value,
        "mean_scores": _values(results.mean_scores),
        "score_intervals": list(map(_interval, results.mean_scores)),
        "advantage": _values(results.advantage),
        "advantage_intervals": list(map(_interval, results.advantage)),
        "teams": [
            {"seats": list(team.seats), **_figure("wins", team.wins), **_figure("mean_score", team.score)}
            for team in results.teams
        ],
        "turns": {
            "median": results.turns_at(0.5),
            "mean": results.mean_turns,
            "p10": results.turns_at(0.1),
            "p90": results.turns_at(0.9),
            "most": results.turns_at(1),
        },
        "rules": {name: {"share": share.value, "per_game": each} for name, (share, each) in results.rules.items()},
        "measures": {name: _measured(measured) for name, measured in results.measures.items()},
        "restarts": results.restarts,
    }


def _skill(skill: Skill) -> JsonObject:
    figures: dict[str, Figure] = {"wins": skill.wins, "random_wins": skill.random_wins, "edge": skill.edge}
    figures |= {"mean_score": skill.score, "random_score": skill.random_score}
    parts = {key: value for name, figure in figures.items() for key, value in _figure(name, figure).items()}
    return {"games": skill.wins.of, "simulations": skill.simulations, **parts}


def simulation(result: Simulation) -> JsonObject:
    return {
        **results_json(result.results),
        "greedy": result.greedy and results_json(result.greedy),
        "skill": result.skill and _skill(result.skill),
        "compared": [
            {"point": each.point, "reading": each.reading, **results_json(each.results)} for each in result.compared
        ],
        "complete": result.complete,
        "stopped_by": result.stopped_by,
        "seed": result.seed,
    }
