"""`simulate`: is the game fair, does it end, and does skill matter?"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ..models import InputError, Variant, load_game
from ..models.catalog import GameLike
from ..models.errors import unknown_name
from ..models.results import Result
from ..solvers.bots.lineup import SIMULATIONS, Lineup
from ..solvers.bots.playouts import BotPlayouts
from ..solvers.budget import RULES_MEMORY, Budget, Limit
from ..solvers.simulation.worker import Sampling
from .estimates import Estimate
from .results import Results, results_of, winners_of
from .setups import SetupOptions
from .shares import Share

__all__ = ["MOST_MOVES", "Results", "Simulation", "results_of", "simulate", "simulation_of", "table_of"]

MOST_MOVES = 5000
# The games at a table, unless a number is asked for: with no ISMCTS, and with it.
GAMES, SLOW_GAMES = 10_000, 200
# A greedy player tries many moves for each that it makes.
_FUEL_A_GAME = 10_000_000


@dataclass(frozen=True)
class Skill:
    """ISMCTS, in each seat in turn, against random players: its `wins` and mean `score`.

    `random_wins` and `random_score` are those of a random player in its place, and `edge` is the difference in wins.
    """

    simulations: int
    wins: Share
    score: Estimate | None
    random_wins: Estimate | None
    random_score: Estimate | None
    edge: Estimate | None


@dataclass(frozen=True)
class ReadingResults:
    """The first table's games again, with one reading changed."""

    point: str
    reading: str
    results: Results


@dataclass(frozen=True)
class Simulation(Result, shown="variant complete"):
    """`results` are of the bots asked for. If none were, they are of random play, and `greedy` is of greedy play.

    Unless `complete`, it was `stopped_by` a budget, and the results are of fewer games than were asked for.
    """

    variant: Variant
    results: Results
    greedy: Results | None
    seed: int
    complete: bool
    stopped_by: Limit | None = None
    skill: Skill | None = None
    compared: tuple[ReadingResults, ...] = ()

    @property
    def random(self) -> Results | None:
        """None if other bots were seated."""
        return self.results if self.results.style == "random" else None

    @property
    def tables(self) -> tuple[Results, ...]:
        return (self.results, self.greedy) if self.greedy else (self.results,)


def table_of(
    variant: Variant, lineup: Lineup, games: int, seed: int, budget: Budget, most_moves: int = MOST_MOVES
) -> BotPlayouts:
    budget.tell(f"{', '.join(dict.fromkeys(lineup.bots))} play")
    return BotPlayouts(Sampling(variant, "uniform", seed, most_moves, fuel=_FUEL_A_GAME), lineup, games, budget)


class _Tables:
    """Plays so many tables, each in its share of the time that is left."""

    def __init__(self, count: int, budget: Budget, most_moves: int) -> None:
        self._left, self._budget, self._most_moves = count, budget, most_moves
        self.stopped_by: Limit | None = None

    def play(self, variant: Variant, lineup: Lineup, games: int, seed: int) -> BotPlayouts:
        played = table_of(variant, lineup, games, seed, self._budget.share(1 / max(self._left, 1)), self._most_moves)
        self._left, self.stopped_by = self._left - 1, self.stopped_by or played.stopped_by
        return played


def simulation_of(
    variant: Variant,
    games: int | None,
    seed: int,
    budget: Budget,
    lineup: Lineup | None = None,
    *,
    skill: int | None = None,
    compared: Sequence[tuple[str, str]] = (),
    most_moves: int = MOST_MOVES,
) -> Simulation:
    """`skill` is the simulations of the strong bot, if skill is to be measured."""
    players, first = variant.players, lineup or Lineup.of("random", variant.players)
    others = {each: variant.with_readings(dict([each])) for each in compared if variant.readings[each[0]] != each[1]}
    for each in variant, *others.values():
        each.check_dealable()
    tables = _Tables(1 + (not lineup) + len(others) + (players + 1) * bool(skill), budget, most_moves)
    count = games or (SLOW_GAMES if first.searches else GAMES)
    results = results_of(tables.play(variant, first, count, seed))
    greedy = None if lineup else results_of(tables.play(variant, Lineup.of("greedy", players), count, seed))
    under = {each: results_of(tables.play(other, first, count, seed)) for each, other in others.items()}
    found = _skill_of(variant, skill, games or SLOW_GAMES, seed, tables) if skill else None
    simulation = Simulation(variant, results, greedy, seed, not tables.stopped_by, tables.stopped_by, found)
    return replace(simulation, compared=tuple(ReadingResults(*each, under.get(each, results)) for each in compared))


