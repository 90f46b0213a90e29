"""The one interface to a compiled game. Every native engine is written against these functions.

A state is an array of words. An action is a rule's index, with its arguments in `env.action.args`.

A kernel reaches a game in one of two ways. Random play is compiled once for all games, and calls through
`env.functions`. The inner loop of a search is compiled anew with each game, whose code is then inlined into it.
"""

from collections.abc import Iterator

from ...models.ir.monitor import WAITING
from ..native.kernel import copy_words, invoke, kernel, peek
from ..native.structs import Words
from .env import BY_LUCK, Env

CHANCE = -1
_ONLY_WITH_A_GAME = "only a kernel that is compiled with a game can call this"


def actions(env: Env, state: Words) -> Iterator[int]:
    """Every legal action. First it judges the claims about a state at rest."""
    raise NotImplementedError(_ONLY_WITH_A_GAME)


@kernel
def enabled_rules(env: Env, state: Words) -> int:
    """Like `actions`, but it only lists their rules, in `env.enabled`, and returns how many."""
    return invoke(env.functions.enabled_rules, env, state)


@kernel
def random_action(env: Env, state: Words, rule: int) -> None:
    """Picks legal arguments for an enabled rule, without listing them: there may be millions."""
    invoke(env.functions.random_action, env, state, rule)


@kernel
def deal_at_random(env: Env, state: Words) -> int:
    """After the first step of the deal, takes all the others but the last, at a fraction of the cost. Says how many."""
    return invoke(env.functions.deal_at_random, env, state)


@kernel
def legal_rule(env: Env, state: Words, rule: int) -> int:
    """For an action from another state or other readings: the rule that allows the same move here, or -1."""
    return invoke(env.functions.legal_rule, env, state, rule)


@kernel
def apply(env: Env, state: Words, rule: int) -> int:
    """Takes a legal action, and all the steps that it forces. Returns `ONGOING`, `OVER` or `FAULT`."""
    return invoke(env.functions.apply, env, state, rule)


@kernel
def turn(env: Env, state: Words) -> int:
    """Whose turn it is: a seat from 0."""
    return byte_at(state, env.turn_at)


@kernel
def mover(env: Env, state: Words, rule: int) -> int:
    """Who would take an action: a seat, or `CHANCE`."""
    return CHANCE if env.rules[rule].traits & BY_LUCK else turn(env, state)


@kernel
def payoff(env: Env, state: Words, seat: int) -> int:
    """1 for a winner, and 0 for anyone else."""
    return byte_at(state, env.won_at + seat)


@kernel
def is_not_waiting(env: Env, state: Words) -> bool:
    """Whether the game has a monitor, and a cycle through this state would not refute its claim."""
    return env.monitor_at != 0 and byte_at(state, env.monitor_at) != WAITING


@kernel
def distance(env: Env, state: Words, seat: int) -> int:
    """The rules file's estimate of how far a player is from winning."""
    return invoke(env.functions.distance, env, state, seat)


@kernel
def cards_missing(env: Env, state: Words) -> int:
    """In a search for a win: how many cards it still has to move, as `models/ir/shortfall.py` counts them."""
    return invoke(env.functions.cards_missing, env, state, 0)


def needed_actions(env: Env, state: Words) -> Iterator[int]:
    """The legal actions, less those that only lose, that mirror another or that the pruning in use calls needless."""
    raise NotImplementedError(_ONLY_WITH_A_GAME)


def safe_actions(env: Env, state: Words) -> Iterator[int]:
    raise NotImplementedError(_ONLY_WITH_A_GAME)


def follow_ups(env: Env, state: Words, rule: int) -> Iterator[int]:
    """The needed actions that a move by that rule is made `only_before`."""
    raise NotImplementedError(_ONLY_WITH_A_GAME)


def is_legal(env: Env, state: Words, rule: int) -> bool:
    raise NotImplementedError(_ONLY_WITH_A_GAME)


def is_safe(env: Env, state: Words, rule: int) -> bool:
    raise NotImplementedError(_ONLY_WITH_A_GAME)


def prepares(env: Env, state: Words, rule: int) -> bool:
    """Whether a legal action is needed only before another."""
    raise NotImplementedError(_ONLY_WITH_A_GAME)


def source_size(env: Env, state: Words, rule: int) -> int:
    """The size of the first zone from which that rule takes cards."""
    raise NotImplementedError(_ONLY_WITH_A_GAME)


def are_same(env: Env, one: Words, other: Words) -> bool:
    """Whether two states are equal. Their keys may be equal when they are not, and their bytes differ when they are."""
    raise NotImplementedError(_ONLY_WITH_A_GAME)


def put_card(env: Env, state: Words, zone: int, copy: int, card: int) -> None:
    """Lays a card of the deal on top of a zone."""
    raise NotImplementedError(_ONLY_WITH_A_GAME)


def open_play(env: Env, state: Words) -> int:
    """Once the cards are dealt, with the stock in a known order: turns some down, and takes the forced steps."""
    raise NotImplementedError(_ONLY_WITH_A_GAME)


def pack(env: Env, state: Words, key: Words) -> None:
    """Writes a state's key. Two states with one key have the same future."""
    raise NotImplementedError(_ONLY_WITH_A_GAME)


@kernel
def unpack(env: Env, key: Words, state: Words) -> None:
    """Writes a state that has that key."""
    invoke(env.functions.unpack, env, key, state)


@kernel
def key_words(env: Env) -> int:
    return env.key_words


@kernel
def state_words(env: Env) -> int:
    return env.state_words


def new_state(env: Env) -> Words:
    """Room for a state, until the kernel returns."""
    raise NotImplementedError(_ONLY_WITH_A_GAME)


@kernel
def copy_state(env: Env, source: Words, target: Words) -> None:
    copy_words(source, target, env.state_words)


@kernel
def byte_at(state: Words, at: int) -> int:
    return state[at >> 3] >> 8 * (at & 7) & 255


@kernel
def must_stop(env: Env) -> bool:
    """If so, what the game's code last returned means nothing."""
    env.fuel |= peek(env.stop)
    return env.fuel < 0


@kernel
def note(env: Env, event: int) -> None:
    record = env.events[event]
    record.times += 1
    if env.steps < record.fewest_steps:
        record.fewest_steps, record.where = env.steps, env.cursor
