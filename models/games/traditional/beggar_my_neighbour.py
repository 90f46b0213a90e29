"""Beggar-my-neighbour, for two: nobody has a choice, and a few deals go on for ever. Traditional."""

from cardproof.models.language import ACE, JACK, KING, QUEEN, Game, either, lookup, otherwise, require, when

game = Game("beggar-my-neighbour", "Beggar-my-neighbour", players=2, size=26)
packet, centre = game.pile("packet", per_player=True, seen_by="nobody"), game.pile("centre")
owed, paid = game.counter("owed", 4), game.flag("paid")
game.deal(game.size, to=packet, in_rounds=True)
PENALTIES = {JACK: 1, QUEEN: 2, KING: 3, ACE: 4}


@game.must()
def take_trick() -> None:
    """When a penalty has been paid, the other player puts the centre face down under their packet, and leads."""
    require(paid)
    paid.clear()
    game.end_turn()
    centre.turn_over()
    centre.move_under(packet)


@game.must()
def run_out() -> None:
    """A player loses who has to play and has no card, or whose opponent has them all."""
    require(packet.empty | (centre.empty & packet[game.turn.next].empty))
    game.win(either(packet.empty, game.turn.next, game.turn))


@game.may()
def play() -> None:
    """Turn the top card onto the centre. A court card or ace makes the other player pay, and ends any paying."""
    penalty = lookup(packet.first.rank, PENALTIES, default=0)
    packet.first.move_to(centre)
    with when((penalty > 0) | (owed == 0)):
        owed.set(penalty)
        game.end_turn()
    with otherwise():
        owed.add(-1)
        paid.set(owed == 0)
