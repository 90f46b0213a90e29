"""Beleaguered Castle, a traditional solitaire: no cells, building in any suit, and the aces on the foundations."""

from cardproof.models.games.solitaires._open import OpenSolitaire
from cardproof.models.games.solitaires._tableau import any_suit
from cardproof.models.language import Game

game = Game("beleaguered-castle", "Beleaguered Castle", players=1, numbering="pysolfc")
table = OpenSolitaire(game, columns=8)
game.deal("AC AD AH AS", to=table.foundation.cards)
game.deal_rest(to=table.columns)
table.add_rules(any_suit, table.spare_in_any_suit)
