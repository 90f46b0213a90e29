"""One random game under two readings at once, until they diverge."""

from ...codegen.env import DIVERGED, ONGOING, ONLY_DRAWS, OVER
from ...codegen.interface import byte_at, enabled_rules, legal_rule, must_stop, note, payoff
from ...native.kernel import kernel
from .playout import begin_game, below, choose_move, first_traits, make_move, out_of_moves
from .records import Playout


@kernel
def next_card(env: Playout) -> int:
    """Both sides draw from one shuffled deck, going round it again after a reshuffle. A card left on top stays."""
    if env.top_card_at and byte_at(env.state, env.top_card_at):
        return byte_at(env.state, env.top_card_at) - 1
    while True:
        card = env.shuffled[env.next_card % env.card_count]
        env.next_card += 1
        if env.state[(env.stock_at >> 3) + (card >> 6)] >> (card & 63) & 1:
            return card


@kernel
def draw_while_due(env: Playout, status: int) -> int:
    """Returns the number of enabled rules at the next choice; or, if play has ended, minus its status."""
    while status == ONGOING:
        options = enabled_rules(env, env.state)
        if options == 0 or out_of_moves(env) or not first_traits(env) & ONLY_DRAWS:
            return options
        env.action.args[0] = next_card(env)
        status = make_move(env, env.enabled[0])
    return -status


@kernel
def outcome(env: Playout, options: int) -> int:
    """How the play stands, in one word: the winners, whether a claim has been refuted, and its ending if any."""
    winners = 0
    for seat in range(env.players):
        winners |= payoff(env, env.state, seat) << seat
    return winners << 3 | env.refuted << 2 | max(-options, 0)


@kernel
def score_alike(env: Playout, other: Playout) -> bool:
    for at in range(env.score_at, env.score_at + env.players * env.score_bytes):
        if byte_at(env.state, at) != byte_at(other.state, at):
            return False
    return True


@kernel
def play_both(env: Playout, other: Playout, game: int) -> None:
    """Moves are chosen under `env`. The two diverge at a move that `other` refuses, or when their outcomes differ."""
    begin_game(env, game)
    begin_game(other, game)
    for index in range(env.card_count):
        spot = below(env, index + 1)
        env.shuffled[index] = env.shuffled[spot]
        env.shuffled[spot] = env.deck_cards[index]
    other.shuffled = env.shuffled
    env.next_card = other.next_card = 0
    status = other_status = ONGOING
    while True:
        options, other_options = draw_while_due(env, status), draw_while_due(other, other_status)
        if must_stop(env) or must_stop(other):
            return
        if outcome(env, options) != outcome(other, other_options) or (options == -OVER and not score_alike(env, other)):
            break
        if options <= 0 or out_of_moves(env):
            return
        rule = choose_move(env, options)
        if must_stop(env):
            return
        if (drawn := env.rules[rule].drawn_arg) >= 0:
            env.action.args[drawn] = next_card(env)
            other.next_card = env.next_card
        other.action = env.action
        other_rule = legal_rule(other, other.state, rule)
        status = make_move(env, rule)
        if must_stop(env) or must_stop(other):
            return
        if other_rule < 0:
            break
        other_status = make_move(other, other_rule)
    note(env, DIVERGED)
