"""Bots on small games whose right play is known."""

import pytest

from cardproof.models import load_game, numbered_deal, start
from cardproof.solvers import hint
from cardproof.solvers.bots.lineup import Lineup
from cardproof.solvers.bots.playouts import BotPlayouts
from cardproof.solvers.budget import Budget
from cardproof.solvers.simulation.worker import Sampling
from cardproof.verify import simulate

GAMES = {
    "name-the-suit": """
hand = game.hand()
game.deal(1, to=hand)
@game.may(suit=SUITS)
def name(suit):
    is_right = hand[game.turn.next].any(lambda card: card.suit == suit)
    game.win(either(is_right, game.turn, game.turn.next))
""",
    "last-card": """
left, taken = game.heap("left"), game.heap("taken")
game.deal(13, to=left)
@game.may(some=left.choose(1, 3))
def take(some):
    some.move_to(taken)
    with when(left.empty):
        game.win()
    game.end_turn()
""",
    # The second player wins by matching a number, which is a secret unless the reading shows it for a moment.
    "match-it": """
chosen, shown = game.counter("chosen", 4, seen_by="nobody"), game.counter("shown", 4)
flash = game.open_point("flash", "Is it shown?", {"no": "never", "yes": "for a moment"})
@game.may(number=secret(Numbers(1, 4)))
def hide(number):
    require(chosen == 0)
    chosen.set(number)
    shown.set(either(flash == "yes", number, 0))
    game.end_turn()
@game.must()
def cover():
    require(shown > 0)
    shown.set(0)
@game.may(number=Numbers(1, 4))
def match(number):
    require(chosen > 0)
    game.win(either(number == chosen, game.turn, game.turn.next))
""",
    "same-hand": """
fingers = game.counter("fingers", 4, per_player=True)
@game.simultaneous(count=Numbers(1, 4))
def hold_up(count):
    require(fingers == 0)
    fingers.set(count)
@game.must()
def compare():
    game.win(either(fingers[game.player(1)] == fingers[game.player(2)], game.player(2), game.player(1)))
""",
}


@pytest.fixture
def path_of(tmp_path):
    def write(name):
        head = f"from cardproof.models.language import *\ngame = Game({name!r}, players=2)"
        (path := tmp_path / "game.py").write_text(head + GAMES[name])
        return path

    return write


def wins(path, bots, games=4000, **options):
    return [share.value for share in simulate(path, bots=bots, games=games, **options).results.wins_by_seat]


@pytest.mark.parametrize("bot", ["random", "greedy", "ismcts"])
def test_no_bot_guesses_a_hidden_card_better_than_chance(path_of, bot):
    assert 0.23 < wins(path_of("name-the-suit"), bot, simulations=20)[0] < 0.27


@pytest.mark.parametrize("bot", ["greedy", "ismcts"])
def test_a_secret_is_kept_and_a_glimpse_is_remembered(path_of, bot):
    path = path_of("match-it")
    assert 0.22 < wins(path, ["random", bot], simulations=20)[1] < 0.28
    assert wins(path, ["random", bot], 200, simulations=20, readings={"flash": "yes"})[1] > 0.98


@pytest.mark.parametrize("bot", ["greedy", "ismcts"])
def test_a_simultaneous_choice_is_not_seen_in_time(path_of, bot):
    assert 0.22 < wins(path_of("same-hand"), ["random", bot], simulations=20)[1] < 0.28


def test_the_first_player_finds_the_forced_win(path_of):
    assert wins(path_of("last-card"), "ismcts", 60)[0] >= 0.95


def test_interchangeable_cards_are_one_move(path_of):
    variant = load_game(path_of("last-card")).variant()
    advice = hint(start(variant, numbered_deal(1, game=variant)))
    # Each of the 13 cards has all the visits of taking one.
    assert [(len(move.args), share > 0.8) for move, share in advice.options] == [(1, True)] * 5


def test_low_scores_are_sought_in_hearts():
    result = simulate("hearts", bots="ismcts,random,random,random", simulations=100, games=100).results
    assert result.mean_scores[0].interval[1] < 5 and not result.restarts


def test_games_do_not_depend_on_the_cores_and_can_be_played_again():
    sampling, lineup = Sampling(load_game("memory-loss").variant()), Lineup(("ismcts", "greedy"), 20)
    one, two = (BotPlayouts(sampling, lineup, 30, Budget(workers=workers)) for workers in (1, 2))
    assert (one.winners, one.turns) == (two.winners, two.turns)
    replayed = [one.trace(game).run().final.winners for game in range(30)]
    assert [sum(seat in winners for winners in replayed) for seat in (1, 2)] == one.wins
