"""A deal as the text of a deal file, which cardproof can read back."""

from ..models import Deal
from ..models.formats.versions import FORMAT_VERSION


def deal_file(deal: Deal) -> str:
    width = max(map(len, deal.zones)) + 1
    zones = [f"{zone + ':':<{width}} {' '.join(map(str, cards))}".rstrip() for zone, cards in deal.zones.items()]
    return "\n".join([*zones, f"# cardproof format {FORMAT_VERSION}", ""])
