"""Leduc poker: six cards, two players and two rounds of betting. By Finnegan Southey and his co-authors."""

from cardproof.models.language import Condition, Game, Number, Player, either, otherwise, pack, require, when

game = Game("leduc-poker", "Leduc poker", players=2, deck=pack(ranks="JQK", suits="HS"))
hand, shown = game.slot("hand", per_player=True, seen_by="owner"), game.slot("shown", per_player=True)
board, stock = game.slot("board"), game.stock(at_least=1)
stake, score = game.counter("stake", 13, initial=1, per_player=True), game.score(minimum=-13, maximum=13)
raises = game.counter("raises", 2)
game.deal(1, to=hand)
opponent = game.turn.next


def strength(player: Player) -> Number:
    """A pair with the board beats any single card."""
    return either(shown[player].rank == board.rank, 14, shown[player].rank)


def take_pot(winner: Player) -> None:
    score[winner].set(stake[winner.next])
    score[winner.next].set(-stake[winner.next])
    game.win(winner)


def show_down() -> None:
    for player in game.everyone:
        hand[player].move_to(shown[player])
    with when(strength(game.turn) == strength(opponent)):
        game.win(game.everyone)
    take_pot(game.everyone.highest(strength))


@game.may()
def call() -> None:
    """Match the other's stake. Once both have acted, the board is turned up; or if it is, they show their cards."""
    stake.set(stake[opponent])
    with when((raises == 0) & (game.turn == game.player(1))):
        game.end_turn()
    with otherwise():
        with when(board.exists):
            show_down()
        raises.set(0)
        game.turn.set(game.player(1))
        stock.deal(1, to=board)


@game.may()
def raise_() -> None:
    """Match the stake and add 2 chips, or 4 once the board is turned up. A round has at most two raises."""
    require(raises < 2)
    stake.set(stake[opponent] + either(board.exists, 4, 2))
    raises.add(1)
    game.end_turn()


@game.may()
def fold() -> None:
    """A player who faces a raise may give up their stake."""
    require(stake < stake[opponent])
    take_pot(opponent)


@game.always()
def zero_sum() -> Condition:
    """What one wins, the other loses."""
    return game.everyone.total(lambda player: score[player]) == 0
