"""The zones that a game's deal file has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..deck import USUAL_DECK, DeckSpec
from ..errors import InputError, unknown_name
from ..ir.rules import read_by
from ..variant import Variant, label
from .locations import clipped
from .words import words_of


@dataclass(frozen=True)
class DealFormat:
    """A name may have several words. An `optional` zone can be left out, and one that `may_be_empty` left blank."""

    zones: tuple[str, ...]
    aliases: Mapping[str, str] = field(default_factory=dict)
    same_size: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    may_be_empty: tuple[str, ...] = ()
    deck: DeckSpec = USUAL_DECK
    game: str = "this game"

    @cached_property
    def _by_first_word(self) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
        """Each name, longest first, and its words as a file's are read: `player's hand` has three."""
        names: dict[str, list[tuple[str, tuple[str, ...]]]] = {}
        for name in sorted((*self.zones, *self.aliases), key=len, reverse=True):
            if parts := words_of(name):
                names.setdefault(parts[0].lower(), []).append((name, parts))
        return names

    def zone_at(self, words: Sequence[str], start: int = 0) -> tuple[str, int] | None:
        """The zone whose name begins at `start`, and the index of the word after that name.

        Case counts only where two names differ by nothing else.
        """
        if start >= len(words):
            return None
        found = [
            (name, parts, written)
            for name, parts in self._by_first_word.get(words[start].lower(), ())
            if _folded(written := tuple(words[start : start + len(parts)])) == _folded(parts)
        ]
        if not found:
            return None
        name, parts, _ = max(found, key=lambda match: (len(match[1]), match[1] == match[2]))
        return self.aliases.get(name, name), start + len(parts)

    def zone_named(self, key: str) -> str | None:
        """The zone that a JSON key names."""
        names = [key] if key in self.zones else [n for n in (*self.zones, *self.aliases) if n.lower() == key.lower()]
        return self.aliases.get(names[0], names[0]) if names else None

    def unknown_zone(self, name: str) -> InputError:
        return unknown_name("zone", clipped(name), self.zones)


def _folded(words: Sequence[str]) -> list[str]:
    return [word.lower() for word in words]


def layout_for(variant: Variant) -> DealFormat:
    """A zone is optional if it is usually dealt no card, and so is a stock that no rule reads."""
    counts, stock = {label(zone, index): count for zone, index, count in variant.shares}, variant.book.dealing.stock
    counts[stock.name] = len(variant.deck) - sum(counts.values()) if stock in read_by(variant.book.rules) else 0
    return DealFormat(
        tuple(counts),
        aliases={name.replace(" ", ""): name for name in counts if name.replace(" ", "") not in counts},
        optional=tuple(name for name, count in counts.items() if count <= 0),
        may_be_empty=tuple(counts),
        deck=variant.book.deck,
        game=variant.book.name,
    )
