"""Lays out a shuffled deck, and checks a line. Both are compiled together with a game."""

from ...codegen.env import ONGOING, OVER, ActionRecord, Env
from ...codegen.interface import apply, copy_state, is_legal, open_play, payoff, put_card
from ...native.kernel import kernel
from ...native.structs import Array, Struct, Words, struct


@struct
class Placement(Struct):
    """Where the card at one `position` of the deck goes. A pile's cards come from the bottom up."""

    position: int
    zone: int
    copy: int


@struct
class DealingEnv(Env):
    blank: Words  # the state with no cards
    placements: Array[Placement]
    stock_zone: int


@kernel
def deal_out(env: DealingEnv, state: Words, deck: Words) -> int:
    """Writes the state in which the first move is made. Returns `ONGOING`, `OVER` or `FAULT`."""
    copy_state(env, env.blank, state)
    left = 0
    for index in range(env.card_count):
        placement = env.placements[index]
        card = deck[placement.position]
        put_card(env, state, placement.zone, placement.copy, card)
        if placement.zone == env.stock_zone:
            left += 1
            env.stock_top[left] = card
    return open_play(env, state)


@kernel
def wins_by(env: DealingEnv, state: Words, line: Array[ActionRecord], length: int) -> bool:
    """Whether each action is legal, and the last one wins."""
    status = ONGOING
    for index in range(length):
        env.action = line[index]
        rule = line[index].rule
        if status != ONGOING or not is_legal(env, state, rule):
            return False
        status = apply(env, state, rule)
    return status == OVER and payoff(env, state, 0) == 1
