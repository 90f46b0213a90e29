"""The bars of the chart of game lengths."""

from dataclasses import dataclass

from ...verify.simulate import Results, Simulation

_MOST_BARS = 24


@dataclass(frozen=True)
class LengthBar:
    """Games of `first` to `last` turns, or longer in the last bar: each style's share, and its height from 0 to 1."""

    first: int
    last: int
    shares: tuple[float, ...]
    heights: tuple[float, ...]


def length_bars(simulation: Simulation) -> list[LengthBar]:
    styles = (simulation.random, simulation.greedy)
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
