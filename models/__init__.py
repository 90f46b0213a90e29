"""Cards, deals, the rules language and its interpreter."""

# Python names a subpackage here when it is first imported. This one must not come later, and replace `games()`.
from . import games as _games_folder  # noqa: F401
from .cards import Card
from .catalog import games, load_game
from .cookie_monster.position import Position
from .cookie_monster.position_file import parse_position, read_position
from .deal import Deal
from .dispatch import (
    numbered_deal,
    parse_deal,
    parse_line,
    parse_state,
    read_deal,
    read_line,
    read_state,
    state_to_json,
    state_to_text,
)
from .errors import IllegalMove, InputError, InternalError, RulesError, RulesWarning
from .interpreter.state import State
from .interpreter.steps import Step, legal_moves, mover
from .language import Game
from .move import Move
from .playing import apply_move, start
from .replay import Replay, replay
from .starter import new_game
from .variant import Variant
from .views import InformationState, View, information_state, view

__all__ = [
    "Card",
    "Deal",
    "Game",
    "IllegalMove",
    "InformationState",
    "InputError",
    "InternalError",
    "Move",
    "Position",
    "Replay",
    "RulesError",
    "RulesWarning",
    "State",
    "Step",
    "Variant",
    "View",
    "apply_move",
    "games",
    "information_state",
    "legal_moves",
    "load_game",
    "mover",
    "new_game",
    "numbered_deal",
    "parse_deal",
    "parse_line",
    "parse_position",
    "parse_state",
    "read_deal",
    "read_line",
    "read_position",
    "read_state",
    "replay",
    "start",
    "state_to_json",
    "state_to_text",
    "view",
]
