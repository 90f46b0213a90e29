"""The inner loop of a breadth-first search. It expands one state, and is compiled together with a game."""

from ...codegen.env import ACTIVE, ONGOING, USES_LUCK, Env
from ...codegen.interface import (
    actions,
    apply,
    copy_state,
    is_not_waiting,
    key_words,
    mover,
    new_state,
    pack,
    payoff,
)
from ...native.kernel import kernel, offset
from ...native.structs import Words, struct
from ..hash_table import are_equal

# What is known of a state that was expanded, beside the traits ACTIVE and USES_LUCK of any of its actions.
AT_REST, ENDS = 4, 8
# With `sides`, the flags also have the seat to move plus 1, or 0 for chance; and two masks of seats: those that some
# action makes win, and those for which some action ends play otherwise.
MOVER_AT, WINS_AT, FAILS_AT, SEATS = 9, 13, 21, 255
NOT_WAITING = 1 << 29
# What a kernel may return in place of a count.
FOUND = -1


@struct
class Expansion(Env):
    """If a key is `wanted`, a kernel only looks for the edge that leads to it, and returns `FOUND`.

    That edge is then in `action` and `mover`.
    """

    room: int  # for so many successors
    resume: int  # how many actions were dealt with when the room ran out, or 0
    depth: int
    flags: int
    wanted: Words
    mover: int
    sides: Words  # for each seat, a mask of its team


@kernel
def successors(env: Expansion, state: Words, keys: Words) -> int:
    """Writes the key of each unfinished state that one action leads to, and returns how many."""
    child, skipped, room, width = new_state(env), env.resume, env.room, key_words(env)
    made = tried = flags = env.resume = 0
    env.steps, seeking = env.depth, bool(env.wanted)
    for rule in actions(env, state):
        tried += 1  # noqa: SIM113 - a kernel has no `enumerate`
        if tried > skipped:
            if made == room:
                env.resume, env.flags = tried - 1, flags
                return made
            copy_state(env, state, child)
            env.steps = env.depth + 1
            ongoing = apply(env, child, rule) == ONGOING
            flags |= env.rules[rule].traits & (ACTIVE | USES_LUCK) | (0 if ongoing else ENDS)
            if env.sides:
                flags |= mover(env, state, rule) + 1 << MOVER_AT | (0 if ongoing else ending_flags(env, child))
            if ongoing:
                pack(env, child, offset(keys, made * width))
                if not seeking:
                    made += 1
                elif is_wanted(env, state, rule, keys):
                    return FOUND
    env.flags = flags | AT_REST * env.at_rest | NOT_WAITING * is_not_waiting(env, state)
    return made


@kernel
def ending_flags(env: Expansion, ending: Words) -> int:
    """A win that is shared with an opponent is none."""
    winners = wins = 0
    for seat in range(env.players):
        winners |= payoff(env, ending, seat) << seat
    for seat in range(env.players):
        wins |= winners & 1 << seat if winners & ~env.sides[seat] == 0 else 0
    return wins << WINS_AT | (SEATS & ~wins) << FAILS_AT


@kernel
def is_wanted(env: Expansion, state: Words, rule: int, key: Words) -> bool:
    env.action.rule, env.mover = rule, mover(env, state, rule)
    return are_equal(key, env.wanted, env.key_words)
