"""Tries two musts that are due together in both orders. The interpreter checks each difference that is shown."""

from ....models.interpreter.machine import MOST_FORCED_STEPS
from ...codegen.env import FAULT, FREELY_MADE, MOST_RULES, ONGOING, OVER
from ...codegen.interface import apply, copy_state, enabled_rules, legal_rule, must_stop, note, random_action
from ...native.kernel import kernel, scramble
from .records import MOST_RECORDED, Playout

NO_RULE = UNFINISHED = -1


@kernel
def take_recorded(spare: Playout, rule: int) -> bool:
    """Takes the first recorded arguments of that rule that are legal here."""
    for index in range(spare.recorded_count):
        if spare.recorded[index].rule == rule:
            spare.action = spare.recorded[index]
            if legal_rule(spare, spare.state, rule) == rule:
                spare.recorded[index].rule = NO_RULE
                return True
    return False


@kernel
def run_to_rest(env: Playout, spare: Playout, first: int, leads: bool) -> int:
    """Fires `first`, and all that is then due. The order that `leads` picks at random, and the other copies it."""
    copy_state(env, env.state, spare.state)
    spare.preferred = first + 1
    status = apply(spare, spare.state, NO_RULE)
    for _ in range(MOST_RECORDED):
        if status != ONGOING:
            return status
        options = enabled_rules(spare, spare.state)
        if spare.at_rest or must_stop(spare):
            return ONGOING
        rule = 0
        for option in range(options):
            rule = rule if spare.rules[spare.enabled[option]].traits & FREELY_MADE else spare.enabled[option]
        if leads or not take_recorded(spare, rule):
            random_action(spare, spare.state, rule)
        if must_stop(spare):
            break
        if leads:
            spare.action.rule = rule
            spare.recorded[spare.recorded_count] = spare.action
            spare.recorded_count += 1
        env.steps_on_orders += 1
        status = apply(spare, spare.state, rule)
    return UNFINISHED


@kernel
def order_matters(env: Playout, spare: Playout, leader: int, follower: int) -> bool:
    spare.recorded_count = 0
    status = run_to_rest(env, spare, leader, True)
    copy_state(env, spare.state, spare.other_state)
    other_status = run_to_rest(env, spare, follower, False)
    spare.preferred = 0
    if must_stop(spare) or status == UNFINISHED or other_status == UNFINISHED:
        return False
    different = 0
    for index in range(env.state_words):
        compared = env.ending_mask[index] if status == OVER else env.position_mask[index]
        different |= (spare.state[index] ^ spare.other_state[index]) & compared
    return status != other_status or (status != FAULT and different != 0)


@kernel
def try_rivals(env: Playout, spare: Playout) -> None:
    due = env.enabled[0]
    for index in range(1, env.due_together):
        event, rival = env.enabled[index] // MOST_RULES, env.enabled[index] % MOST_RULES
        # In a game that is seldom at rest, trying every pair would take far longer than the game.
        can_afford = env.steps_on_orders < 2 * (env.trace_length + MOST_RECORDED)
        if can_afford and env.events[event].times == env.events[event].times_before_this_game:
            spare.random_state = scramble(env.random_state ^ event)
            # Either order may allow a choice that the other does not.
            leader = due if spare.random_state & 1 else rival
            if order_matters(env, spare, leader, due + rival - leader):
                note(env, event)


@kernel
def compare_orders(env: Playout, spare: Playout) -> int:
    """Called where `apply` has stopped at rivals. Goes on as it would have, and returns its status."""
    status = stops = 0
    while env.due_together:
        try_rivals(env, spare)
        stops += 1
        # Only an `apply` that does not stop can tell that a must fires for ever.
        env.due_together, env.preferred, env.watches_order = 0, env.enabled[0] + 1, stops < MOST_FORCED_STEPS
        status = apply(env, env.state, NO_RULE)
    env.preferred, env.watches_order = 0, 1
    return status
