"""The inner loops of the searches. Each expands one state, and is compiled together with a game."""

from ...codegen.env import ACTIVE, ONGOING, OVER, USES_LUCK, Env
from ...codegen.interface import (
    actions,
    apply,
    copy_state,
    distance,
    key_words,
    mover,
    new_state,
    pack,
    payoff,
    state_words,
)
from ...native.kernel import kernel, offset
from ...native.structs import Words, struct
from ..hash_table import are_equal

# What is known of a state that was expanded, beside the traits ACTIVE and USES_LUCK of any of its actions.
AT_REST, ENDS = 4, 8
# What a kernel may return in place of a count.
WON_HERE, OUT_OF_ROOM, FOUND = -1, -2, -3


@struct
class Expansion(Env):
    """If a key is `wanted`, a kernel only looks for the edge that leads to it, and returns `FOUND`.

    After `FOUND` or `WON_HERE`, the edge is in `action` and `mover`.
    """

    room: int  # for so many successors
    resume: int  # how many actions were dealt with when the room ran out, or 0
    depth: int
    flags: int
    wanted: Words
    mover: int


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
            if ongoing:
                pack(env, child, offset(keys, made * width))
                if not seeking:
                    made += 1
                elif is_wanted(env, state, rule, keys):
                    return FOUND
    env.flags = flags | AT_REST * env.at_rest
    return made


@kernel
def children(env: Expansion, state: Words, entries: Words) -> int:
    """Like `successors`, for a search for a win. Each entry is a key, the distance from a win, and the whole state."""
    seeking = bool(env.wanted)
    made, room, width = 0, env.room, key_words(env)
    for rule in actions(env, state):
        if made == room:
            return OUT_OF_ROOM
        entry = offset(entries, made * (width + 1 + state_words(env)))
        child = offset(entry, width + 1)
        copy_state(env, state, child)
        status = apply(env, child, rule)
        if status == ONGOING:
            pack(env, child, entry)
            entry[width] = distance(env, child, 0)
            if not seeking:
                made += 1
            elif is_wanted(env, state, rule, entry):
                return FOUND
        elif status == OVER and payoff(env, child, 0):
            keep_edge(env, state, rule)
            return WON_HERE
    return made


@kernel
def keep_edge(env: Expansion, state: Words, rule: int) -> None:
    env.action.rule, env.mover = rule, mover(env, state, rule)


@kernel
def is_wanted(env: Expansion, state: Words, rule: int, key: Words) -> bool:
    keep_edge(env, state, rule)
    return are_equal(key, env.wanted, env.key_words)
