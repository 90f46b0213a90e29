"""A deal for people to read."""

from collections.abc import Iterator, Sequence

from ...models import Deal
from ...models.cards import FULL_DECK, Card
from .prose import Paragraph, by_suit, spaced

# With more cards missing than this, the deck is small on purpose.
_FEW_MISSING = 8


def zone_lines(deal: Deal) -> Iterator[Paragraph]:
    width = max(map(len, deal.zones))
    yield from (Paragraph(spaced(cards), f"  {zone:<{width}}  ") for zone, cards in deal.zones.items() if cards)


def short_deck(deal: Deal, whole: Sequence[Card] = FULL_DECK) -> Iterator[Paragraph]:
    """A note on a deal that lacks cards, which is legal but often a slip."""
    if missing := by_suit(set(whole) - set(deal.cards)):
        note = f"Read {len(deal.cards)} cards, not the full {len(whole)}."
        yield Paragraph(f"{note} Missing: {spaced(missing)}." if len(missing) <= _FEW_MISSING else note, style="yellow")
