"""Gin Rummy: one hand, for two. Usually credited to Elwood T. Baker and C. Graham Baker."""

from cardproof.models.language import Card, Cards, Condition, Game, Number, Player, least, otherwise, require, when

game = Game("gin-rummy", "Gin Rummy", players=2, size=10)
hand, pile, stock = game.hand(), game.pile("pile"), game.stock(at_least=3)
melds, laid = game.heap("meld", copies=3), game.counter("melds laid", 3)
knocked, taken = game.heap("knocked", seen_by="nobody"), game.mark("taken")
phase = game.named("phase", ["offering", "refused", "drawing", "discarding", "melding", "laying-off"])
score = game.score(minimum=0, maximum=125)
game.deal(game.size, to=hand, in_rounds=True)
game.deal(1, to=pile)
opponent = game.turn.next
MOST_TO_KNOCK, BONUS = 10, 25


def points(card: Card) -> Number:
    return least(card.rank, 10)


def is_meld(cards: Cards) -> Condition:
    """Three or more of one rank, or in a row in one suit. The ace is low."""
    is_run = cards.alike(lambda card: card.suit) & cards.in_sequence(lambda card: card.rank)
    return (cards.size >= 3) & (cards.alike(lambda card: card.rank) | is_run)


def deadwood(cards: Cards) -> Number:
    return cards.deadwood(is_meld, points)


def win(player: Player, amount: Number) -> None:
    score[player].set(amount)
    game.win(player)


@game.may()
def pass_() -> None:
    """The first upcard is offered to each player. If both refuse it, the first has to draw from the stock."""
    require(phase == "offering")
    with when(game.turn == game.player(2)):
        phase.set("refused")
    game.end_turn()


@game.may()
def take() -> None:
    """A turn can start with taking the top card of the pile."""
    require(phase.one_of("offering", "drawing"))
    taken.set(pile.first)
    pile.first.move_to(hand)
    phase.set("discarding")


@game.may(card=stock.top)
def draw(card: Card) -> None:
    """Or it starts with drawing from the stock."""
    require(phase.one_of("refused", "drawing"))
    card.move_to(hand)
    phase.set("discarding")


@game.may(card=hand)
def discard(card: Card) -> None:
    """The turn ends with a discard. If only two cards are then left in the stock, nobody wins."""
    require(phase == "discarding")
    card.move_to(pile)
    taken.clear()
    with when(stock.size <= 2):
        game.tie()
    phase.set("drawing")
    game.end_turn()


@game.may(card=hand)
def knock(card: Card) -> None:
    """Or the player discards face down, if the cards outside their melds can then count 10 or less."""
    require(phase == "discarding", deadwood(hand.without(card)) <= MOST_TO_KNOCK)
    card.move_to(knocked)
    taken.clear()
    phase.set("melding")


@game.must_not(discard, knock)
def keep_what_was_taken(card: Card) -> Condition:
    """A card that was taken from the pile cannot go back in the same turn."""
    return card == taken


@game.may(cards=hand.choose(3, 10))
def meld(cards: Cards) -> None:
    """The knocker lays down melds, in any way that can still leave 10 or less."""
    require(phase == "melding", is_meld(cards), deadwood(hand.without(cards)) <= MOST_TO_KNOCK)
    laid.add(1)
    cards.move_to(melds[laid])


@game.may()
def show() -> None:
    """The knocker shows what is left. With nothing, it is gin: they score 25 and the other's deadwood."""
    require(phase == "melding", hand.total(points) <= MOST_TO_KNOCK)
    with when(hand.empty):
        win(game.turn, BONUS + deadwood(hand[opponent]))
    phase.set("laying-off")
    game.end_turn()


@game.may(card=hand, onto=melds.copies)
def lay_off(card: Card, onto: Number) -> None:
    """Otherwise the other player may add cards to those melds."""
    require(phase == "laying-off", is_meld(melds[onto].plus(card)))
    card.move_to(melds[onto])


@game.may()
def count() -> None:
    """A knocker with less deadwood scores the difference. If not, the other player scores it, and 25 more."""
    require(phase == "laying-off")
    lead = deadwood(hand) - hand[opponent].total(points)
    with when(lead > 0):
        win(opponent, lead)
    with otherwise():
        win(game.turn, BONUS - lead)


@game.always(at_rest=True)
def hands_keep_their_size() -> Condition:
    """Between turns, each player has as many cards as were dealt."""
    require(phase <= "drawing")
    return game.everyone.all(lambda player: hand[player].size == game.size)


@game.example({"hand 1": "7C 7D 7H 8H 9H 2S 3S 4S KD QD"})
def a_card_is_in_one_meld() -> Condition:
    """The seven of hearts can be in the set or the run, not both. The run leaves less."""
    return deadwood(hand) == 34
