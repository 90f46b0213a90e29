"""Seahaven Towers, by Art Cabral: ten columns, and four cells of which two start full. Only a king fills a space."""

from cardproof.models.games.solitaires._open import OpenSolitaire
from cardproof.models.games.solitaires._tableau import same_suit
from cardproof.models.language import Game

game = Game("seahaven-towers", "Seahaven Towers", players=1, size=5, numbering="pysolfc")
table = OpenSolitaire(game, columns=10, cells=4)
game.deal(game.size, to=table.columns, in_rounds=True)
game.deal(2, to=table.cells)
table.add_rules(same_suit, table.spare_in_suit, kings_only=True)
