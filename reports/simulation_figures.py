"""The figures of a simulation, named and worded once for the text and the HTML."""

from collections.abc import Sequence

from ..verify.estimates import Estimate
from ..verify.results import Results
from ..verify.shares import Share
from ..verify.simulate import Simulation, Skill
from .phrases import share_in_words

Figure = Share | Estimate | None


def table_name(results: Results) -> str:
    return results.style.replace(",", ", ").replace("ismcts", "ISMCTS")


def _effort(games: int, simulations: int | None) -> str:
    searching = f", {simulations:,} simulation{'s' * (simulations > 1)} a move" if simulations else ""
    return f"{games:,} game{'s' * (games != 1)}{searching}"


def effort_of(results: Results) -> str:
    return _effort(results.games, results.simulations)


def in_words(figure: Figure, form: str = ".2f", scale: int = 1, unit: str = "") -> str:
    if not isinstance(figure, Estimate):
        return share_in_words(figure) if figure else "no game shows it"
    ends = [f"{scale * end:{form}}{unit * (unit == '%')}" for end in figure.interval or ()]
    interval = f" ({' to '.join(ends)})" if ends else ""
    return f"{scale * figure.value:{form}}{unit}{interval}"


def in_points(figure: Figure) -> str:
    return in_words(figure, "+.1f", 100, " points")


def _seat(number: int, results: Results) -> str:
    return f"seat {number}" + f" ({results.bots[number - 1]})" * ("," in results.style)


def _team(seats: Sequence[int]) -> str:
    return f"team {'+'.join(map(str, seats))}"


def shares_of(results: Results) -> dict[str, Share]:
    """How the games came out."""
    shares = {f"{_seat(seat, results)} wins": share for seat, share in enumerate(results.wins_by_seat, 1)}
    shares |= {f"{_team(team.seats)} wins": team.wins for team in results.teams}
    return shares | {"no winner": results.no_winner, "unfinished": results.unfinished}


def scores_of(results: Results, simulation: Simulation) -> dict[str, Figure]:
    """In a game that keeps no score they are the wins again, and are left out."""
    scores: dict[str, Figure] = {
        f"{_seat(seat, results)} scores": score for seat, score in enumerate(results.mean_scores, 1)
    }
    scores |= {f"{_team(team.seats)} scores": team.score for team in results.teams}
    return scores if simulation.variant.book.score else {}


def advantages_of(results: Results) -> dict[str, Figure]:
    """Where the bots differ, it would be theirs more than the seat's."""
    is_of_seats = len(results.bots) > 1 and "," not in results.style
    return {f"seat {seat} advantage": each for seat, each in enumerate(results.advantage, 1) if is_of_seats}


def measures_of(results: Results) -> dict[str, Figure]:
    return {
        name + f", seat {seat}" * measured.by_seat: value
        for name, measured in results.measures.items()
        for seat, value in enumerate(measured.values, 1)
    }


def rows_of(results: Results, simulation: Simulation) -> dict[str, str]:
    """All but the rules."""
    rows = {name: in_words(share) for name, share in shares_of(results).items()}
    if results.faults.count:
        rows["at a fault"] = in_words(results.faults)
    rows |= {name: in_points(each) for name, each in advantages_of(results).items()}
    rows |= {name: in_words(each) for name, each in scores_of(results, simulation).items()}
    if results.turns:
        low, median, high = map(results.turns_at, (0.1, 0.5, 0.9))
        rows["turns"] = f"median {median}; 8 in 10 take {low} to {high}"
    rows |= {f"measure {name}": in_words(each) for name, each in measures_of(results).items()}
    if results.restarts:
        rows["restarts"] = f"{results.restarts:,}, at which a bot went on from its view alone"
    return rows


def side_by_side(simulation: Simulation) -> dict[str, list[str]]:
    """For each row, its words under each of the readings compared."""
    columns = [rows_of(each.results, simulation) for each in simulation.compared]
    names = dict.fromkeys(name for rows in sorted(columns, key=len, reverse=True) for name in rows)
    return {name: [rows.get(name, "none") for rows in columns] for name in names}


def skill_rows(skill: Skill, simulation: Simulation) -> dict[str, str]:
    rows = {"ISMCTS wins": in_words(skill.wins), "a random player wins": in_words(skill.random_wins, ".1f", 100, "%")}
    rows["skill adds"] = in_points(skill.edge)
    if simulation.variant.book.score:
        rows |= {"ISMCTS scores": in_words(skill.score), "a random player scores": in_words(skill.random_score)}
    return rows


def skill_title(skill: Skill, simulation: Simulation) -> str:
    against = "in each seat in turn against random players" if simulation.variant.players > 1 else "beside random play"
    return f"ISMCTS {against}, {_effort(skill.wins.of, skill.simulations)}"
