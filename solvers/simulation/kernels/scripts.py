"""Runs a script: a deal, moves, and what is expected between them. It says only whether all of that holds.

A script is a list of words. Each instruction is its number, and then:

    LAY     a zone, a copy, whether it is the stock, how many cards, and the cards, the last of the zone first
    OPEN    nothing: play begins
    OFFER   how many moves, and those moves, which must be exactly the legal ones
    MOVE    a player, or 0 for any, and a move
    EXPECT  the index of a word of the state, a mask, and what those bits must be

A move is the index of its first `MoveMeaning`.
"""

from ...codegen.env import FAULT, ONGOING, ActionRecord, Env
from ...codegen.interface import actions, apply, byte_at, copy_state, is_legal, open_play, put_card, turn
from ...native.kernel import count, kernel
from ...native.structs import Array, Struct, Words, struct

LAY, OPEN, OFFER, MOVE, EXPECT = range(5)


@struct
class MoveMeaning(Struct):
    """An action that a move can stand for. A move's meanings lie side by side, and the first legal one counts."""

    action: ActionRecord
    names_draw: int  # for a rule that draws: whether the move names the card, as it does when chance picks it
    by_anyone: int  # whether nobody but chance can move here
    is_last: int
    first_alike: int  # the first meaning, of any move, that has this action
    last_offer: int


@struct
class ScriptEnv(Env):
    meanings: Array[MoveMeaning]
    blank: Words  # the state with no cards
    state: Words
    order_known_at: int
    set_words: int


@kernel
def is_meant(env: ScriptEnv, index: int) -> bool:
    """If so, its action is in `env.action`."""
    meaning = env.meanings[index]
    env.action = meaning.action
    drawn = env.rules[env.action.rule].drawn_arg
    if drawn >= 0:
        left = 0
        for word in range(env.set_words):
            left += count(env.state[(env.stock_at >> 3) + word])
        if left == 0 or meaning.names_draw == byte_at(env.state, env.order_known_at):
            return False
        if meaning.names_draw:  # a shuffled stock never regains its order, so that can be overwritten
            env.stock_top[left] = env.action.args[drawn]
        env.action.args[drawn] = env.stock_top[left]
    return is_legal(env, env.state, env.action.rule)


@kernel
def meaning_of(env: ScriptEnv, move: int) -> int:
    """Or -1, if the move is illegal."""
    while not is_meant(env, move):
        if env.meanings[move].is_last:
            return -1
        move += 1
    return move


@kernel
def count_actions(env: ScriptEnv, most: int) -> int:
    """Stops at one more than `most`. It also judges the claims about a state at rest."""
    found = 0
    for _ in actions(env, env.state):
        found += 1
        if found > most:
            return found
    return found


@kernel
def is_whole_offer(env: ScriptEnv, script: Words, at: int, offer: int) -> bool:
    """`offer` is a number that no other offer has had."""
    different = 0
    for index in range(script[at]):
        meant = meaning_of(env, script[at + 1 + index])
        if meant < 0:
            return False
        first = env.meanings[env.meanings[meant].first_alike]
        different += 1 if first.last_offer != offer else 0
        first.last_offer = offer
    return count_actions(env, different) == different


@kernel
def run_script(env: ScriptEnv, script: Words, length: int, words_before: int) -> int:
    """Gives `ONGOING` or `OVER`; or `FAULT` as soon as anything is not as the script says, or a claim fails."""
    copy_state(env, env.blank, env.state)
    at, status, env.refuted = 0, ONGOING, 0
    while at < length:
        instruction = script[at]
        if instruction == LAY:
            for index in range(script[at + 4]):
                put_card(env, env.state, script[at + 1], script[at + 2], script[at + 5 + index])
                if script[at + 3]:
                    env.stock_top[index + 1] = script[at + 5 + index]
            at += 5 + script[at + 4]
        elif instruction == OPEN:
            status = open_play(env, env.state)
            at += 1
        elif instruction == OFFER:
            if status != ONGOING and script[at + 1]:
                return FAULT
            if status == ONGOING and not is_whole_offer(env, script, at + 1, words_before + at):
                return FAULT
            at += 2 + script[at + 1]
        elif instruction == MOVE:
            meant = meaning_of(env, script[at + 2]) if status == ONGOING else -1
            if meant < 0:
                return FAULT
            if script[at + 1] and script[at + 1] != turn(env, env.state) + 1 and not env.meanings[meant].by_anyone:
                return FAULT
            status = apply(env, env.state, env.action.rule)
            at += 3
        else:
            if env.state[script[at + 1]] & script[at + 2] != script[at + 3]:
                return FAULT
            at += 4
        if status == ONGOING and (instruction == OPEN or instruction == MOVE):  # noqa: SIM109 - not in a kernel
            count_actions(env, 0)
        if status == FAULT or env.refuted or env.fuel < 0:
            return FAULT
    return status
