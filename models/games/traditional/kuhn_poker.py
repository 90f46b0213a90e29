"""Kuhn poker: three cards, two players and one bet. By Harold W. Kuhn."""

from cardproof.models.language import Condition, Game, Player, pack, require, when

game = Game("kuhn-poker", "Kuhn poker", players=2, deck=pack(ranks="JQK", suits="S"))
hand, shown = game.slot("hand", per_player=True, seen_by="owner"), game.slot("shown", per_player=True)
stake, score = game.counter("stake", 2, initial=1, per_player=True), game.score(minimum=-2, maximum=2)
game.deal(1, to=hand)
opponent = game.turn.next
faces_a_bet = stake < stake[opponent]


def take_pot(winner: Player) -> None:
    score[winner].set(stake[winner.next])
    score[winner.next].set(-stake[winner.next])
    game.win(winner)


def show_down() -> None:
    for player in game.everyone:
        hand[player].move_to(shown[player])
    take_pot(game.everyone.highest(lambda player: shown[player].rank))


@game.may()
def check() -> None:
    """Each has staked a chip, and may leave it at that. If both do, the higher card wins."""
    require(~faces_a_bet)
    with when(game.turn == game.player(2)):
        show_down()
    game.end_turn()


@game.may()
def bet() -> None:
    """Or a player stakes a second chip."""
    require(~faces_a_bet)
    stake.add(1)
    game.end_turn()


@game.may()
def call() -> None:
    """The other may match the bet, and the higher card wins."""
    require(faces_a_bet)
    stake.add(1)
    show_down()


@game.may()
def fold() -> None:
    """Or they give up their stake, and no card is shown."""
    require(faces_a_bet)
    take_pot(opponent)


@game.always()
def zero_sum() -> Condition:
    """What one wins, the other loses."""
    return game.everyone.total(lambda player: score[player]) == 0
