"""What the text, the JSON and the HTML of a census report have in common."""

from collections.abc import Sequence

from ..solvers import Census, Score
from .phrases import percent

INTERVALS = (
    "Intervals are Wilson's, at 95%, and take the deals as a sample of all shuffles. "
    "The low end counts each undecided deal as lost, and the high end as won."
)


def differ_only_in_size(censuses: Sequence[Census]) -> bool:
    """Whether they are of par under the same readings. A report then charts par, and otherwise compares win rates."""
    return all(census.goal == "par" and census.readings == censuses[0].readings for census in censuses)


def outcomes(census: Census) -> list[tuple[str, int]]:
    if census.goal == "win":
        return [("winnable", census.winnable), ("unwinnable", census.unwinnable), ("unknown", census.unknown)]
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
    of_game = f" of {census.game}" if census.goal == "win" else ""
    return ", ".join([f"Deals {census.first:,} to {census.last:,}{of_game}", f"size {census.size}", *_changes(census)])


def labels(censuses: Sequence[Census]) -> list[str]:
    """For each census, its game and what tells it from the others of that game."""
    return [_label(census, [other for other in censuses if other.game == census.game]) for census in censuses]


def _label(census: Census, same_game: Sequence[Census]) -> str:
    parts = [census.game, *_changes(census)]
    if any(other.size != census.size for other in same_game):
        parts.append(f"size {census.size}")
    if census.fingerprint and any(other.fingerprint != census.fingerprint for other in same_game):
        parts.append(f"rules {census.fingerprint[:8]}")
    if any((other.first, other.last) != (census.first, census.last) for other in same_game):
        parts.append(f"{census.first}..{census.last}")
    return ", ".join(parts)


def _changes(census: Census) -> list[str]:
    deck = [f"{name} {value}" for name, value in (("ranks", census.ranks), ("suits", census.suits)) if value]
    return [*deck, *(f"{point}={reading}" for point, reading in census.readings.items())]


def checked(census: Census) -> str:
    if census.replayed == census.winnable:
        return "The interpreter replayed every line."
    return f"The native checker replayed every line, and the interpreter {census.replayed:,} of them."


def assumed(census: Census) -> str:
    return f"The losses assume the declared pruning of {', '.join(f'`{name}`' for name in census.assumes)}."


def known_of(score: Score) -> str:
    if score.par is not None:
        return f"par {score.par}"
    if score.draws is not None:
        return f"winnable, par from {score.bound} to {score.draws}"
    return f"unknown, no win in fewer than {score.bound}" if score.bound else score.verdict


def share(count: float, total: int = 1) -> str:
    return percent(count / total if count else 0, 2)
