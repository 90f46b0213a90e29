"""The environment: all that a compiled game reads and writes beside a state. Each thread has its own."""

from typing import Annotated

from ...models.deck import MOST_CARDS
from ...models.ir.rules import MOST_ARGUMENTS
from ..native.structs import Array, Struct, Words, struct

MOST_RULES, MOST_SETTINGS = 128, 64
NEVER = 1 << 62
_WORD = (1 << 64) - 1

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
FREELY_MADE = 64  # it is a `may`, and so counts as a move of a line

# The kinds of argument.
A_NUMBER, A_CARD, A_SUBSET = range(3)

# The features of a derived distance: cards that a win still has to move, that lie in cells, face down, on a lower card,
# on any but the next higher, and on the lowest of a suit; and columns that are not empty.
CARDS_MISSING, IN_CELLS, FACE_DOWN, ON_LOWER, OUT_OF_RUN, COVERING, COLUMNS_IN_USE, FEATURES = range(8)

# In a branch distance, one branch that is still to be taken counts for this much.
APPROACH = 1 << 40


@struct
class ActionRecord(Struct):
    """A rule, by its index, and its arguments. A subset is a mask of cards.

    In a large deck, the second word of the mask comes `MOST_ARGUMENTS` places after the first.
    """

    rule: int
    args: Annotated[Words, 2 * MOST_ARGUMENTS]


@struct
class RuleRecord(Struct):
    traits: int
    drawn_arg: int  # which argument is a card from the stock, or -1
    arg_kinds: Annotated[Words, MOST_ARGUMENTS]
    weight: int  # how often random play picks this rule
    rank_weights: Annotated[Words, MOST_CARDS // 4]  # and, if `Env.weighted`, a card of each four for it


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
    deal_at_random: int
    legal_rule: int
    apply: int
    distance: int
    cards_missing: int
    pack: int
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

    # If it `watches_order`, `apply` stops where a must is due together with some of its rivals. `enabled` then has that
    # must, and for each rival its index plus `MOST_RULES` times the pair's event. `due_together` is how many in all.
    # Unless `preferred` is 0, the must with that index less 1 is taken to be due.
    watches_order: int
    due_together: int
    preferred: int

    # The engine says how many moves were made, and in which game or from which state. Each event is noted with both.
    steps: int
    cursor: int
    events: Array[EventRecord]
    event_count: int
    refuted: int  # whether an `always` claim has failed
    cards_in_play: Annotated[Words, 2]  # what `cards-conserved` expects

    random_state: int
    weighted: int

    # For hill climbing: the event sought, the least distance from it so far, and a seed for which alternatives to shun.
    goal: int
    nearest: int
    shunned: int

    # For a search for a win: a bit for each declared pruning rule that is in use, and the derived distance's weights.
    pruning: int
    weights: Annotated[Words, FEATURES]

    # The set-up. A stock in a known order has its top card, and all its cards, listed by the number of cards left.
    # A set of cards has two words.
    players: int
    deck: Annotated[Words, 2]
    card_count: int
    rank_count: int
    deck_cards: Annotated[Words, MOST_CARDS]
    settings: Annotated[Words, MOST_SETTINGS]
    stock_top: Annotated[Words, MOST_CARDS + 1]
    stock_cards: Annotated[Words, 2 * (MOST_CARDS + 1)]

    # The game. Each `_at` is the offset of a part of a state, in bytes.
    functions: Functions
    key_words: int
    state_words: int
    turn_at: int
    won_at: int
    score_at: int
    score_bytes: int  # of each player's; 0 if the game keeps none
    stock_at: int
    top_card_at: int
    monitor_at: int  # 0 if the game has no monitor
    rule_count: int
    rules: Annotated[Array[RuleRecord], MOST_RULES]


def halves(mask: int) -> list[int]:
    """A set of cards as two words."""
    return [mask & _WORD, mask >> 64]


def args_of(action: ActionRecord, env: Env) -> tuple[int, ...]:
    """As the interpreter has them, and then some that mean nothing."""
    kinds, low, high = env.rules[action.rule].arg_kinds, action.args[:MOST_ARGUMENTS], action.args[MOST_ARGUMENTS:]
    return tuple(low[k] & _WORD | (high[k] & _WORD) << 64 if kinds[k] == A_SUBSET else low[k] for k in range(len(low)))
