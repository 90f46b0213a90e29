"""FreeCell, by Paul Alfille: eight columns, built down in alternating colours."""

from cardproof.models.games.solitaires._open import OpenSolitaire, cells_point
from cardproof.models.games.solitaires._tableau import alternating
from cardproof.models.language import Game

game = Game("freecell", "FreeCell", players=1)
table = OpenSolitaire(game, columns=8, cells=cells_point(game))
game.deal_rest(to=table.columns)
table.add_rules(alternating, table.spare_in_alternating_colours, runs=True)
