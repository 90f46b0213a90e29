"""Cards, deals, the rules language and its interpreter."""

from .cards import Card
from .catalog import games, load_game
from .deal import Deal
from .errors import IllegalMove, InputError, InternalError, RulesError
from .interpreter.play import Step, apply_move, legal_moves, start
from .interpreter.state import State
from .language import Game
from .moves import Move
from .numbering import MAX_DEAL, numbered_deal
from .reading import parse_deal, parse_line, read_deal, read_line
from .replaying import Replay, replay
from .variant import Variant

__all__ = [
    "MAX_DEAL",
    "Card",
    "Deal",
    "Game",
    "IllegalMove",
    "InputError",
    "InternalError",
    "Move",
    "Replay",
    "RulesError",
    "State",
    "Step",
    "Variant",
    "apply_move",
    "games",
    "legal_moves",
    "load_game",
    "numbered_deal",
    "parse_deal",
    "parse_line",
    "read_deal",
    "read_line",
    "replay",
    "start",
]
