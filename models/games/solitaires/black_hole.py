"""Black Hole, by David Parlett: seventeen columns of three around the ace of spades. King and ace are neighbours."""

from cardproof.models.games.solitaires._one_pile import add_rules
from cardproof.models.language import Card, Condition, Game

game = Game("black-hole", "Black Hole", players=1, numbering="pysolfc")
columns = game.pile("column", copies=17, bottom_first=True)
foundation, played = game.slot("foundation"), game.heap("played")
game.deal("AS", to=foundation)
game.deal_rest(to=columns)


def fits(card: Card) -> Condition:
    rank = foundation.rank
    return card.rank.one_of(rank - 1, rank + 1, rank - 12, rank + 12)


add_rules(game, columns, foundation, played, fits)
