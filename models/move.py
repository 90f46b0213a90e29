"""Moves, as players write them."""

from dataclasses import dataclass

from .cards import Card


class Separator(int):
    """The `/` that ends one subset of a move where another follows."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "/"


SEPARATOR = Separator(-(2**63))  # no number of a game is so low


@dataclass(frozen=True)
class Move:
    """A rule's name and its arguments in order: `swap 2S 2D`.

    An argument is a card, a plain number, a named value such as `hearts`, or the `/` between two subsets.
    """

    verb: str
    args: tuple[Card | int | str, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.args)])

    def __repr__(self) -> str:
        return f"<Move {self}>"
