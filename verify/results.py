"""What came of many games at one table."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate

from ..models.cards import mask_of
from ..models.ir.nodes import Origin
from ..solvers.bots.kernels.games import UNFINISHED
from ..solvers.bots.playouts import BotPlayouts
from ..solvers.codegen.env import ENDED, WON
from ..solvers.simulation.playouts import Playouts
from ..solvers.small_decks import live_rules
from .check.properties import fault_goals
from .estimates import Estimate
from .shares import Share


@dataclass(frozen=True)
class TeamResults:
    """A team wins if any of its `seats` does. Its score is the mean of theirs."""

    seats: tuple[int, ...]
    wins: Share
    score: Estimate | None


@dataclass(frozen=True)
class Measured:
    """One of the author's measures: for each seat, or else just one. A condition gives a share."""

    origin: Origin
    by_seat: bool
    values: tuple[Share | Estimate | None, ...]


@dataclass(frozen=True)
class Results:
    """Games at one table, whose `style` names its `bots`. A shared win counts for each winner.

    `unfinished` games came to no ending: `faults` are those of them that stopped at a gap or a contradiction, and the
    rest were stuck or ran out of moves. `no_winner` games ended, and nobody won. `turns` counts the finished games
    by length, and the scores and measures are theirs too. `rules` has, for each rule, the games in which it fired and
    its firings a game. A seat's `advantage` is its share of wins less the mean of all seats'. `restarts` counts the
    times that a bot found no deal to agree with all that it had seen, and went on from its view alone.
    """

    style: str
    games: int
    wins_by_seat: tuple[Share, ...]
    unfinished: Share
    faults: Share
    turns: Mapping[int, int]
    rules: Mapping[str, tuple[Share, float]]
    no_winner: Share
    bots: tuple[str, ...]
    mean_scores: tuple[Estimate | None, ...] = ()
    advantage: tuple[Estimate | None, ...] = ()
    teams: tuple[TeamResults, ...] = ()
    measures: Mapping[str, Measured] = field(default_factory=dict)
    simulations: int | None = None
    restarts: int = 0

    @property
    def mean_turns(self) -> float | None:
        finished = sum(self.turns.values())
        return sum(length * count for length, count in self.turns.items()) / finished if finished else None

    def turns_at(self, quantile: float) -> int | None:
        """A quantile of the finished games' lengths: 0.5 gives the median."""
        totals = list(accumulate(self.turns.values()))
        return list(self.turns)[bisect_left(totals, quantile * totals[-1])] if totals else None


def results_of(playouts: Playouts) -> Results:
    """Only `BotPlayouts` keep scores and measures."""
    games, variant, ended = playouts.games, playouts.sampling.variant, playouts.seen(ENDED).games
    fault_kinds = ("gap", "contradiction")
    faults = sum(playouts.count_of(goal).games for kind in fault_kinds for goal in fault_goals(variant, kind))
    fired = {goal.name: playouts.count_of(goal) for goal in live_rules(variant) if goal.kind == "fires"}
    results = Results(
        "random",
        games,
        tuple(Share(wins, games) for wins in playouts.wins),
        Share(games - ended, games),
        Share(faults, games),
        dict(sorted(playouts.turns.items())),
        {name: (Share(seen.games, games), seen.times / max(games, 1)) for name, seen in fired.items()},
        Share(ended - playouts.seen(WON).games, games),
        ("random",) * variant.players,
    )
    return _with_outcomes(results, playouts) if isinstance(playouts, BotPlayouts) else results


def winners_of(playouts: BotPlayouts) -> Iterator[tuple[int, int]]:
    """Each mask of winners, and its games. An unfinished game has no winner."""
    return ((0 if mask == UNFINISHED else mask, games) for mask, games in playouts.winners.items())


def _with_outcomes(results: Results, playouts: BotPlayouts) -> Results:
    lineup, players = playouts.lineup, playouts.sampling.variant.players

    def advantage(seat: int) -> Estimate | None:
        counts = Counter[int]()
        for mask, games in winners_of(playouts):
            counts[players * (mask >> seat & 1) - mask.bit_count()] += games
        return Estimate.of(counts, players)

    def team(seats: tuple[int, ...]) -> TeamResults:
        wins = sum(games for mask, games in winners_of(playouts) if mask & mask_of(seats))
        score = Estimate.of(playouts.scores[seats], len(seats))
        return TeamResults(tuple(seat + 1 for seat in seats), Share(wins, results.games), score)

    measures = {}
    for index, measure in enumerate(playouts.sampling.variant.book.measures):
        counts = [counter for (each, _), counter in playouts.measures.items() if each == index]
        values = [
            Share(each[1], each.total()) if measure.is_share and each.total() else Estimate.of(each) for each in counts
        ]
        measures[measure.origin.name] = Measured(measure.origin, measure.player is not None, tuple(values))
    return replace(
        results,
        style=",".join(lineup.bots if len(set(lineup.bots)) > 1 else lineup.bots[:1]),
        bots=lineup.bots,
        mean_scores=tuple(Estimate.of(playouts.scores[seat,]) for seat in range(players)),
        advantage=tuple(map(advantage, range(players))),
        teams=tuple(map(team, playouts.teams)),
        measures=measures,
        simulations=lineup.simulations if lineup.searches else None,
        restarts=playouts.restarts,
    )
