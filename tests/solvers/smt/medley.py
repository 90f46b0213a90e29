"""A game with the words of the language that are hardest to encode."""

from cardproof.models.language import Game, Numbers, exchange, require, when

game = Game("medley", "Medley", players=range(2, 5), size=2)
hand, stock, waste = game.hand("hand"), game.stock("stock"), game.pile("waste")
spot, kept = game.slot("spot", copies=2), game.slot("kept", per_player=True)
leader, score = game.role("leader"), game.counter("score", 60, per_player=True)
spare = game.heap("spare")
game.deal(game.size, to=hand)
game.deal(1, to=spot)


@game.may(card=hand, where=Numbers(1, 2))
def cover(card, where):
    """A card takes a spot. The turn passes to the next player who has cards."""
    spot[where].move_to(waste)
    card.move_to(spot[where])
    score.set(hand.total(lambda each: each.rank) % 50)
    with when(game.everyone.any(lambda player: ~hand[player].empty)):
        game.turn.set(game.turn.next_where(lambda player: ~hand[player].empty))


@game.may(card=hand)
def keep(card):
    """The first card kept makes the player before the keeper the leader."""
    require(kept.empty)
    card.move_to(kept)
    leader.set(game.turn.previous)


@game.may(where=Numbers(1, 2))
def switch(where):
    """The leader's kept card and a spot's change places."""
    require(kept[leader].exists)
    exchange(kept[leader], spot[where])


@game.may()
def set_aside():
    """The first card of the waste is set aside, with the only ace in hand."""
    require(~waste.empty)
    waste.first.move_to(spare)
    with when(hand.of_rank(1).size == 1):
        hand.the(lambda card: card.rank == 1).move_to(spare)


@game.may()
def reshuffle():
    """The cards set aside go back."""
    require(~spare.empty)
    spare.move_to(stock)


@game.must(card=stock.top)
def draw(card):
    """An empty hand takes a card, if there is one."""
    require(hand.empty, ~stock.empty)
    card.move_to(hand)


@game.always()
def spots_are_full():
    """Each spot has a card."""
    return spot[1].exists & spot[2].exists
