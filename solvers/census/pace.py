"""Cuts ranges of deals into tasks of about equal time, for games whose speed is not known beforehand.

A deal's verdict is the same in any task, so the clock changes no result.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")
TASK_SECONDS = 0.2


@dataclass(frozen=True)
class Timed(Generic[T]):
    result: T
    deals: int
    seconds: float


def timed(task: Callable[[range], T], numbers: range) -> Timed[T]:
    began = perf_counter()
    return Timed(task(numbers), len(numbers), perf_counter() - began)


class Pace:
    def __init__(self) -> None:
        self._deals, self._seconds = 0, 0.0

    def note(self, done: Timed[T]) -> T:
        self._deals += done.deals
        self._seconds += done.seconds
        return done.result

    def split(self, chunks: Iterable[range]) -> Iterator[range]:
        """Tasks start at one deal and grow slowly, since a few easy deals say little about the rest."""
        for rest in chunks:
            while rest:
                in_time = self._deals * TASK_SECONDS / max(self._seconds, TASK_SECONDS / 1000)
                length = 1 + int(min(in_time, self._deals / 4))
                yield rest[:length]
                rest = rest[length:]
