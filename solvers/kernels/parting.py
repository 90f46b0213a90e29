"""One random game under two readings at once, until they part."""

from ..native.words import Words, count, invoke, kernel, offset, pointer
from .env import (
    ARG_WORDS,
    ARGS,
    DECK,
    DECK_CARDS,
    DRAWN_SHIFT,
    ENABLED,
    NEXT_CARD,
    ONGOING,
    ONLY_DRAWS,
    OPTIONS,
    PARTED,
    PERMITS,
    PLAYERS,
    REFUTED,
    SHUFFLED,
    STATE,
    STOCK_AT,
    TOP_AT,
    TRAITS,
    WON_AT,
)
from .games import begin_game, below, byte_at, choose_move, copy_words, make_move, must_stop, note, out_of_moves


@kernel
def next_card(env: Words) -> int:
    """Both sides draw from one shuffled deck, going round it again after a reshuffle. A card left on top stays."""
    if env[TOP_AT] and byte_at(pointer(env[STATE]), env[TOP_AT]):
        return byte_at(pointer(env[STATE]), env[TOP_AT]) - 1
    stock = pointer(env[STATE])[env[STOCK_AT] >> 3]
    while True:
        card = env[SHUFFLED + env[NEXT_CARD] % count(env[DECK])]
        env[NEXT_CARD] += 1
        if stock >> card & 1:
            return card


@kernel
def draw_while_due(env: Words, status: int) -> int:
    """Returns the number of options at the next choice, or less than 0 as the play has ended: minus its status."""
    while status == ONGOING:
        options = invoke(env[OPTIONS], env, pointer(env[STATE]), 0)
        if options == 0 or out_of_moves(env) or not env[TRAITS + env[ENABLED]] & ONLY_DRAWS:
            return options
        env[ARGS] = next_card(env)
        status = make_move(env, env[ENABLED])
    return -status


@kernel
def outcome(env: Words, options: int) -> int:
    """How the play stands: its ending if any, whether a claim has been refuted, and the winners."""
    winners = 0
    for seat in range(env[PLAYERS]):
        winners |= byte_at(pointer(env[STATE]), env[WON_AT] + seat) << seat
    return winners << 3 | env[REFUTED] << 2 | max(-options, 0)


@kernel
def play_both(env: Words, other: Words, game: int) -> int:
    """Moves are chosen under `env`. They part at a move that `other` refuses, or when the outcomes differ."""
    begin_game(env, game)
    begin_game(other, game)
    for index in range(count(env[DECK])):
        spot = below(env, index + 1)
        env[SHUFFLED + index] = env[SHUFFLED + spot]
        env[SHUFFLED + spot] = env[DECK_CARDS + index]
    copy_words(offset(env, SHUFFLED), offset(other, SHUFFLED), 52)
    env[NEXT_CARD] = other[NEXT_CARD] = 0
    status = other_status = ONGOING
    while True:
        options, other_options = draw_while_due(env, status), draw_while_due(other, other_status)
        if must_stop(env) or must_stop(other):
            return 0
        if outcome(env, options) != outcome(other, other_options):
            break
        if options <= 0 or out_of_moves(env):
            return 0
        rule = choose_move(env, options)
        if must_stop(env):
            return 0
        drawn = (env[TRAITS + rule] >> DRAWN_SHIFT) - 1
        if drawn >= 0:
            env[ARGS + drawn] = next_card(env)
            other[NEXT_CARD] = env[NEXT_CARD]
        copy_words(offset(env, ARGS), offset(other, ARGS), ARG_WORDS)
        other_rule = invoke(env[PERMITS], other, pointer(other[STATE]), rule)
        status = make_move(env, rule)
        if must_stop(env) or must_stop(other):
            return 0
        if other_rule < 0:
            break
        other_status = make_move(other, other_rule)
    note(env, PARTED)
    return 0
