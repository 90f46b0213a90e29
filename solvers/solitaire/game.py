"""A game that the general solver can take."""

from collections.abc import Iterable, Mapping

from ...models import Game, InputError, Variant
from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.walk import find


class Solitaire:
    """A game for one player, with no luck but that of the deal."""

    def __init__(
        self,
        game: Game,
        readings: Mapping[str, str] | None,
        *,
        size: int | None = None,
        ranks: int | Iterable[str] | None = None,
        suits: int | None = None,
    ) -> None:
        if 1 not in game.players:
            raise InputError(f"{game.name} is not for one player, so it has no deals to solve; try explore")
        self.variant = game.variant(readings, players=1, size=size, ranks=ranks, suits=suits)
        check_solvable(self.variant)


def check_solvable(variant: Variant) -> None:
    name = variant.book.name
    if variant.players != 1:
        raise InputError(f"this state of {name} is not for one player, so it cannot be solved; try explore")
    for rule in variant.specialised.rules:
        shuffles = any(move.target.zone.kind == "stock" for move in find(rule, n.Transfer))
        if (rule.chance or shuffles) and not b.is_const(rule.enabled, False):
            raise InputError(f"luck has a part in `{rule.name}`, so no line of {name} is sure to win; try explore")
