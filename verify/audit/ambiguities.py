"""Finds ambiguities by playing the same games under two readings of an open point until they diverge."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from ...models import Variant
from ...models.ir.rules import OpenPoint
from ...solvers.budget import Budget
from ...solvers.codegen.env import DIVERGED
from ...solvers.shrink import shrink
from ...solvers.simulation.playouts import Playouts
from ...solvers.simulation.worker import Sampling, Style
from ...solvers.trace import ReplayedTrace
from ..results import Results, results_of
from ..shares import Share
from ..simulate import MOST_MOVES
from ..witness.divergence import first_divergence
from ..witness.witness import Witness
from .findings import Comparison, Finding
from .plan import matters, meaning_of, optional_rules
from .surveying import Surveys

# Games of about so many moves in all are played each way, a stage at a time, until two readings part.
_STAGES: list[tuple[Style, int]] = [("uniform", 20_000), ("swarm", 100_000), ("swarm", 400_000)]
_MOVES_FOR_SHARES, _LEAST_GAMES_FOR_SHARES, _MOST_GAMES_FOR_SHARES = 40_000, 100, 2000


def comparisons_of(
    surveys: Surveys, fixed: Mapping[str, str], seed: int, budget: Budget
) -> Iterator[tuple[OpenPoint, list[Comparison]]]:
    """An optional rule is no ambiguity, so it is compared with nothing."""
    standard, comparer = next(iter(surveys.moves_a_game)), _Comparer(surveys, seed, budget)
    for point in standard.book.open_points:
        if point.settled or point.name in fixed or budget.is_spent:
            continue
        budget.tell(f"comparing the readings of {point.name}")
        # A point may only come into play with one of the text's optional rules.
        bases = [standard, *(variant for _, variant in optional_rules(standard, fixed))]
        others = [each.name for each in point.readings if each is not point.readings[0] and each.kind != "variant"]
        comparisons: dict[str, Comparison] = {}
        for base in [base for base in bases if matters(point, base)] or [standard]:
            readings = {**base.readings, point.name: standard.readings[point.name]}
            comparisons |= {reading: comparer.compare(point.name, reading, readings) for reading in others}
            others = [reading for reading in others if comparisons[reading].verdict != "differs"]
        yield point, list(comparisons.values())


@dataclass
class _Comparer:
    surveys: Surveys
    seed: int
    budget: Budget
    _results: dict[tuple[str, Variant], Results] = field(default_factory=dict)

    def compare(self, point: str, reading: str, readings: Mapping[str, str]) -> Comparison:
        comparison = Comparison(point, reading, readings[point], "searched")
        pairs = {
            setup: (under := replace(setup, readings=readings), under.with_readings({point: reading}))
            for setup in self.surveys.moves_a_game
        }
        if len(set(map(meaning_of, next(iter(pairs.values()))))) == 1:
            return replace(comparison, verdict="proved")
        pairs = {setup: pair for setup, pair in pairs.items() if all(side.can_be_dealt for side in pair)}
        runs: list[tuple[Variant, Playouts]] = []
        for style, moves in _STAGES:
            if not any(run.seen(DIVERGED) for _, run in runs):
                games = self.surveys.games_in(moves)
                runs += [(at, run) for at, pair in pairs.items() for run in self._both_ways(pair, style, games[at])]
        diverged = [(setup, run) for setup, run in runs if run.seen(DIVERGED)]
        shortest, witness = sorted((run for _, run in diverged), key=lambda run: run.seen(DIVERGED).steps), None
        with self.budget.giving_up():
            witness = next(filter(None, (_witness(run, point) for run in shortest)), None)
        comparison = replace(comparison, games=sum(run.games for _, run in runs))
        if witness is None:
            return comparison
        setup = max(diverged, key=lambda each: each[1].seen(DIVERGED).games / each[1].games)[0]
        count = int(self.budget.scaled(_MOVES_FOR_SHARES) / self.surveys.moves_a_game[setup])
        count = min(max(count, _LEAST_GAMES_FOR_SHARES), _MOST_GAMES_FOR_SHARES)
        touched = max(self._both_ways(pairs[setup], "uniform", count), key=lambda run: run.seen(DIVERGED).games)
        return replace(
            comparison,
            verdict="differs",
            witness=witness,
            players=tuple(sorted({setup.players for setup, _ in diverged})),
            setup=setup.setup,
            touched=Share(touched.seen(DIVERGED).games, touched.games),
            under_standard=self._results_of(pairs[setup][0], setup, count),
            under_reading=self._results_of(pairs[setup][1], setup, count),
        )

    def _both_ways(self, pair: tuple[Variant, Variant], style: Style, games: int) -> list[Playouts]:
        samplings = (Sampling(one, style, self.seed, 500, rival=other) for one, other in (pair, pair[::-1]))
        return [Playouts(sampling, games, self.budget) for sampling in samplings]

    def _results_of(self, variant: Variant, setup: Variant, games: int) -> Results:
        if (key := (meaning_of(variant), setup)) not in self._results:
            playouts = Playouts(Sampling(variant, "uniform", self.seed, MOST_MOVES), games, self.budget)
            self._results[key] = results_of(playouts)
        return self._results[key]


def _witness(playouts: Playouts, point: str) -> Witness | None:
    rival = playouts.sampling.rival
    assert rival

    def cut_at_divergence(run: ReplayedTrace, unchanged: int) -> ReplayedTrace | None:
        divergence = first_divergence(run, rival)
        return run.cut(divergence[0]) if divergence else None

    with playouts.budget.with_grace.interpreting():
        trace = playouts.trace(playouts.seen(DIVERGED).where).with_order()
        # Native code can report a false divergence where two different rules are written as the same move.
        if cut_at_divergence(trace.run(), 0) is None:
            return None
    trace = shrink(trace, cut_at_divergence, playouts.budget)
    return Witness(trace.variant, "ambiguity", point, trace.deal, trace.moves, {point: rival.readings[point]})


def ambiguity_of(point: OpenPoint, comparisons: list[Comparison]) -> Finding | None:
    """The point's finding, with the shortest witness among its readings; None if no reading diverged."""
    witnesses = [comparison.witness for comparison in comparisons if comparison.witness]
    if not witnesses:
        return None
    witness = min(witnesses, key=lambda witness: len(witness.steps))
    differing = tuple(comparison for comparison in comparisons if comparison.witness)
    assert witness.run
    rules = (point.origin, *(firing.rule.origin for firing in witness.run.last_firings[:1]))
    players = tuple(sorted({count for comparison in differing for count in comparison.players}))
    game = witness.variant.book.name
    return Finding(game, "ambiguity", point.name, point.question, rules, witness, players, comparisons=differing)
