"""Baker's Game, named for C. L. Baker: FreeCell's layout, built down in suit."""

from cardproof.models.games.solitaires._open import OpenSolitaire, cells_point
from cardproof.models.games.solitaires._tableau import same_suit
from cardproof.models.language import Game

game = Game("bakers-game", "Baker's Game", players=1)
table = OpenSolitaire(game, columns=8, cells=cells_point(game))
game.deal_rest(to=table.columns)
table.add_rules(same_suit, table.spare_in_suit, runs=True)
