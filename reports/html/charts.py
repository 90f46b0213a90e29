"""The bars of a simulation's charts. Each row has one for each table of games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ...verify.results import Results
from ...verify.shares import Share
from ...verify.simulate import Simulation, Skill
from .. import simulation_figures as figures
from ..phrases import percent
from ..simulation_figures import Figure

_MOST_BARS = 24


@dataclass(frozen=True)
class LengthBar:
    """Games of `first` to `last` turns, or longer in the last bar: each style's share, and its height from 0 to 1."""

    first: int
    last: int
    shares: tuple[float, ...]
    heights: tuple[float, ...]


def length_bars(styles: Sequence[Results]) -> list[LengthBar]:
    longest = max(results.turns_at(0.99) or 0 for results in styles)
    width = longest // _MOST_BARS + 1

    def share(results: Results, bar: int) -> float:
        games = sum(count for turns, count in results.turns.items() if min(turns, longest) // width == bar)
        return games / max(results.games, 1)

    bars = [tuple(share(results, bar) for results in styles) for bar in range(longest // width + 1)]
    tallest = max(map(max, bars)) or 1
    return [
        LengthBar(bar * width, (bar + 1) * width - 1, pair, tuple(each / tallest for each in pair))
        for bar, pair in enumerate(bars)
    ]


@dataclass(frozen=True)
class Bar:
    """Its `fill` and its `whisker` are each a left edge and a width, in hundredths of the track."""

    fill: tuple[float, float]
    whisker: tuple[float, float]
    figure: str
    words: str


Rows = dict[str, list[Bar]]


def _rows(tables: Sequence[Mapping[str, Figure]], write: Callable[[float], str] | None = None) -> Rows:
    """Unless there is a way to `write` them, they are shares, on a scale from 0 to 1."""
    ends = [end for table in tables for each in table.values() if each for end in each.interval or [each.value]]
    low, high = (min([0, *ends]), max([0, *ends])) if write else (0, 1)

    def span(*values: float) -> tuple[float, float]:
        left, right = (100 * (min(max(end, low), high) - low) / (high - low or 1) for end in sorted(values))
        return left, right - left

    def bar(figure: Figure) -> Bar:
        if not figure:
            return Bar((0, 0), (0, 0), "none", "")
        show, interval = write or percent, figure.interval or (figure.value, figure.value)
        words = f"95% interval: {' to '.join(show(min(max(end, low), high)) for end in interval)}"
        return Bar(span(0, figure.value), span(*interval), show(figure.value), words)

    names = dict.fromkeys(name for table in tables for name in table)
    return {name: [bar(table.get(name)) for table in tables] for name in names}


def by_table(simulation: Simulation) -> dict[str, Results]:
    return {figures.table_name(results): results for results in simulation.tables}


def by_reading(simulation: Simulation) -> dict[str, Results]:
    return {f"{each.point}={each.reading}": each.results for each in simulation.compared}


def outcomes(tables: Sequence[Results]) -> Rows:
    return _rows(list(map(figures.shares_of, tables)))


def advantages(tables: Sequence[Results]) -> Rows:
    return _rows(list(map(figures.advantages_of, tables)), lambda value: f"{100 * value:+.1f}")


def scores(tables: Sequence[Results], simulation: Simulation) -> Rows:
    return _rows([figures.scores_of(results, simulation) for results in tables], "{:.2f}".format)


def measure(tables: Sequence[Results], name: str) -> Rows:
    measured = [results.measures[name] for results in tables]
    values = [{f"seat {k}" if each.by_seat else name: v for k, v in enumerate(each.values, 1)} for each in measured]
    is_share = any(isinstance(value, Share) for each in measured for value in each.values)
    return _rows(values, None if is_share else "{:.2f}".format)


def rules(tables: Sequence[Results]) -> Rows:
    return _rows([{name: share for name, (share, _) in results.rules.items()} for results in tables])


def skill(found: Skill) -> Rows:
    return _rows([{"ISMCTS": found.wins, "a random player": found.random_wins}])
