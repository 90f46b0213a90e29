"""The events that native code noted, gathered from several threads."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..kernels import env as slots
from ..native.buffers import Buffer


@dataclass(frozen=True)
class EventCount:
    """How often an event happened, in how many games, and `where` it took the fewest steps: a game, or a state."""

    times: int
    games: int
    steps: int
    where: int

    def __bool__(self) -> bool:
        return self.times > 0


def sighting(envs: Sequence[Buffer], event: int) -> EventCount:
    notes = [env.read(slots.EVENTS + event * slots.EVENT_WORDS, slots.EVENT_WORDS) for env in envs]
    best = min((words[slots.FEWEST_STEPS], words[slots.WHERE]) for words in notes)
    return EventCount(sum(words[slots.TIMES] for words in notes), sum(words[slots.GAMES] for words in notes), *best)
