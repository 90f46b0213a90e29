"""Close in on par: raise the bound from below and build lines from above, cheapest method first."""

from ....native.kernel import Words, count, kernel, peek
from .beam import shorten_plan
from .build import build
from .exact import search
from .layout import (
    BARRED,
    BEAM_WIDTH,
    BEST_DRAWS,
    BEST_LENGTH,
    BEST_MOVES,
    BOUND,
    BUDGET,
    BY_FOOD,
    BY_REACH,
    CARDS,
    DEADLINE,
    DEALT_HAND,
    DEALT_ROW,
    FOOD,
    LIMIT,
    OUT_OF_MEMORY,
    PLAN,
    PLAN_FUEL,
    PLAN_NEED,
    POOL,
    PROOF,
    REFUTED,
    SEED,
    SIZE,
    STEPS,
    STOCK,
    STOCK_SIZE,
    STOP,
    SURPLUS,
    UNDECIDED,
    WIDEST_BEAM,
    WON,
)
from .loose import forget
from .plans import next_plan, pin, start_plans, within_reach
from .play import bite_end, cookies_in, set_up, spent

FIRST_EFFORT = 2000
RESTARTS = 8
SHORTENING_SLACK = 3  # how far an estimate of moves may be too high
COUNTING_FUEL = 2_000_000


@kernel
def read_deal(w: Words) -> None:
    size = w[SIZE]
    row = hand = 0
    for slot in range(size):
        row |= 1 << w[CARDS + slot]
        hand |= 1 << w[CARDS + size + slot]
    w[DEALT_ROW] = row
    w[DEALT_HAND] = hand | w[SURPLUS]
    for draw in range(w[STOCK_SIZE]):
        w[STOCK + draw] = 1 << w[CARDS + 2 * size + draw]


@kernel
def start_dealt_plans(w: Words, need: int, fuel: int) -> None:
    w[PLAN_FUEL] = fuel
    start_plans(w, 1, w[DEALT_HAND] & ~w[BARRED], w[DEALT_HAND] | w[DEALT_ROW] | w[STOCK], need)


@kernel
def plan_is_open(w: Words) -> bool:
    """Whether the plan survives the first bite, which no swap can avert, and its food is within reach."""
    set_up(w)
    head = bite_end(w, w[PLAN + 1], 0)
    eaten = cookies_in(w, 0, head)
    if eaten & ~w[POOL + w[LIMIT]]:
        return head == w[SIZE]
    pin(w, 1, head)
    return within_reach(w, 1, head, eaten)


@kernel
def try_plans(w: Words, tries: int) -> int:
    """Try to build a line from each plan of LIMIT draws, up to `tries` times."""
    outcome = REFUTED
    proof = BY_FOOD
    start_dealt_plans(w, w[SIZE], min(w[DEADLINE] - w[STEPS], COUNTING_FUEL))
    while next_plan(w):
        # Nearly every first plan of a long row works, so checking it first would be wasted.
        if proof == BY_FOOD and build(w):
            return WON
        proof = BY_REACH
        if plan_is_open(w):
            outcome = UNDECIDED
            for _ in range(tries):
                if build(w):
                    return WON
        if spent(w):
            return UNDECIDED
    if outcome == UNDECIDED or w[PLAN_FUEL] < 0:
        return UNDECIDED
    w[BOUND] = w[LIMIT] + 1
    w[PROOF] = proof
    return REFUTED


@kernel
def allow(w: Words, steps: int) -> None:
    w[DEADLINE] = w[STEPS] + min(steps, w[BUDGET] - w[STEPS])


@kernel
def attempt(w: Words, limit: int, effort: int) -> int:
    """Spend about `effort` steps on whether `limit` draws can win."""
    w[LIMIT] = limit
    allow(w, effort // 16)
    outcome = UNDECIDED
    while outcome == UNDECIDED and not spent(w):
        outcome = try_plans(w, 4)
    # A search can sink into one hopeless branch, so short ones in other random orders come before the long one.
    for restart in range(RESTARTS + 1):
        if outcome == UNDECIDED:
            allow(w, effort // (2 * RESTARTS) if restart < RESTARTS else effort)
            outcome = search(w)
    return outcome


@kernel
def is_open(w: Words) -> bool:
    return w[BOUND] < w[BEST_DRAWS] and w[STEPS] < w[BUDGET] and not peek(w, STOP)


@kernel
def try_spare_draws(w: Words, effort: int) -> None:
    """Look for a line above the bound. It is easier to find, and worth having if the budget ends."""
    spare = 1
    limit = w[BOUND]
    while is_open(w) and limit < w[BEST_DRAWS] - 1:
        limit = min(w[BOUND] + spare, w[BEST_DRAWS] - 1)
        if attempt(w, limit, effort) != UNDECIDED:
            return
        spare *= 2


@kernel
def settle(w: Words) -> None:
    """Work on the deal in CARDS until BOUND meets BEST_DRAWS, or the budget or the memory runs out."""
    read_deal(w)
    w[STEPS] = w[SEED] = w[BEST_LENGTH] = w[OUT_OF_MEMORY] = 0
    w[BOUND] = 1
    w[PROOF] = BY_FOOD
    w[BEST_DRAWS] = w[STOCK_SIZE]  # drawing the last card loses
    allow(w, FIRST_EFFORT)
    while is_open(w):
        w[LIMIT] = w[BOUND]
        if try_plans(w, 2) != REFUTED:
            break
    if not is_open(w):
        return
    forget(w)
    effort = FIRST_EFFORT
    while is_open(w):
        w[OUT_OF_MEMORY] = 0
        if attempt(w, w[BOUND], effort) != UNDECIDED:
            continue
        full = w[OUT_OF_MEMORY]
        if effort > FIRST_EFFORT:
            try_spare_draws(w, effort // 8)
        w[OUT_OF_MEMORY] = full
        if full:
            return
        effort = min(effort * 4, w[BUDGET])


@kernel
def shorten(w: Words, steps: int) -> None:
    """Spend up to `steps` on lines with as few draws as the best and fewer moves, the likeliest plans first."""
    w[LIMIT] = w[BEST_DRAWS]
    w[DEADLINE] = w[STEPS] + steps
    for width in (WIDEST_BEAM // 16, WIDEST_BEAM):
        w[BEAM_WIDTH] = width
        moves = w[LIMIT]
        while moves < w[BEST_MOVES] + SHORTENING_SLACK and not spent(w):
            start_dealt_plans(w, w[SIZE], steps)
            while next_plan(w) and not spent(w):
                if plan_is_open(w):
                    build(w)
                    shorten_plan(w, moves)
            moves += 1


@kernel
def most_food(w: Words, draws: int) -> int:
    """The most food, up to SIZE, that any plan of `draws` draws has; -1 if there are too many plans to tell."""
    w[LIMIT] = draws
    most = 0
    start_dealt_plans(w, 1, COUNTING_FUEL)
    while most < w[SIZE] and next_plan(w):
        most = count(w[FOOD + draws])
        w[PLAN_NEED] = most + 1
    return -1 if w[PLAN_FUEL] < 0 else min(most, w[SIZE])
