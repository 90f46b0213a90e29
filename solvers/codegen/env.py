"""The environment: all that a compiled game reads and writes beside a state. Each thread has its own."""

from typing import Annotated

from ...models.ir.rules import MOST_ARGUMENTS
from ..native.structs import Array, Struct, Words, struct

MOST_RULES, MOST_SETTINGS = 128, 64
NEVER = 1 << 62

# How a step ended.
ONGOING, OVER, FAULT = range(3)

# The events that any game can have. `events.py` numbers a game's own, from FIRST_OWN_EVENT on.
FOR_EVER, LOST_CARD, ENDED, WON, BLOCKED, STALLED, SHUT_OUT, DIVERGED, FIRST_OWN_EVENT = range(9)

# A rule's traits.
ACTIVE = 1  # a player chooses it, and it is more than a pass
USES_LUCK = 2  # it draws a card, or chance picks its arguments
PASSING = 4
TAKES_A_TURN = 8
BY_LUCK = 16  # no player has any say in it
ONLY_DRAWS = 32

# The kinds of argument.
A_NUMBER, A_CARD, A_SUBSET = range(3)

# In a branch distance, one branch that is still to be taken counts for this much.
APPROACH = 1 << 40


@struct
class ActionRecord(Struct):
    """A rule, by its index, and its arguments. A subset is a mask of cards."""

    rule: int
    args: Annotated[Words, MOST_ARGUMENTS]


@struct
class RuleRecord(Struct):
    traits: int
    drawn_arg: int  # which argument is a card from the stock, or -1
    arg_kinds: Annotated[Words, MOST_ARGUMENTS]
    weight: int  # how often random play picks this rule
    rank_weights: Annotated[Words, 13]  # and, if `Env.weighted`, a card of each rank for it


@struct
class EventRecord(Struct):
    times: int
    fewest_steps: int
    where: int  # the cursor when it took the fewest steps
    games: int
    times_before_this_game: int


@struct
class Functions(Struct):
    """The address of each function that the game exports, by its name in `interface.py`."""

    enabled_rules: int
    random_action: int
    legal_rule: int
    apply: int
    distance: int
    unpack: int
    inlined_kernel: int


@struct
class Env(Struct):
    """An engine adds its own fields in a subclass."""

    # Each iteration of a long loop takes one unit of fuel. Once that is negative, every function returns at once, with
    # a result that means nothing. Another thread sets `stop` to -1 to empty it.
    fuel: int
    stop: int

    action: ActionRecord
    at_rest: int  # whether no rule was due in the state whose actions were listed last
    enabled: Annotated[Words, MOST_RULES]

    # The engine says how many moves were made, and in which game or from which state. Each event is noted with both.
    steps: int
    cursor: int
    events: Array[EventRecord]
    event_count: int
    refuted: int  # whether an `always` claim has failed
    cards_in_play: int  # what `cards-conserved` expects

    random_state: int
    weighted: int

    # For hill climbing: the event sought, the least distance from it so far, and a seed for which alternatives to shun.
    goal: int
    nearest: int
    shunned: int

    # The set-up. A stock in a known order has its top card, and all its cards, listed by the number of cards left.
    players: int
    deck: int
    deck_cards: Annotated[Words, 52]
    settings: Annotated[Words, MOST_SETTINGS]
    stock_top: Annotated[Words, 53]
    stock_cards: Annotated[Words, 53]

    # The game. Each `_at` is the offset of a part of a state, in bytes.
    functions: Functions
    key_words: int
    state_words: int
    turn_at: int
    won_at: int
    stock_at: int
    top_card_at: int
    rule_count: int
    rules: Annotated[Array[RuleRecord], MOST_RULES]
