"""What the text, the JSON and the HTML of a census report have in common."""

from collections.abc import Sequence

from ..solvers import Census, Score
from .phrases import percent

INTERVALS = (
    "Intervals are Wilson's, at 95%, and take the deals as a sample of all shuffles. "
    "The low end counts each undecided deal as lost, and the high end as won."
)


def outcomes(census: Census) -> list[tuple[str, int]]:
    rows = [(f"par {par}", count) for par, count in sorted(census.par.items())]
    others = ("won, par unproven", census.unproven), ("unwinnable", census.unwinnable), ("unknown", census.unknown)
    return [*rows, *others]


def largest(censuses: Sequence[Census]) -> Census:
    return max(censuses, key=lambda census: census.deals)


def by_size(censuses: Sequence[Census]) -> list[Census]:
    """The largest census of each size."""
    sizes = sorted({census.size for census in censuses})
    return [largest([census for census in censuses if census.size == size]) for size in sizes]


def winnable_interval(census: Census) -> tuple[float, float]:
    """Wilson's 95% interval, widened by counting undecided deals as lost at its low end and as won at its high end."""
    from ..verify.shares import Share

    low, _ = Share(census.winnable, census.deals).interval
    _, high = Share(census.winnable + census.unknown, census.deals).interval
    return low, high


def title(census: Census) -> str:
    readings = "".join(f", {point}={reading}" for point, reading in census.readings.items())
    return f"Deals {census.first:,} to {census.last:,}, size {census.size}{readings}"


def known_of(score: Score) -> str:
    if score.par is not None:
        return f"par {score.par}"
    if score.draws is not None:
        return f"winnable, par from {score.bound} to {score.draws}"
    return f"unknown, no win in fewer than {score.bound}" if score.bound else score.verdict


def share(count: float, total: int = 1) -> str:
    return percent(count / total if count else 0, 2)
