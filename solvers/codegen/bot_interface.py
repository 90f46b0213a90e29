"""What a game that is compiled for bots adds to `interface.py`: sight, single steps, and moves made pick by pick.

A *pick* is one value for one argument of the action in `env.action`. A subset takes a pick for each card, and then
`DONE`. A set of cards is two words.
"""

from typing import Annotated

from ...models.deck import MOST_CARDS
from ..native.kernel import invoke, kernel
from ..native.structs import Struct, Words, struct
from .env import Env

DONE = -1
# Of a wider range of numbers, only the first so many that are legal are offered, as in random play.
MOST_PICKS = 1024


@struct
class BotFunctions(Struct):
    """The address of each function below."""

    cards_seen: int
    look: int
    position: int
    place: int
    renumber: int
    conceal: int
    list_picks: int
    offer: int
    violation: int
    fire: int
    forced_rule: int
    measure: int


@struct
class BotEnv(Env):
    """Beside the functions, it has the results that do not fit in a word."""

    bot_functions: BotFunctions
    seen: Annotated[Words, 2]
    is_choosing: int  # whether a simultaneous choice is under way
    new_numbers: Annotated[Words, MOST_CARDS]
    picks: Annotated[Words, MOST_PICKS]
    offered: Annotated[Words, 2]
    least: int
    most: int
    measured: int


@kernel
def cards_seen(env: BotEnv, state: Words, seat: int) -> None:
    """Sets `env.seen` and `env.is_choosing`."""
    invoke(env.bot_functions.cards_seen, env, state, seat)


@kernel
def look(env: BotEnv, state: Words, seat: int) -> int:
    """As `cards_seen`, and gives a hash of the player's view."""
    return invoke(env.bot_functions.look, env, state, seat)


@kernel
def position(env: BotEnv, state: Words, seat: int) -> int:
    """As `look`, but cards that no rule tells apart count as equal."""
    return invoke(env.bot_functions.position, env, state, seat)


@kernel
def place(env: BotEnv, state: Words, card: int) -> int:
    """A hash of where a card lies and of what is noted on it, for a player who sees `env.seen`."""
    return invoke(env.bot_functions.place, env, state, card)


@kernel
def renumber(env: BotEnv, source: Words, target: Words) -> None:
    """Copies a state, giving each card its number in `env.new_numbers`."""
    invoke(env.bot_functions.renumber, env, source, target)


@kernel
def conceal(env: BotEnv, state: Words, seat: int) -> None:
    """Resets the counters that a player cannot see."""
    invoke(env.bot_functions.conceal, env, state, seat)


@kernel
def list_picks(env: BotEnv, state: Words, rule: int, argument: int) -> int:
    """Lists in `env.picks` those after which the action can be completed legally, and returns how many."""
    return invoke(env.bot_functions.list_picks, env, state, rule, argument)


@kernel
def offer(env: BotEnv, state: Words, rule: int, argument: int) -> None:
    """What an argument is chosen from, legal or not: `least` to `most` cards of `offered`, or such a number."""
    invoke(env.bot_functions.offer, env, state, rule, argument)


@kernel
def violation(env: BotEnv, state: Words, rule: int) -> int:
    """0 if the action is legal. Otherwise a branch distance, or -1 if an argument is not on offer."""
    return invoke(env.bot_functions.violation, env, state, rule)


@kernel
def fire(env: BotEnv, state: Words, rule: int) -> int:
    """As `apply`, but without the steps that follow."""
    return invoke(env.bot_functions.fire, env, state, rule)


@kernel
def forced_rule(env: BotEnv, state: Words) -> int:
    """The rule that fires next by itself, or -1."""
    return invoke(env.bot_functions.forced_rule, env, state)


@kernel
def measure(env: BotEnv, state: Words, index: int, seat: int) -> int:
    """Whether one of the game's measures speaks of this state. If so, its value is in `env.measured`."""
    return invoke(env.bot_functions.measure, env, state, index, seat)
