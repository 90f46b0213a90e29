"""The native code that is the same for every game. `__all__` names what Python calls."""

from .climbing import climb
from .components import classify, count_flagged, first_flagged
from .descent import descend, rehash
from .frontier import absorb, admit, expand, find_parent, incoming, link
from .playouts import compare_games, play_games
from .store import fill_slots

__all__ = [
    "absorb",
    "admit",
    "classify",
    "climb",
    "compare_games",
    "count_flagged",
    "descend",
    "expand",
    "fill_slots",
    "find_parent",
    "first_flagged",
    "incoming",
    "link",
    "play_games",
    "rehash",
]
