"""`simulate`: is the game fair, and does it end?"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from ..models import InputError, Variant, load_game
from ..models.catalog import GameLike
from ..solvers.budget import RULES_MEMORY, Budget, Limit
from ..solvers.codegen.env import ENDED
from ..solvers.simulation.playouts import Playouts
from ..solvers.simulation.worker import Sampling
from ..solvers.small_decks import live_rules
from .check.properties import fault_goals
from .setups import SetupOptions
from .shares import Share

MOST_MOVES = 5000
# A greedy player tries many moves for each that it makes.
_FUEL_A_GAME = 10_000_000


@dataclass(frozen=True)
class Results:
    """Games of one style. A shared win counts for each winner.

    `unfinished` games came to no ending: `faults` are those of them that stopped at a gap or a contradiction, and the
    rest were stuck or passed 5,000 moves. `turns` counts the finished games by length. `rules` has, for each rule, the
    games in which it fired and its firings a game.
    """

    style: Literal["random", "greedy"]
    games: int
    wins_by_seat: tuple[Share, ...]
    unfinished: Share
    faults: Share
    turns: Mapping[int, int]
    rules: Mapping[str, tuple[Share, float]]

    @property
    def mean_turns(self) -> float | None:
        finished = sum(self.turns.values())
        return sum(length * count for length, count in self.turns.items()) / finished if finished else None

    def turns_at(self, quantile: float) -> int | None:
        """A quantile of the finished games' lengths: 0.5 gives the median."""
        totals = list(accumulate(self.turns.values()))
        return list(self.turns)[bisect_left(totals, quantile * totals[-1])] if totals else None


@dataclass(frozen=True)
class Simulation:
    """Unless `complete`, it was `stopped_by` a budget, and the results are of fewer games than were asked for."""

    variant: Variant
    random: Results
    greedy: Results
    seed: int
    complete: bool
    stopped_by: Limit | None = None


def results_of(playouts: Playouts) -> Results:
    games, variant = playouts.games, playouts.sampling.variant
    fault_kinds = ("gap", "contradiction")
    faults = sum(playouts.count_of(goal).games for kind in fault_kinds for goal in fault_goals(variant, kind))
    fired = {goal.name: playouts.count_of(goal) for goal in live_rules(variant) if goal.kind == "fires"}
    return Results(
        "greedy" if playouts.sampling.style == "greedy" else "random",
        games,
        tuple(Share(wins, games) for wins in playouts.wins),
        Share(games - playouts.seen(ENDED).games, games),
        Share(faults, games),
        dict(sorted(playouts.turns.items())),
        {name: (Share(seen.games, games), seen.times / max(games, 1)) for name, seen in fired.items()},
    )


def simulation_of(variant: Variant, games: int, seed: int, budget: Budget) -> Simulation:
    budget.tell("random play")
    random = Playouts(Sampling(variant, "uniform", seed, MOST_MOVES, fuel=_FUEL_A_GAME), games, budget.share(0.5))
    budget.tell("greedy play")
    greedy = Playouts(Sampling(variant, "greedy", seed, MOST_MOVES, fuel=_FUEL_A_GAME), games, budget)
    stopped_by = random.stopped_by or greedy.stopped_by
    return Simulation(variant, results_of(random), results_of(greedy), seed, not stopped_by, stopped_by)


def simulate(
    game: GameLike,
    *,
    games: int = 10_000,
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
    """Plays so many games at random, and as many greedily."""
    if games < 1:
        raise InputError(f"games must be at least 1, not {games}")
    variant = SetupOptions.of(readings, players, size, ranks, suits, as_written).usual(load_game(game))
    return simulation_of(variant, games, seed, Budget.of(seconds, RULES_MEMORY, on_progress, on_compile, work))
