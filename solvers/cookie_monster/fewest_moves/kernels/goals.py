"""Close in on each goal: raise BOUND and lower BEST in turns, with more effort each round."""

from ....native.kernel import Words, kernel, peek
from .bounds import fill_rest, has_food
from .layout import (
    BEST,
    BOUND,
    BUDGET,
    DEALT,
    DRAW_LIMIT,
    FIRST_HAND,
    FIRST_MONSTER,
    FIRST_ROW,
    FOR_MOVES,
    FUEL,
    MOST_DRAWS,
    MOVE_LIMIT,
    NEVER,
    OUT_OF_MEMORY,
    PLANNED,
    REFUTED,
    REST,
    ROUND_END,
    SEARCH_END,
    SIZE,
    STEPS,
    STOP,
    UNDECIDED,
    WON,
)
from .plans import search_plans, spent
from .search import search

FIRST_EFFORT = 20_000
LEAST_STEPS_A_PLAN = 5000
PLANS_A_ROUND = 400
DEAREST_PLAN = 100


@kernel
def begin(w: Words, for_moves: int) -> None:
    w[FOR_MOVES] = for_moves
    w[STEPS] = w[OUT_OF_MEMORY] = w[DEALT] = 0
    for slot in range(w[SIZE]):
        w[DEALT + slot + 1] = w[DEALT + slot] | 1 << w[FIRST_ROW + slot]


@kernel
def is_open(w: Words) -> bool:
    return w[BOUND] < w[BEST] and w[STEPS] < w[BUDGET] and not peek(w, STOP)


@kernel
def allow(w: Words, steps: int) -> None:
    w[SEARCH_END] = w[ROUND_END] = w[STEPS] + min(steps, w[BUDGET] - w[STEPS])


@kernel
def search_unplanned(w: Words, effort: int) -> int:
    """Short rows with long stocks have far fewer positions than plans."""
    allow(w, effort)
    w[PLANNED] = 0
    return search(w)


@kernel
def sample_plans(w: Words, effort: int) -> bool:
    """Give a short search to each plan, the cheapest first. It proves nothing. True when one wins."""
    allow(w, effort)
    for cost in range(w[REST + w[FIRST_MONSTER]], min(w[MOVE_LIMIT], DEAREST_PLAN) + 1):
        if search_plans(w, cost, cost, max(effort // PLANS_A_ROUND, LEAST_STEPS_A_PLAN)) == WON:
            return True
        if spent(w):
            break
    return False


@kernel
def fewest_moves(w: Words) -> None:
    """BEST starts as the moves of a known line, or as NEVER. BOUND ends as NEVER if there is no win."""
    begin(w, 1)
    w[DRAW_LIMIT] = w[MOST_DRAWS]
    fill_rest(w)
    w[BOUND] = max(min(w[REST + w[FIRST_MONSTER]], NEVER), 1)
    effort = FIRST_EFFORT
    while is_open(w):
        w[MOVE_LIMIT] = w[BOUND]
        allow(w, effort)
        outcome = search_plans(w, 0, w[BOUND], effort) if w[BOUND] <= DEAREST_PLAN else UNDECIDED
        if outcome == REFUTED:
            w[BOUND] += 1
        if outcome != UNDECIDED:
            continue
        w[MOVE_LIMIT] = w[BEST] - 1
        if sample_plans(w, effort):
            continue
        if w[OUT_OF_MEMORY]:
            return
        # This search takes positions in order of moves, so its first win is the shortest.
        if search_unplanned(w, effort // (1 + w[SIZE] * w[SIZE] // 8)) != UNDECIDED:
            w[BOUND] = w[BEST]
        effort = min(effort * 3, w[BUDGET])


@kernel
def sample_within(w: Words, draws: int, effort: int) -> bool:
    w[DRAW_LIMIT] = draws
    fill_rest(w)
    return sample_plans(w, effort)


@kernel
def try_bound(w: Words, effort: int) -> int:
    """Whether BOUND draws can win."""
    if sample_within(w, w[BOUND], effort):
        return WON
    allow(w, effort // 4)
    outcome = search_plans(w, 0, w[MOVE_LIMIT], effort)
    return search_unplanned(w, effort // (1 + w[SIZE] // 4)) if outcome == UNDECIDED else outcome


@kernel
def try_spare_draws(w: Words, effort: int) -> None:
    """Look for a line above the bound. It is easier to find, and worth having if the budget ends."""
    spare = 1
    while is_open(w) and w[DRAW_LIMIT] < w[BEST] - 1:
        if sample_within(w, min(w[BOUND] + spare, w[BEST] - 1), effort):
            return
        if w[DRAW_LIMIT] == w[BEST] - 1 and search_unplanned(w, effort) == REFUTED:
            w[BOUND] = w[BEST]
        spare *= 2


@kernel
def fewest_draws(w: Words) -> None:
    """One more than MOST_DRAWS stands for no line in BEST, and for no win in BOUND."""
    begin(w, 0)
    w[MOVE_LIMIT] = NEVER - 1
    w[BOUND] = 0
    w[BEST] = w[MOST_DRAWS] + 1
    effort = FIRST_EFFORT
    while is_open(w):
        w[DRAW_LIMIT] = w[BOUND]
        w[FUEL] = effort
        outcome = REFUTED
        if has_food(w, w[FIRST_MONSTER], w[FIRST_HAND] | w[DEALT + w[SIZE]], 0, 0, w[SIZE]):
            outcome = try_bound(w, effort)
        if outcome == REFUTED:
            w[BOUND] += 1
        if outcome != UNDECIDED:
            continue
        try_spare_draws(w, effort // 2)
        if w[OUT_OF_MEMORY]:
            return
        effort = min(effort * 3, w[BUDGET])
