"""A game in which another implementation deviates, and how to play it again."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...models import Deal, Move, Variant
from .differences import Deviation, plain

_NOT_REPEATABLE = "these moves alone did not fail again: a refused move changed the game, or it is not deterministic"


@dataclass(frozen=True)
class FailedGame:
    """After these `moves` the implementation deviates; or then by accepting the illegal move that was `tried`.

    Unless it is `repeatable`, it did not deviate when it was given the same deal and moves again.
    """

    variant: Variant
    deal: Deal
    moves: tuple[Move, ...]
    deviation: Deviation
    tried: Move | None = None
    repeatable: bool = True

    @property
    def headline(self) -> str:
        when = f"After move {len(self.moves)}" if self.moves else "After the deal"
        return f"{when}: {self.deviation.message}"

    @property
    def details(self) -> dict[str, str]:
        """How to get there."""
        return game_in_words(self.variant, self.deal, self.moves) | (
            {} if self.repeatable else {"note": _NOT_REPEATABLE}
        )

    def __str__(self) -> str:
        fault, rule = self.deviation, self.deviation.rule
        lines = {"rule": f"{rule.name}, {rule.file}:{rule.line}: {rule.text}"}
        if fault.actual is not None:
            lines |= {"expected": plain(fault.expected), "actual": plain(fault.actual)}
        return "\n".join([self.headline, *(f"  {name:<9}{words}" for name, words in (lines | self.details).items())])


def game_in_words(variant: Variant, deal: Deal, moves: Sequence[Move]) -> dict[str, str]:
    """All the moves, since without them nobody could play it again."""
    readings = [f"{point}={reading}" for point, reading in variant.changed_readings.items()]
    lines = {
        "set-up": ", ".join([variant.setup, *readings]),
        "deal": "; ".join(f"{zone}: {' '.join(cards)}" for zone, cards in deal.to_json().items() if cards),
        "moves": ", ".join(map(str, moves)),
    }
    return {name: words for name, words in lines.items() if words}
