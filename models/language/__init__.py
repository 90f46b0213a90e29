"""The words of a rules file. `docs/language.md` explains each."""

from .cards import Card, Cards, exchange
from .choosing import either, lookup
from .decks import face, pack
from .game import Game
from .groups import Numbers, secret, shown
from .lowering import can
from .names import ACE, CLUBS, DIAMONDS, HEARTS, JACK, KING, QUEEN, SPADES, SUITS, Named, Names
from .players import Player
from .readings import house_rule, repair, variant
from .statements import gap, otherwise, require, when
from .table import Stack
from .values import Condition, Number, greatest, least

__all__ = [
    "ACE",
    "CLUBS",
    "DIAMONDS",
    "HEARTS",
    "JACK",
    "KING",
    "QUEEN",
    "SPADES",
    "SUITS",
    "Card",
    "Cards",
    "Condition",
    "Game",
    "Named",
    "Names",
    "Number",
    "Numbers",
    "Player",
    "Stack",
    "can",
    "either",
    "exchange",
    "face",
    "gap",
    "greatest",
    "house_rule",
    "least",
    "lookup",
    "otherwise",
    "pack",
    "repair",
    "require",
    "secret",
    "shown",
    "variant",
    "when",
]
