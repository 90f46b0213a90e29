"""The memory in which one thread plays games."""

from typing import Annotated

from ....models.deck import MOST_CARDS
from ...codegen.env import ActionRecord, Env
from ...native.structs import Array, Struct, Words, struct

UNIFORM, SWARM = range(2)
MOST_CYCLES, MOST_STALLS, MOST_TURNS, RECENT = 32, 4096, 5000, 64
RECENT_SLOTS, HABITS = 1024, 16
MOST_RECORDED, SAMPLES = 160, 12


@struct
class Cycle(Struct):
    rules: int  # a mask
    fewest_steps: int
    game: int  # the one with the fewest steps
    games: int


@struct
class Cycles(Struct):
    count: int
    entries: Annotated[Array[Cycle], MOST_CYCLES]


@struct
class Tally(Struct):
    """Of all the games so far."""

    wins: Annotated[Words, 8]
    moves_made: int
    stall_count: int
    stalls: Annotated[Words, MOST_STALLS]  # the games that ran out of moves, and were going round by then
    turns: Annotated[Words, MOST_TURNS + 1]  # how many games ended after so many turns
    cycles: Cycles


@struct
class Playout(Env):
    seed: int
    style: int
    most_moves: int
    cut_at: int  # unless 0, the game stops after so many moves
    undealt: Words
    state: Words
    trace: Array[ActionRecord]
    trace_room: int
    trace_length: int
    tally: Tally
    choose: int  # unless 0, the address of a kernel that takes the place of `choose_move`
    bots: Words  # the memory of that kernel

    watch_cycles: int
    multipliers: Words  # one for each word of a state, to hash it
    cycles_this_game: Cycles
    recent_states: Annotated[Words, RECENT]  # as hashes
    recent_rules: Annotated[Words, RECENT]
    recent_moves: Annotated[Words, RECENT_SLOTS]  # by a state's hash, the last move that was made from it
    last_states: Annotated[Words, RECENT_SLOTS]  # hashes of those near the end of a game that runs out of moves
    revisits: int  # among those
    habits: Annotated[Array[ActionRecord], HABITS]
    habit_count: int

    # For each event, the first `SAMPLES` games in which it happened.
    samples: Words

    # To try two orders of rules, in a `spare` one of these. The masks have the bits of a state that are part of a
    # position, and of an ending.
    spare: Words
    other_state: Words
    position_mask: Words
    ending_mask: Words
    recorded: Array[ActionRecord]
    recorded_count: int
    steps_on_orders: int  # in this game

    # Under two readings at once, both sides draw from this deck.
    shuffled: Annotated[Words, MOST_CARDS]
    next_card: int

    # In hill climbing, the best trace so far.
    parent: Array[ActionRecord]
    parent_length: int
