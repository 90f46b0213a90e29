"""What only Cookie Monster solitaire has: positions in mid-game, and looser deal and line files."""

from ..catalog import SOLITAIRE, GameLike, reference_to, variant_of
from ..formats.layouts import DealFormat
from ..variant import Variant

VERBS = ("monster", "swap", "replace", "redraw", "discard")
DEAL_FORMAT = DealFormat(
    zones=("row", "hand", "stock"),
    aliases={"cookies": "row", "pile": "stock", "stack": "stock", "deck": "stock"},
    same_size=("row", "hand"),
)


def is_cookie_monster(game: GameLike | Variant) -> bool:
    """Whether it is the shipped solitaire, and not an edited copy. Given the name, it does not load the game."""
    return game == SOLITAIRE or reference_to(variant_of(game).book) == SOLITAIRE
