"""A census's settings, and its division into chunks. The same settings give the same counts on any machine."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from ...models.numbering import check_deal_range, check_size
from ..budget import check_budgets
from ..cookie_monster.rules import Rules, covered_variant

Keep = Literal["all", "exceptional"]

DEFAULT_STEPS = 100_000_000
# Megabytes. They never depend on the machine, because the size of the tables can change what a budget decides.
FIRST_MEMORY, USUAL_MEMORY, _MOST_MEMORY = 16, 64, 2048
_FIRST_TRY_SHARE = 100
_UNTUNED_SHARE = 10
_SAMPLED_LINES = 10
_WIDEST_SAMPLING = 1_000_000
_FEWEST_CHUNKS = 32
# By size, about as many deals as take a second or two. Short rows need searches.
_LONGEST_CHUNK = dict.fromkeys(range(1, 8), 100) | {8: 1000, 9: 10_000, 10: 10_000, 11: 100_000}
_LONG_ROW_CHUNK = 1_000_000
_UNTUNED_CHUNK = 100


@dataclass(frozen=True)
class Job:
    first: int
    last: int
    size: int
    steps: int
    readings: Mapping[str, str]
    keep: Keep | None
    """Which deals get a row. None when no rows are written."""
    chunk: int

    @classmethod
    def of(
        cls,
        first: int,
        last: int,
        size: int,
        steps: int,
        readings: Mapping[str, str] | None,
        keep: Keep | None = None,
        remote: bool = False,
    ) -> "Job":
        check_deal_range(first, last)
        check_size(size)
        check_budgets(steps=steps)
        changed = dict(covered_variant(readings).changed_readings)
        longest = _LONGEST_CHUNK.get(size, _LONG_ROW_CHUNK) if Rules.of(changed).are_tuned() else _UNTUNED_CHUNK
        # A chunk that is neither saved nor sent has little overhead, so it can be short, which makes progress smooth.
        most = min(longest if keep or remote else longest // 10, (last - first + 1) // _FEWEST_CHUNKS)
        lengths = [longest // parts for parts in (1, 2, 5, 10, 20, 50, 100)]
        chunk = next((length for length in lengths if length <= most), lengths[-1])
        return cls(first, last, size, steps, changed, keep, chunk)

    @property
    def rules(self) -> Rules:
        return Rules.of(self.readings)

    @property
    def losing_draws(self) -> int:
        """The fewest draws that lose. In a chunk's results it means no line as `draws`, and no win as a bound."""
        return 52 - 2 * self.size + (self.readings.get("empty-stock") == "failed-draw")

    @property
    def untuned_steps(self) -> int:
        """A deal's one try, under readings that the tuned search lacks. It is short, since many deals use all of it."""
        return max(self.steps // _UNTUNED_SHARE, 1)

    @property
    def first_steps(self) -> int:
        return max(self.steps // _FIRST_TRY_SHARE, 1)

    @property
    def memory(self) -> int:
        """Megabytes for the second try. More steps meet more positions, and would be no use without room for them."""
        return min(max(USUAL_MEMORY * self.steps // DEFAULT_STEPS, FIRST_MEMORY), _MOST_MEMORY)

    def chunk_at(self, start: int) -> range:
        return range(start, min(start + self.chunk, self.last + 1))

    @property
    def starts(self) -> range:
        return range(self.first, self.last + 1, self.chunk)

    def chunks(self) -> Iterator[range]:
        return map(self.chunk_at, self.starts)

    def sample_in(self, numbers: range) -> range:
        """The deals of `numbers` whose lines the interpreter replays as a spot check, however easy they are."""
        stride = min(max((self.last - self.first + 1) // _SAMPLED_LINES, 1), _WIDEST_SAMPLING)
        return numbers[(self.first - numbers.start) % stride :: stride]
