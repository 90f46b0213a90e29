"""Golf, a traditional solitaire: seven columns of five, and a stock that is turned once."""

from cardproof.models.games.solitaires._one_pile import add_rules
from cardproof.models.language import ACE, KING, QUEEN, Card, Condition, Game, house_rule

game = Game("golf", "Golf", players=1, size=5, numbering="pysolfc")
columns = game.pile("column", copies=7, bottom_first=True)
foundation, played, stock = game.slot("foundation"), game.heap("played"), game.stock()
game.deal(game.size, to=columns, in_rounds=True)
game.deal(1, to=foundation)
wrap = game.open_point(
    "wrap-around", "Are king and ace neighbours?", {"no": "they are not", "yes": house_rule("they are")}
)


def fits(card: Card) -> Condition:
    rank = foundation.rank
    return card.rank.one_of(rank - 1, rank + 1) | ((wrap == "yes") & card.rank.one_of(rank - 12, rank + 12))


play = add_rules(game, columns, foundation, played, fits)


@game.may(card=stock.top)
def turn(card: Card) -> None:
    """At any time, the stock's next card can be turned onto the foundation."""
    foundation.move_to(played)
    card.move_to(foundation)


@game.pruning.needless(play, turn)
def each_card_needs_a_neighbour() -> Condition:
    """No move helps once too few cards are left for the aces, or the kings, to be played on."""
    waiting, left = columns.together, game.deck.without(played)
    too_few = [waiting.of_rank(end).size > left.of_rank(next_to).size for end, next_to in ((ACE, 2), (KING, QUEEN))]
    return (wrap == "no") & (too_few[0] | too_few[1])
