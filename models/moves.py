"""Moves, as players write them."""

from dataclasses import dataclass

from .cards import Card


@dataclass(frozen=True)
class Move:
    """A rule's name and its arguments in order: `swap 2S 2D`. An argument is a card or a plain number."""

    verb: str
    args: tuple[Card | int, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.args)])
