"""A deal: the cards that each zone starts with."""

from collections.abc import Mapping
from dataclasses import dataclass

from .cards import Card


@dataclass(frozen=True)
class Deal:
    """The cards of each zone, by name: a row from the monster outwards, a stock from the top down."""

    zones: Mapping[str, tuple[Card, ...]]

    def __getitem__(self, zone: str) -> tuple[Card, ...]:
        return self.zones[zone]

    def __hash__(self) -> int:
        return hash(frozenset(self.zones.items()))

    def __repr__(self) -> str:
        zones = (" ".join([f"{zone}:", *cards]) for zone, cards in self.to_json().items())
        return f"<Deal {'; '.join(zones)}>"

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card of the deal."""
        return tuple(card for cards in self.zones.values() for card in cards)

    def to_json(self) -> dict[str, list[str]]:
        return {zone: [str(card) for card in cards] for zone, cards in self.zones.items()}
