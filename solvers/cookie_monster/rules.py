"""Which readings the solver covers, and how each is passed to the kernels."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...models import Card, Move, Position, Variant, load_game
from ...models.catalog import SOLITAIRE
from ...models.errors import InputError


def covered_variant(readings: Mapping[str, str] | None) -> Variant:
    """The game under `readings`. Raises `InputError` for a reading that the solver does not cover."""
    variant = load_game(SOLITAIRE).variant(readings=readings or {})
    if variant.readings["new-monster"] != "hand":
        raise InputError(
            f"the solver does not cover the reading new-monster={variant.readings['new-monster']}, "
            "under which hand and row do not stay equal"
        )
    return variant


@dataclass(frozen=True)
class Rules:
    """The readings that can change a score. docs/solver.md says why the others can't."""

    ace_high: bool = False
    last_card_is_safe: bool = False
    settle: str = "draw-first"
    early_swap: bool = False
    feed_before_draw: bool = False

    @classmethod
    def of(cls, readings: Mapping[str, str] | None) -> "Rules":
        chosen = covered_variant(readings).readings
        return cls(
            ace_high=chosen["ace"] == "high",
            last_card_is_safe=chosen["empty-stock"] == "failed-draw",
            settle=chosen["settle"],
            early_swap=chosen["early-swap"] == "yes",
            feed_before_draw=(chosen["settle"], chosen["discard"]) == ("bite-first", "after-feeding"),
        )

    def are_tuned(self, has_monster: bool = False) -> bool:
        """Whether the tuned search, in fewest_draws/, applies. Its bounds are proven only for these readings."""
        return self.settle == "draw-first" and (has_monster or not self.early_swap)

    def losing_draws(self, stock_size: int) -> int:
        """The fewest draws that lose."""
        return stock_size + self.last_card_is_safe

    def for_kernels(self, position: Position) -> Position:
        """The kernels rank the ace lowest. So `ace=high` relabels the cards: 2 becomes ace, 3 becomes 2, ace becomes
        king.
        """

        def lower(cards: tuple[Card, ...]) -> tuple[Card, ...]:
            return tuple(Card((card - 4 * self.ace_high) % 52) for card in cards)

        assert not isinstance(position.stock, int)
        monster = None if position.monster is None else lower((position.monster,))[0]
        zones = lower(position.row), lower(position.hand), lower(position.stock)
        return replace(position, row=zones[0], hand=zones[1], stock=zones[2], monster=monster, gone=())

    def real_card(self, card: int) -> Card:
        """Undoes the relabelling of `for_kernels`."""
        return Card((card + 4 * self.ace_high) % 52)

    def real_line(self, line: tuple[Move, ...]) -> tuple[Move, ...]:
        return tuple(Move(move.verb, tuple(self.real_card(int(card)) for card in move.args)) for move in line)
