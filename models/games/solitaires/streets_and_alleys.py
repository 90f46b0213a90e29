"""Streets and Alleys, a traditional solitaire: Beleaguered Castle with the aces dealt among the other cards."""

from cardproof.models.games.solitaires._open import OpenSolitaire
from cardproof.models.games.solitaires._tableau import any_suit
from cardproof.models.language import Game

game = Game("streets-and-alleys", "Streets and Alleys", players=1, numbering="pysolfc")
table = OpenSolitaire(game, columns=8)
game.deal_rest(to=table.columns)
table.add_rules(any_suit, table.spare_in_any_suit)
