"""Which bot sits where."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...models import InputError
from ...models.errors import unknown_name

BOTS = ("random", "greedy", "ismcts")
SIMULATIONS, MOST_SIMULATIONS = 1000, 1_000_000


@dataclass(frozen=True)
class Lineup:
    """A bot for each seat, and how many simulations ISMCTS runs for a move."""

    bots: tuple[str, ...]
    simulations: int = SIMULATIONS

    @classmethod
    def of(
        cls, bots: str | Sequence[str], players: int, simulations: int = SIMULATIONS, known: Sequence[str] = BOTS
    ) -> "Lineup":
        """From names, or from one text with commas. One name fills every seat."""
        names = names_in(bots, known)
        if len(names) not in (1, players):
            wanted = "one" if players == 1 else f"one for all seats, or one for each of the {players}"
            raise InputError(f"{len(names)} bots are named; give {wanted}")
        if not 1 <= simulations <= MOST_SIMULATIONS:
            raise InputError(f"simulations must be from 1 to {MOST_SIMULATIONS:,}, not {simulations}")
        return cls(names * (players // len(names)), simulations)

    @staticmethod
    def seats_for(bots: str | Sequence[str] | None, allowed: Sequence[int]) -> int | None:
        """The player count that a list of several bots implies, if the game is for so many."""
        count = len(bots.split(",") if isinstance(bots, str) else bots or ())
        return count if count > 1 and count in allowed else None

    @property
    def searches(self) -> bool:
        return "ismcts" in self.bots


def names_in(bots: str | Sequence[str], known: Sequence[str] = BOTS) -> tuple[str, ...]:
    names = tuple(name.strip().lower() for name in (bots.split(",") if isinstance(bots, str) else bots))
    for name in names:
        if name not in known:
            raise unknown_name("bot", name, known)
    return names
