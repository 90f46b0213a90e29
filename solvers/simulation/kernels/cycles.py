"""Spots a random game coming back to a state with no luck in between. The interpreter checks each that is shown."""

from ...codegen.env import BY_LUCK
from ...codegen.interface import is_not_waiting
from ...native.kernel import kernel, scramble
from .records import MOST_CYCLES, RECENT, RECENT_SLOTS, Cycles, Playout

# Rules share the bits of a mask if there are more than this.
RULE_BITS = 62


@kernel
def add_cycle(cycles: Cycles, rules: int, steps: int, game: int) -> None:
    """Keeps only cycles whose set of rules includes no other's."""
    for index in range(cycles.count):
        cycle = cycles.entries[index]
        if cycle.rules & ~rules == 0:
            if cycle.rules == rules:
                cycle.games += 1
                if steps < cycle.fewest_steps:
                    cycle.fewest_steps, cycle.game = steps, game
            return
    kept = 0
    for index in range(cycles.count):
        if rules & ~cycles.entries[index].rules:
            cycles.entries[kept] = cycles.entries[index]
            kept += 1
    if kept < MOST_CYCLES:
        cycle = cycles.entries[kept]
        cycle.rules, cycle.fewest_steps, cycle.game, cycle.games = rules, steps, game, 1
        kept += 1
    cycles.count = kept


@kernel
def digest_of(env: Playout) -> int:
    """A multilinear hash. A product's low bits ignore a word's high ones, so those are folded in first."""
    digest, state, multipliers = 0, env.state, env.multipliers
    for index in range(env.state_words):
        digest += (state[index] ^ state[index] >> 32) * multipliers[index]
    return scramble(digest ^ digest >> 32)


@kernel
def is_revisit(env: Playout) -> bool:
    """Whether this was asked of the same state not long ago, in this game."""
    digest = scramble(digest_of(env) ^ env.cursor)
    earlier, env.last_states[digest % RECENT_SLOTS] = env.last_states[digest % RECENT_SLOTS], digest
    return earlier == digest


@kernel
def watch_for_cycle(env: Playout, rule: int, since_luck: int, idle: int) -> int:
    """Called before `rule` is played. Returns the new count of moves since luck last acted."""
    by_luck = env.rules[rule].traits & BY_LUCK
    if (by_luck and since_luck == 0) or is_not_waiting(env, env.state):
        return 0
    digest = digest_of(env)
    slot = digest % RECENT_SLOTS
    earlier, env.recent_moves[slot] = env.recent_moves[slot], since_luck
    if idle < since_luck - earlier <= RECENT and env.recent_states[earlier % RECENT] == digest:
        rules = 0
        for move in range(earlier, since_luck):
            rules |= 1 << env.recent_rules[move % RECENT] % RULE_BITS
        add_cycle(env.cycles_this_game, rules, env.steps, env.cursor)
    if by_luck or env.rules[rule].drawn_arg >= 0:
        return 0
    env.recent_states[since_luck % RECENT], env.recent_rules[since_luck % RECENT] = digest, rule
    return since_luck + 1
