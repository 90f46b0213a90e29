"""Finds ambiguities by playing the same games under two readings of an open point until they diverge."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...models import Variant
from ...models.ir.rules import OpenPoint
from ...solvers.budget import Budget
from ...solvers.codegen.env import DIVERGED
from ...solvers.shrink import shrink
from ...solvers.simulation.playouts import Playouts
from ...solvers.simulation.worker import Sampling, Style
from ...solvers.trace import ReplayedTrace
from ..shares import Share
from ..simulate import MOST_MOVES, results_of
from ..witness.divergence import first_divergence
from ..witness.witness import Witness
from .findings import Comparison, Finding
from .plan import matters, meaning_of, optional_rules

_GAMES_A_SETUP, _GAMES_FOR_SHARES, _STEERED_GAMES = 250, 2000, 30_000


def comparisons_of(
    setups: Sequence[Variant], fixed: Mapping[str, str], seed: int, budget: Budget
) -> Iterator[tuple[OpenPoint, list[Comparison]]]:
    standard = setups[0]
    for point in standard.book.open_points:
        if point.settled or point.name in fixed or budget.is_spent:
            continue
        budget.tell(f"comparing the readings of {point.name}")
        # A point may only come into play with one of the text's optional rules.
        bases = [standard, *(variant for _, variant in optional_rules(standard, fixed))]
        others = [reading.name for reading in point.readings if reading.name != standard.readings[point.name]]
        comparisons: dict[str, Comparison] = {}
        for base in [base for base in bases if matters(point, base)] or [standard]:
            readings = {**base.readings, point.name: standard.readings[point.name]}
            under = [replace(setup, readings=readings) for setup in setups]
            comparisons |= {reading: _compare(point.name, reading, under, seed, budget) for reading in others}
            others = [reading for reading in others if comparisons[reading].verdict != "differs"]
        yield point, list(comparisons.values())


def _compare(point: str, reading: str, setups: list[Variant], seed: int, budget: Budget) -> Comparison:
    pairs = [(setup, setup.with_readings({point: reading})) for setup in setups]
    comparison = Comparison(point, reading, setups[0].readings[point], "searched")
    if meaning_of(pairs[0][0]) == meaning_of(pairs[0][1]):
        return replace(comparison, verdict="proved")
    pairs = [pair for pair in pairs if all(side.can_be_dealt for side in pair)]

    def both_ways(pair: tuple[Variant, Variant], style: Style, games: int) -> list[Playouts]:
        samplings = (Sampling(one, style, seed, 500, rival=other) for one, other in (pair, pair[::-1]))
        return [Playouts(sampling, games, budget) for sampling in samplings]

    runs = [run for pair in pairs for run in both_ways(pair, "uniform", _GAMES_A_SETUP)]
    if not any(run.seen(DIVERGED) for run in runs):
        runs += [run for pair in pairs for run in both_ways(pair, "swarm", budget.scaled(_STEERED_GAMES) // len(pairs))]
    diverged = sorted((run for run in runs if run.seen(DIVERGED)), key=lambda run: run.seen(DIVERGED).steps)
    witness = None
    with budget.giving_up():
        witness = next(filter(None, (_witness(run, point) for run in diverged)), None)
    comparison = replace(comparison, games=sum(run.games for run in runs))
    if witness is None:
        return comparison
    first = next(pair for pair in pairs if any(run.sampling.variant in pair for run in diverged))
    touched = max(both_ways(first, "uniform", _GAMES_FOR_SHARES), key=lambda run: run.seen(DIVERGED).games)
    playouts = (Playouts(Sampling(side, "uniform", seed, MOST_MOVES), _GAMES_FOR_SHARES, budget) for side in first)
    under_standard, under_reading = map(results_of, playouts)
    return replace(
        comparison,
        verdict="differs",
        witness=witness,
        players=tuple(sorted({run.sampling.variant.players for run in diverged})),
        setup=first[0].setup,
        touched=Share(touched.seen(DIVERGED).games, touched.games),
        under_standard=under_standard,
        under_reading=under_reading,
    )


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
