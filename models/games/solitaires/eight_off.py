"""Eight Off, a traditional solitaire: eight cells, of which four start full. Only a king fills a space."""

from cardproof.models.games.solitaires._open import OpenSolitaire
from cardproof.models.games.solitaires._tableau import same_suit
from cardproof.models.language import Game

game = Game("eight-off", "Eight Off", players=1, size=6, numbering="pysolfc")
table = OpenSolitaire(game, columns=8, cells=8)
game.deal(game.size, to=table.columns, in_rounds=True)
game.deal(4, to=table.cells)
table.add_rules(same_suit, table.spare_in_suit, kings_only=True)
