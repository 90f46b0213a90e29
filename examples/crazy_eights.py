"""Crazy Eights, a traditional shedding game."""

from cardproof.models.language import CLUBS, SPADES, Card, Condition, Game, Number, Numbers, can, repair, require, when

game = Game("crazy-eights", "Crazy Eights", players=range(2, 6), size=5)
hand, top, covered, stock = game.hand(), game.slot("top"), game.heap("covered"), game.stock()
named = game.counter("named suit", 4)  # after an eight, the suit to follow plus 1
game.deal(game.size, to=hand)
game.deal(1, to=top)

drawing = game.open_point(
    "draw",
    "Who can draw?",
    {"any-time": "anyone, even with a card to play", "when-stuck": "only someone who cannot play"},
)
blocked = game.open_point(
    "blocked", "What if the stock is gone and nobody can play?", {"fewest-cards": repair("the smallest hands win")}
)


def follows(card: Card) -> Condition:
    by_top = (named == 0) & ((card.suit == top.suit) | (card.rank == top.rank))
    return (card.rank != 8) & (by_top | (card.suit + 1 == named))


def lay(card: Card, suit: Number | int) -> None:
    top.move_to(covered)
    card.move_to(top)
    named.set(suit)
    with when(hand.empty):
        game.win()
    game.end_turn()


@game.may(card=hand)
def play(card: Card) -> None:
    """Lay a card of the top card's suit or rank, or after an eight, of the suit named. An empty hand wins."""
    require(follows(card))
    lay(card, 0)


@game.may(card=hand.of_rank(8), suit=Numbers(CLUBS + 1, SPADES + 1))
def eight(card: Card, suit: Number) -> None:
    """An eight goes on anything, and names a suit: 1 to 4 for clubs, diamonds, hearts and spades."""
    lay(card, suit)


@game.may(card=stock.top)
def draw(card: Card) -> None:
    """Draw a card. The turn goes on."""
    require((drawing == "any-time") | ~can(play, eight))
    card.move_to(hand)


@game.may(passing=True)
def pass_() -> None:
    """With no stock and no card to play, pass."""
    require(stock.empty, ~can(play, eight))
    game.end_turn()


@game.must()
def nobody_can_play() -> None:
    """A blocked game goes to the smallest hands."""
    require(blocked == "fewest-cards", stock.empty)
    require(game.everyone.all(lambda player: ~hand[player].any(lambda card: follows(card) | (card.rank == 8))))
    game.win(lambda player: game.everyone.all(lambda other: hand[player].size <= hand[other].size))


@game.always()
def only_an_eight_names_a_suit() -> Condition:
    """A suit is named only while an eight is on top."""
    require(named > 0)
    return top.rank == 8
