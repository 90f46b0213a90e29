"""The words of a rules file. `docs/language.md` explains each."""

from .cards import ACE, CLUBS, DIAMONDS, HEARTS, JACK, KING, QUEEN, SPADES, Card, Cards, exchange
from .game import Game
from .groups import Numbers, Player
from .lowering import can
from .readings import house_rule, repair, variant
from .statements import gap, otherwise, require, when
from .table import Stack
from .values import Condition, Number, either, least

__all__ = [
    "ACE",
    "CLUBS",
    "DIAMONDS",
    "HEARTS",
    "JACK",
    "KING",
    "QUEEN",
    "SPADES",
    "Card",
    "Cards",
    "Condition",
    "Game",
    "Number",
    "Numbers",
    "Player",
    "Stack",
    "can",
    "either",
    "exchange",
    "gap",
    "house_rule",
    "least",
    "otherwise",
    "repair",
    "require",
    "variant",
    "when",
]
