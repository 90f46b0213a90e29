"""The memory of the bots at one table."""

from typing import Annotated

from ....models.deck import MOST_CARDS
from ....models.ir.rules import MOST_ARGUMENTS
from ...codegen.bot_interface import MOST_PICKS, BotEnv
from ...codegen.env import MOST_RULES, ActionRecord, Env
from ...native.structs import Array, Halves, Struct, Words, struct

RANDOM, GREEDY, ISMCTS = range(3)
# Who sees an argument.
USUAL, SECRET, SHOWN = range(3)
# In place of a rule: the forced steps that follow the deal.
OPENING = -1
# In place of a count: the player cannot tell how many cards were chosen.
UNKNOWN = -1

MOST_SEATS, MOST_STEPS, MOST_PATH, MOST_SWAPS, MOST_REMEMBERED = 8, 8192, 512, 64, 512
STEPS_A_CHECKPOINT = 16
# The reward for a win.
ONE = 1 << 20


@struct
class RuleForm(Struct):
    """How a rule's moves look to the players."""

    form: int  # the first rule whose moves look like this one's
    argument_count: int
    sights: Annotated[Words, MOST_ARGUMENTS]
    drawn: int  # a bit for each argument that is drawn from the stock
    is_simultaneous: int
    only_loses: int


@struct
class Observation(Struct):
    """One step as one player saw it. Equal cards are given as the first copies, so that none can be told apart."""

    form: int
    heard: int  # a hash of the arguments as seen; 0 while they are held back
    views: int  # a hash of each new view, through all the steps that it forced
    arguments: ActionRecord  # each number, or set of cards, that was seen
    unseen: Annotated[Words, MOST_ARGUMENTS]  # how many of each argument's values were not
    shown_count: int
    shown: Annotated[Halves, MOST_CARDS]  # each card that came into sight, in 7 bits below a hash of its place


@struct
class Guess(Struct):
    """A step of an imagined history."""

    action: ActionRecord
    unseen: Annotated[Words, 2]  # the cards among its arguments that the player did not see


@struct
class HistorySwap(Struct):
    """Two cards that change roles from one step on; from step -1, also in the deal."""

    step: int
    one: int
    other: int


@struct
class Belief(Struct):
    """All that one bot has seen, and one history that agrees with the first `explained` observations."""

    seat: int
    kind: int
    seed: int
    clock: int  # counts the uses of the seed
    keeps_log: int
    log: Array[Observation]
    log_length: int
    held_from: int  # the first step whose arguments are held back, or -1
    is_lost: int  # the log is full, or no history was found for it

    explained: int
    guesses: Array[Guess]
    checkpoints: Words  # the state before every sixteenth step
    world: Words  # the state after the last one
    unclear_steps: Words  # those with something unseen
    unclear_count: int
    fixed: Annotated[Words, 2]  # the cards whose first places are known
    unseen_since: Annotated[Words, MOST_CARDS]
    untracked: Annotated[Words, 2]  # the cards not seen since the deal, or since they were last shuffled
    ever_seen: Annotated[Words, 2]
    stride: int  # how many swaps to try at once

    # The bot's own picks, and the positions of those, since it last saw a new card.
    remembered: Annotated[Words, MOST_REMEMBERED]
    remembered_count: int
    nearest: int  # the least distance from winning so far
    idle_moves: int  # since it came nearer, or saw a new card


@struct
class TreeEdge(Struct):
    """A pick at an information set. It counts only if it is of the present `search`."""

    key: int
    search: int
    visits: int
    total: int
    mean: int
    offers: int  # how often it could have been picked
    last_offer: int


@struct
class Mind(BotEnv):
    """The bots of one table, and the room in which each thinks in its turn."""

    # The game.
    forms: Annotated[Array[RuleForm], MOST_RULES]
    span: int
    first_copies: Annotated[Words, MOST_CARDS]
    faces: Annotated[Words, MOST_CARDS]  # a hash of each card's face
    kinds: Annotated[Words, MOST_CARDS]  # and one that is equal for interchangeable cards
    given: Annotated[Words, 2]  # the cards that are dealt by name
    has_secrets: int  # whether anything but cards can be hidden
    is_open: int  # whether a view is all that there is to know, so that equal positions can share a node
    teams: Annotated[Words, MOST_SEATS]  # each seat's, as a mask
    score_floor: int
    win_weight: int
    score_weight: int  # negative if low scores are good
    measure_count: int
    horizon: int  # the most steps in a rollout

    beliefs: Annotated[Array[Belief], MOST_SEATS]
    held: Annotated[Array[Observation], MOST_SEATS * MOST_SEATS]  # by seat and then by step: not yet disclosed
    luck: int  # the referee's random state
    dealt: Words
    referee: Array[Env]  # whose `stop` also ends a search; null if there is none

    # Observing.
    view: int
    sight: Annotated[Words, 2]
    unseen: Annotated[Words, 2]
    in_sight: Annotated[Words, 2]  # at any moment of the step
    is_disclosed: int
    observed: Observation

    # Changing an imagined history.
    trial: Words
    scratch: Words
    trial_checkpoints: Words
    swaps: Annotated[Array[HistorySwap], MOST_SWAPS]
    swap_count: int
    redone: int  # the step that is guessed anew, or -1
    undone: Guess
    pool: Annotated[Words, MOST_CARDS]
    pool_count: int
    order: Annotated[Words, MOST_CARDS]
    places: Annotated[Words, MOST_CARDS]
    wanted: int  # a card that the last step tried needs elsewhere, or -1
    instead: int  # one that lies there now, or -1
    work: int
    is_relaxed: int  # whether a replay goes on past an illegal step
    broken: int  # and the sum of those steps' branch distances

    # Searching.
    simulations: int
    exploration: int
    root_logs: Words  # the square root of the logarithm of each count, times 4096
    inverse_roots: Words  # 65536 over the square root of each count
    edges: Array[TreeEdge]
    edge_mask: int
    edge_count: int
    search: int
    offer: int
    labels: Annotated[Words, MOST_PICKS]
    path: Annotated[Words, MOST_PATH]
    path_seats: Annotated[Words, MOST_PATH]
    path_length: int
    positions: Annotated[Words, MOST_PATH]
    has_expanded: int
    had_choice: int
    counted: int  # the visits to `target`
    fuel_used: int  # by the greedy player's last move
    keys: Annotated[Words, MOST_SEATS]
    sights: Annotated[Words, 2 * MOST_SEATS]
    rewards: Annotated[Words, MOST_SEATS]
    distances: Annotated[Words, MOST_SEATS]
    target: ActionRecord

    # Counts, over all games.
    simulated: int
    decisions: int
    restarts: int
