"""The entry points: iterative deepening on moves or on draws.

Each round tries to raise `bound` by a proof and to lower `best` by a line, until they meet. A round that does neither
is repeated with three times the steps.
"""

from ....native.kernel import kernel, peek
from ...kernels.search import REFUTED, UNDECIDED, WON, allow, spent
from .bounds import fill_rest, has_food
from .layout import NEVER, MovesSearch
from .plans import search_plans
from .search import search

FIRST_STEPS = 20_000
LEAST_STEPS_A_PLAN = 5000
PLANS_A_ROUND = 400
MAX_PLAN_COST = 100


@kernel
def begin(w: MovesSearch, for_moves: int) -> None:
    w.for_moves = for_moves
    w.steps = w.out_of_memory = w.dealt[0] = 0
    for slot in range(w.size):
        w.dealt[slot + 1] = w.dealt[slot] | 1 << w.first_row[slot]


@kernel
def is_open(w: MovesSearch) -> bool:
    return w.bound < w.best and w.steps < w.budget and not peek(w.stop)


@kernel
def search_unplanned(w: MovesSearch, steps: int) -> int:
    """Searches with no plan. That suits short rows with long stocks, which have far fewer positions than plans."""
    allow(w, steps)
    w.planned, w.search_end = 0, w.deadline
    return search(w)


@kernel
def sample_plans(w: MovesSearch, steps: int) -> bool:
    """Gives a short search to each plan, the cheapest first. True when one wins; False proves nothing."""
    allow(w, steps)
    for cost in range(w.rest[0][w.first_monster], min(w.move_limit, MAX_PLAN_COST) + 1):
        if search_plans(w, cost, cost, max(steps // PLANS_A_ROUND, LEAST_STEPS_A_PLAN)) == WON:
            return True
        if spent(w):
            break
    return False


@kernel
def fewest_moves(w: MovesSearch) -> None:
    """`best` starts as the moves of a known line, or as `NEVER`. `bound` ends as `NEVER` if there is no win."""
    begin(w, 1)
    w.draw_limit = w.most_draws
    fill_rest(w)
    w.bound = max(min(w.rest[0][w.first_monster], NEVER), 1)
    steps = FIRST_STEPS
    while is_open(w):
        w.move_limit = w.bound
        allow(w, steps)
        outcome = search_plans(w, 0, w.bound, steps) if w.bound <= MAX_PLAN_COST else UNDECIDED
        if outcome == REFUTED:
            w.bound += 1
        if outcome != UNDECIDED:
            continue
        w.move_limit = w.best - 1
        if sample_plans(w, steps):
            continue
        if w.out_of_memory:
            return
        # This search takes positions in order of moves, so its first win is the shortest.
        if search_unplanned(w, steps // (1 + w.size * w.size // 8)) != UNDECIDED:
            w.bound = w.best
        steps = min(steps * 3, w.budget)


@kernel
def sample_within(w: MovesSearch, draws: int, steps: int) -> bool:
    w.draw_limit = draws
    fill_rest(w)
    return sample_plans(w, steps)


@kernel
def try_bound(w: MovesSearch, steps: int) -> int:
    """Whether `bound` draws can win."""
    if sample_within(w, w.bound, steps):
        return WON
    allow(w, steps // 4)
    outcome = search_plans(w, 0, w.move_limit, steps)
    return search_unplanned(w, steps // (1 + w.size // 4)) if outcome == UNDECIDED else outcome


@kernel
def try_spare_draws(w: MovesSearch, steps: int) -> None:
    """Looks for a line above the bound. It is easier to find, and worth having if the budget ends."""
    spare = 1
    while is_open(w) and w.draw_limit < w.best - 1:
        if sample_within(w, min(w.bound + spare, w.best - 1), steps):
            return
        if w.draw_limit == w.best - 1 and search_unplanned(w, steps) == REFUTED:
            w.bound = w.best
        spare *= 2


@kernel
def fewest_draws(w: MovesSearch) -> None:
    """For the readings that the tuned search lacks. `most_draws + 1` means no line in `best`, and no win in `bound`."""
    begin(w, 0)
    w.move_limit = NEVER - 1
    w.bound = 0
    w.best = w.most_draws + 1
    steps = FIRST_STEPS
    while is_open(w):
        w.draw_limit = w.bound
        w.fuel = steps
        outcome = REFUTED
        if has_food(w, w.first_monster, w.first_hand | w.dealt[w.size], 0, 0, w.size):
            outcome = try_bound(w, steps)
        if outcome == REFUTED:
            w.bound += 1
        if outcome != UNDECIDED:
            continue
        try_spare_draws(w, steps // 2)
        if w.out_of_memory:
            return
        steps = min(steps * 3, w.budget)
