"""A bot's move depends only on what its player has seen, and its redeals agree with all of that."""

from random import Random

import pytest

from cardproof.models import games, load_game
from cardproof.solvers.bots.lineup import BOTS
from cardproof.solvers.bots.players import Bot
from cardproof.verify import simulate

from .histories import assert_honest, imagined_by, random_history, rearranged

QUICK = ("hearts", "kuhn-poker", "memory-loss")
# They hide no card at all.
OPEN = {"bakers-game", "beleaguered-castle", "black-hole", "eight-off", "freecell", "seahaven-towers"}
OPEN |= {"streets-and-alleys"}
ONLY_A_STOCK = {"cookie-monster-solitaire", "golf"}


@pytest.mark.parametrize(
    "name", [pytest.param(game.name, marks=[pytest.mark.slow] * (game.name not in QUICK)) for game in games()]
)
def test_no_move_changes_when_unseen_cards_are_rearranged(name):
    variant, compared = load_game(name).variant(), 0
    if name in OPEN:
        history = random_history(variant, Random(0), 10)
        assert None not in [card for cards in history.seen_by(1)[0][-1].zones.values() for card in cards]
        return
    if name in ONLY_A_STOCK:
        history = random_history(variant, Random(0), 6, order_known=True)
        other = rearranged(history, Random(0))
        assert other.state.stock != history.state.stock
        assert list(map(history.move_of, BOTS)) == list(map(other.move_of, BOTS))
        return
    for seed, moves in enumerate((0, 2, 9, 30)):
        if history := random_history(variant, Random(seed), moves):
            others, was_explained = assert_honest(history, seed)
            assert was_explained
            compared += others
    assert compared


def test_a_bot_that_peeks_is_caught(monkeypatch):
    honest = Bot.move

    def peeking(bot, state):
        bot.mind.beliefs[state.player - 1].seed = hash(state.masks) % 1000
        return honest(bot, state)

    monkeypatch.setattr(Bot, "move", peeking)
    with pytest.raises(AssertionError, match="looks at hidden cards"):
        assert_honest(random_history(load_game("hearts").variant(), Random(1), 0), 1)


@pytest.mark.parametrize("way", ["none", "left"])
def test_no_redeal_gives_a_player_a_suit_that_they_lack(way):
    variant, voids_met = load_game("hearts").variant({"pass": way}), 0
    for seed in range(5):
        history = random_history(variant, Random(seed), 20 + 6 * seed)
        player, voids, hands = history.state.player, set(), set()
        befores = [history.first, *(step.state for step in history.steps)]
        for before, step in zip(befores, history.steps, strict=False):
            led = before.zone(f"played {before.counter('leader') + 1}")
            if led and led[0].suit != step.move.args[0].suit:
                voids.add((before.player, led[0].suit))
        bot = history.watched_by("ismcts", player, seed)
        for _ in range(25):
            bot.redeal()
            state = imagined_by(bot, variant, player).state
            assert not any(card.suit == suit for seat, suit in voids for card in state.zone(f"hand {seat}"))
            hands.add(state.masks)
        assert len(hands) > 10 and not bot.mind.restarts
        voids_met += len(voids)
    assert voids_met > 10


@pytest.mark.slow
def test_a_history_is_found_where_hidden_kings_are_passed_round():
    result = simulate("junkie", players=5, bots="ismcts", simulations=5, games=20).results
    assert (result.restarts, result.unfinished.count) == (0, 0)


def test_a_bot_that_has_lost_track_goes_on_from_its_view_alone():
    history = random_history(load_game("hearts").variant(), Random(2), 25)
    plays, moves = [history, rearranged(history, Random(0), 30)], []
    for play in plays:
        bot = play.watched_by("ismcts", play.state.player)
        bot.mind.beliefs[play.state.player - 1].is_lost = True
        moves.append((bot.move(play.state).move, bot.mind.restarts, bot.mind.rewards[:]))
    assert plays[0] != plays[1] and moves[0] == moves[1] and moves[0][1] == 1
