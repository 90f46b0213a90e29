"""Finds par by iterative deepening: can 1 draw win, can 2, and so on. The cheapest method is tried first.

Each "no" raises `bound`, and each line lowers `best_draws`. Par is proven when they meet. A question left undecided is
asked again with four times the steps.
"""

from ....native.kernel import count, kernel, peek
from ...kernels.board import bite_end, cookies_in
from ...kernels.search import REFUTED, UNDECIDED, WON, allow, spent
from .beam import shorten_plan
from .build import build
from .exact import search
from .layout import BY_FOOD, BY_REACH, WIDEST_BEAM, DrawsSearch
from .loose import forget
from .plans import next_plan, pin, start_plans, within_reach
from .play import set_up

FIRST_STEPS = 2000
RESTARTS = 8
SHORTENING_SLACK = 3  # how far an estimate of moves may be too high
COUNTING_FUEL = 2_000_000


@kernel
def read_deal(w: DrawsSearch) -> None:
    size = w.size
    row = hand = 0
    for slot in range(size):
        row |= 1 << w.cards[slot]
        hand |= 1 << w.cards[size + slot]
    w.dealt_row = row
    w.dealt_hand = hand | w.surplus
    for draw in range(w.stock_size):
        w.stock[draw] = 1 << w.cards[2 * size + draw]


@kernel
def start_dealt_plans(w: DrawsSearch, need: int, fuel: int) -> None:
    w.plan_fuel = fuel
    start_plans(w, 1, w.dealt_hand & ~w.barred, w.dealt_hand | w.dealt_row | w.stock[0], need)


@kernel
def plan_is_open(w: DrawsSearch) -> bool:
    """Whether the plan survives the first bite, which no swap can avert, and its food is within reach."""
    set_up(w)
    head = bite_end(w, w.plan[1], 0)
    eaten = cookies_in(w, 0, head)
    if eaten & ~w.pool[w.limit]:
        return head == w.size
    pin(w, 1, head)
    return within_reach(w, 1, head, eaten)


@kernel
def try_plans(w: DrawsSearch, tries: int) -> int:
    """Tries to build a line from each plan of `limit` draws, up to `tries` times."""
    outcome = REFUTED
    proof = BY_FOOD
    start_dealt_plans(w, w.size, min(w.deadline - w.steps, COUNTING_FUEL))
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
    if outcome == UNDECIDED or w.plan_fuel < 0:
        return UNDECIDED
    w.bound = w.limit + 1
    w.proof = proof
    return REFUTED


@kernel
def attempt(w: DrawsSearch, limit: int, steps: int) -> int:
    """Spends about `steps` steps on whether `limit` draws can win."""
    w.limit = limit
    allow(w, steps // 16)
    outcome = UNDECIDED
    while outcome == UNDECIDED and not spent(w):
        outcome = try_plans(w, 4)
    # A search can sink into one hopeless branch, so short ones in other random orders come before the long one.
    for restart in range(RESTARTS + 1):
        if outcome == UNDECIDED:
            allow(w, steps // (2 * RESTARTS) if restart < RESTARTS else steps)
            outcome = search(w)
    return outcome


@kernel
def is_open(w: DrawsSearch) -> bool:
    settled = w.bound >= w.best_draws or (w.any_win and w.best_length)
    return not settled and w.steps < w.budget and not peek(w.stop)


@kernel
def try_spare_draws(w: DrawsSearch, steps: int) -> None:
    """Looks for a line above the bound. It is easier to find, and worth having if the budget ends."""
    spare = 1
    limit = w.bound
    while is_open(w) and limit < w.best_draws - 1:
        limit = min(w.bound + spare, w.best_draws - 1)
        if attempt(w, limit, steps) != UNDECIDED:
            return
        spare *= 2


@kernel
def find_par(w: DrawsSearch) -> None:
    """Works on the deal in `cards` until `bound` meets `best_draws`, or the budget or the memory runs out."""
    read_deal(w)
    w.steps = w.seed = w.best_length = w.out_of_memory = 0
    w.bound = 1
    w.proof = BY_FOOD
    w.best_draws = w.stock_size  # drawing the last card loses
    allow(w, FIRST_STEPS)
    while is_open(w):
        w.limit = w.bound
        if try_plans(w, 2) != REFUTED:
            break
    if not is_open(w):
        return
    forget(w)
    steps = FIRST_STEPS
    while is_open(w):
        w.out_of_memory = 0
        if attempt(w, w.bound, steps) != UNDECIDED:
            continue
        full = w.out_of_memory
        if steps > FIRST_STEPS or w.any_win:
            try_spare_draws(w, steps // 8)
        w.out_of_memory = full
        if full:
            return
        steps = min(steps * 4, w.budget)


@kernel
def shorten(w: DrawsSearch, steps: int) -> None:
    """Spends up to `steps` on lines with as few draws as the best and fewer moves, the likeliest plans first."""
    w.limit = w.best_draws
    w.deadline = w.steps + steps
    for width in (WIDEST_BEAM // 16, WIDEST_BEAM):
        w.beam_width = width
        moves = w.limit
        while moves < w.best_moves + SHORTENING_SLACK and not spent(w):
            start_dealt_plans(w, w.size, steps)
            while next_plan(w) and not spent(w):
                if plan_is_open(w):
                    build(w)
                    shorten_plan(w, moves)
            moves += 1


@kernel
def most_food(w: DrawsSearch, draws: int) -> int:
    """The most food, up to `size`, that any plan of `draws` draws has; -1 if there are too many plans to tell."""
    w.limit = draws
    most = 0
    start_dealt_plans(w, 1, COUNTING_FUEL)
    while most < w.size and next_plan(w):
        most = count(w.food[draws])
        w.plan_need = most + 1
    return -1 if w.plan_fuel < 0 else min(most, w.size)
