"""`explore`: every position of one deal, or of all deals of a small deck."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from ..models import Deal, InputError, InternalError, Variant, load_game
from ..models.catalog import GameLike
from ..solvers.budget import RULES_MEMORY, Budget, Limit, OutOfBudget
from ..solvers.search import scc
from ..solvers.search.state_space import StateSpace
from .setups import SetupOptions


@dataclass(frozen=True)
class Exploration:
    """Counts are of positions; `states` adds those in which a choice or a draw is due. None stands for unknown.

    `cycles` are the positions that play can come back to. With `up_to_suits`, those that differ only in suits are one.
    """

    variant: Variant
    deal: Deal | None
    positions: int
    states: int
    depth: int
    up_to_suits: bool
    stopped_by: Limit | None
    winnable: bool | None
    counted_all: bool
    deadlocks: int | None = None
    traps: int | None = None
    cycles: int | None = None

    @property
    def complete(self) -> bool:
        return self.stopped_by is None


def explore(
    game: GameLike,
    *,
    deal: Deal | None = None,
    readings: Mapping[str, str] | None = None,
    players: int | None = None,
    size: int | None = None,
    ranks: int | Iterable[str] | None = None,
    suits: int | None = None,
    count_only: bool = False,
    seconds: float | None = None,
    memory: int = RULES_MEMORY,
    work: float = 1.0,
    on_progress: Callable[[str], None] | None = None,
    on_compile: Callable[[], None] | None = None,
) -> Exploration:
    """Visits every position. `count_only` leaves out deadlocks, traps and cycles, which need the edges in memory."""
    if deal and (size, ranks, suits) != (None, None, None):
        raise InputError("a deal has its own size and deck, so it takes no size, ranks or suits")
    budget = Budget.of(seconds, memory, on_progress, on_compile, work)
    variant = SetupOptions.of(readings, players, size, ranks, suits).usual(load_game(game))
    try:
        space = StateSpace(variant, deal, budget, judging=False)
    except OutOfBudget as out:
        return Exploration(variant, deal, 0, 0, 0, False, out.limit, None, False)
    counted_all = space.run() == "complete"
    search, counts = space.search, []
    positions, winnable = search.positions, False if counted_all else None
    if counted_all and not count_only:
        budget.tell("looking for deadlocks, traps and cycles")
        counts = [space.count(kind) for kind in (scc.DEADLOCKED, scc.TRAPPED, scc.CIRCLING) if space.analysed]
    stopped_by = space.stopped_by
    if space.winnable:
        try:
            with budget.with_grace.interpreting():
                winnable = bool(space.winning_trace().run().final.winners)
        except OutOfBudget as out:
            winnable, stopped_by = None, stopped_by or out.limit
        if winnable is False:
            raise InternalError("native code found a win that the interpreter does not")
    size_of_space = (positions, space.states, len(search.layers) - 1, space.up_to_suits)
    return Exploration(space.variant, deal, *size_of_space, stopped_by, winnable, counted_all, *counts)
