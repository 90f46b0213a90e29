"""The set-ups that a question about a game covers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..models import Game, Variant


@dataclass(frozen=True)
class SetupOptions:
    """The arguments of `Game.variant` that the user gave. Players and size, if left out, take every allowed value."""

    readings: Mapping[str, str] = field(default_factory=dict)
    players: int | None = None
    size: int | None = None
    ranks: int | tuple[str, ...] | None = None
    suits: int | None = None
    as_written: bool = False

    @classmethod
    def of(
        cls,
        readings: Mapping[str, str] | None,
        players: int | None,
        size: int | None,
        ranks: int | Iterable[str] | None,
        suits: int | None,
        as_written: bool = False,
    ) -> "SetupOptions":
        listed = ranks if ranks is None or isinstance(ranks, int) else tuple(ranks)
        return cls(dict(readings or {}), players, size, listed, suits, as_written)

    @property
    def fixes_deck(self) -> bool:
        return self.ranks is not None or self.suits is not None

    @property
    def options(self) -> list[str]:
        """The same choices as command-line options."""
        ranks = ",".join(self.ranks) + "," * (len(self.ranks) == 1) if isinstance(self.ranks, tuple) else self.ranks
        fixed = {"players": self.players, "size": self.size, "ranks": ranks, "suits": self.suits}
        options = [f"--reading={point}={reading}" for point, reading in self.readings.items()]
        options += [f"--{name}={value}" for name, value in fixed.items() if value is not None]
        return options + ["--as-written"] * self.as_written

    def usual(self, game: Game) -> Variant:
        return game.variant(**vars(self))

    def every_setup(self, game: Game) -> list[Variant]:
        """Each size with each player count, even where the deck is too small to deal it."""
        usual = self.usual(game)
        sizes = [usual.size] if self.size else game.book.sizes
        counts = [usual.players] if self.players else game.players
        return [replace(usual, players=players, size=size) for size in sizes for players in counts]

    def dealable_setups(self, game: Game) -> list[Variant]:
        setups = [setup for setup in self.every_setup(game) if setup.can_be_dealt]
        if not setups:
            self.usual(game).check_dealable()
        return setups


def dealable_under(readings: Mapping[str, str], setups: Iterable[Variant]) -> list[Variant]:
    """The set-ups with these readings in place of their own, leaving out any that can then not be dealt."""
    variants = (replace(setup, readings=readings) for setup in setups)
    return [variant for variant in variants if variant.can_be_dealt]


def is_among(variant: Variant, setups: Sequence[Variant]) -> bool:
    """Whether it has the players, size and deck of one of them."""
    return any((variant.players, variant.size, variant.deck) == (s.players, s.size, s.deck) for s in setups)


def in_words(setups: Sequence[Variant]) -> str:
    """Set-ups that share a deck: `2 to 6 players at size 4 and 2 to 5 players at size 5, 52 cards`."""
    if len(setups) == 1:
        return setups[0].setup
    parts = []
    for size in dict.fromkeys(setup.size for setup in setups):
        counts = sorted(setup.players for setup in setups if setup.size == size)
        parts.append(f"{span(counts)} player{'s' * (counts != [1])} at size {size}")
    return f"{' and '.join(parts)}, {len(setups[0].deck)} cards"


def span(counts: Sequence[int]) -> str:
    unbroken = len(counts) > 2 and counts[-1] - counts[0] + 1 == len(counts)
    return f"{counts[0]} to {counts[-1]}" if unbroken else ", ".join(map(str, counts))