def _skill_of(variant: Variant, simulations: int, games: int, seed: int, tables: _Tables) -> Skill:
    players, wins, scores = variant.players, Counter[int](), Counter[int]()
    at_random = tables.play(variant, Lineup.of("random", players), max(games, GAMES), seed)
    for seat in range(players):
        lineup = Lineup(tuple("ismcts" if each == seat else "random" for each in range(players)), simulations)
        played = tables.play(variant, lineup, -(-games // players), seed + seat + 1)
        scores += played.scores[seat,]
        for mask, count in winners_of(played):
            wins[mask >> seat & 1] += count
    winners = Counter[int]()
    for mask, count in winners_of(at_random):
        winners[mask.bit_count()] += count
    skilled, lucky = Estimate.of(wins), Estimate.of(winners, players)
    edge = skilled.less(lucky) if skilled and lucky else None
    random_score = Estimate.of(at_random.scores[tuple(range(players))], players)
    return Skill(simulations, Share(wins[1], wins.total()), Estimate.of(scores), lucky, random_score, edge)


def _readings_compared(variant: Variant, compare: str | Iterable[str]) -> list[tuple[str, str]]:
    points = {point.name: [reading.name for reading in point.readings] for point in variant.book.open_points}
    pairs = []
    for text in [compare] if isinstance(compare, str) else compare:
        point, is_narrowed, listed = (part.strip() for part in text.partition("="))
        if point not in points:
            raise unknown_name("open point", point, points)
        readings = [reading.strip() for reading in listed.split(",")] if is_narrowed else points[point]
        # One reading is set beside the one in force.
        pairs += [(point, reading) for reading in [variant.readings[point]] * (len(readings) == 1) + readings]
    return list(dict.fromkeys(pairs))


def simulate(
    game: GameLike,
    *,
    games: int | None = None,
    bots: str | Sequence[str] | None = None,
    simulations: int = SIMULATIONS,
    skill: bool = False,
    compare: str | Iterable[str] = (),
    most_moves: int = MOST_MOVES,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
    as_written: bool = False,
    seconds: float | None = None,
    work: float = 1.0,
    seed: int = 0,
    on_progress: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Simulation:
    """Plays so many games with those `bots`; with none named, at random and as many greedily.

    With `skill`, ISMCTS also plays against random players. `compare` has open points, as `ace` or `ace=low,high`,
    under whose readings the games are played again.
    """
    if games is not None and games < 1:
        raise InputError(f"games must be at least 1, not {games}")
    if not 1 <= most_moves <= MOST_MOVES:
        raise InputError(f"the most moves must be from 1 to {MOST_MOVES:,}, not {most_moves}")
    loaded = load_game(game)
    players = Lineup.seats_for(bots, loaded.players) if players is None else players
    variant = SetupOptions.of(readings, players, size, ranks, suits, as_written).usual(loaded)
    lineup = Lineup.of("random" if bots is None else bots, variant.players, simulations)
    return simulation_of(
        variant,
        games,
        seed,
        Budget.of(seconds, RULES_MEMORY, on_progress, on_compile, work),
        None if bots is None else lineup,
        skill=simulations if skill else None,
        compared=_readings_compared(variant, compare),
        most_moves=most_moves,
    )
