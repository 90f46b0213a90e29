"""Spots a random game coming back to a state with no luck in between. The interpreter checks each that is shown."""

from ..native.words import Words, kernel, offset, pointer, scramble
from .env import (
    BY_LUCK,
    CURSOR,
    CYCLE_WORDS,
    CYCLES_THIS_GAME,
    DRAWN_SHIFT,
    MOST_CYCLES,
    RECENT,
    RECENT_RULES,
    RECENT_STATES,
    STATE,
    STATE_WORDS,
    STEPS,
    TALLY,
    TRAITS,
)


@kernel
def add_cycle(table: Words, rules: int, steps: int, game: int) -> None:
    """Keeps only cycles whose set of rules includes no other's."""
    kept = 0
    for index in range(table[0]):
        entry = offset(table, 1 + index * CYCLE_WORDS)
        if entry[0] & ~rules == 0:
            if entry[0] == rules:
                entry[3] += 1
                if steps < entry[1]:
                    entry[1], entry[2] = steps, game
            return
    for index in range(table[0]):
        if rules & ~table[1 + index * CYCLE_WORDS]:
            for word in range(CYCLE_WORDS):
                table[1 + kept * CYCLE_WORDS + word] = table[1 + index * CYCLE_WORDS + word]
            kept += 1
    if kept < MOST_CYCLES:
        entry = offset(table, 1 + kept * CYCLE_WORDS)
        entry[0], entry[1], entry[2], entry[3] = rules, steps, game, 1
        kept += 1
    table[0] = kept


@kernel
def watch_for_cycle(env: Words, rule: int, since_luck: int, idle: int) -> int:
    """Called before `rule` is played; returns the new count of moves since luck last acted."""
    state, tally = pointer(env[STATE]), pointer(env[TALLY])
    if env[TRAITS + rule] & BY_LUCK and since_luck == 0:
        return 0
    digest = 0
    for index in range(env[STATE_WORDS]):
        digest = scramble(scramble(digest ^ state[index] >> 1) ^ state[index] & 1)
    rules = 0
    for back in range(1, min(since_luck, RECENT) + 1):
        earlier = (since_luck - back) % RECENT
        rules |= 1 << tally[RECENT_RULES + earlier] % 62
        if tally[RECENT_STATES + earlier] == digest:
            if back > idle:
                add_cycle(offset(tally, CYCLES_THIS_GAME), rules, env[STEPS], env[CURSOR])
            break
    if env[TRAITS + rule] & BY_LUCK or env[TRAITS + rule] >> DRAWN_SHIFT:
        return 0
    tally[RECENT_STATES + since_luck % RECENT], tally[RECENT_RULES + since_luck % RECENT] = digest, rule
    return since_luck + 1
