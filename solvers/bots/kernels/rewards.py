"""What the end of a simulation is worth to each player."""

from ...codegen.env import OVER
from ...codegen.interface import byte_at, distance, payoff
from ...native.kernel import count, kernel
from ...native.structs import Words
from .records import ONE, Mind

# A lead of this much, in the game's distance, is worth half of the most that a lead can be.
_FAIR_LEAD = 8
_MOST_DISTANCE = 1 << 30
# What is this many steps away counts for nothing, so that a bot takes a win rather than put it off.
_PATIENCE = 4096


@kernel
def score_of(mind: Mind, state: Words, seat: int) -> int:
    """As `State.scores` has it."""
    if not mind.score_bytes:
        return payoff(mind, state, seat)
    stored = 0
    for byte in range(mind.score_bytes):
        stored |= byte_at(state, mind.score_at + seat * mind.score_bytes + byte) << 8 * byte
    return stored + mind.score_floor


@kernel
def distance_of(mind: Mind, state: Words, seat: int) -> int:
    return max(min(distance(mind, state, seat), _MOST_DISTANCE), -_MOST_DISTANCE)


@kernel
def worth_of_lead(lead: int) -> int:
    return ONE // 4 * lead // (max(lead, -lead) + 16 * _FAIR_LEAD)


@kernel
def ahead_of_rivals(mind: Mind, values: Words, seat: int) -> int:
    """Sixteen times the mean of a player's team, less that of the others."""
    team, own, others = mind.teams[seat], 0, 0
    for each in range(mind.players):
        own += values[each] if team >> each & 1 else 0
        others += 0 if team >> each & 1 else values[each]
    return 16 * own // count(team) - 16 * others // max(mind.players - count(team), 1)


@kernel
def set_rewards(mind: Mind, state: Words, status: int, steps: int, progress: int) -> None:
    """A win counts, and so does the score. Until someone has won, being nearer to a win than the others does.

    A lone player has no others, and `progress` is sixteen times how much nearer they came.
    """
    winners, level = 0, ONE // mind.players if mind.players > 1 else 0
    for seat in range(mind.players):
        winners |= payoff(mind, state, seat) << seat if status == OVER else 0
    for seat in range(0 if winners or mind.players == 1 else mind.players):
        mind.distances[seat] = distance_of(mind, state, seat)
    for seat in range(mind.players):
        if winners:
            gain = (winners >> seat & 1) * ONE - level
        else:
            gain = worth_of_lead(progress if mind.players == 1 else -ahead_of_rivals(mind, mind.distances, seat))
        mind.rewards[seat] = gain * mind.win_weight // ONE
        if winners:
            mind.rewards[seat] -= mind.rewards[seat] * min(steps, _PATIENCE // 2) // _PATIENCE
    if mind.score_weight:
        for seat in range(mind.players):
            mind.distances[seat] = score_of(mind, state, seat)
        for seat in range(mind.players):
            mind.rewards[seat] += ahead_of_rivals(mind, mind.distances, seat) * mind.score_weight >> 12
