"""`explore`: every position of one deal, or of all deals of a small deck."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from ..models import Deal, InputError, InternalError, Variant, load_game
from ..models.catalog import GameLike
from ..models.ir.rules import read_by
from ..models.playing import DealLike, as_deal
from ..models.results import Result
from ..solvers.budget import RULES_MEMORY, Budget, Limit, OutOfBudget
from ..solvers.forcing.strategy import Strategy
from ..solvers.search import scc
from ..solvers.search.state_space import StateSpace
from .setups import SetupOptions

_WORK_FOR_A_STRATEGY = 5_000_000


@dataclass(frozen=True)
class Exploration(Result, shown="variant positions winnable deadlocks traps complete"):
    """Counts are of positions; `states` adds those in which a choice or a draw is due. None stands for unknown.

    `cycles` are the positions that play can come back to. With `up_to_suits`, those that differ only in suits are one.

    By seat, `can_force_win` says who can win against every reply and all luck, without a look at hidden cards, and
    `can_force_win_seeing_all` who can with every card showing. They are None in a solitaire.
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
    can_force_win: tuple[bool | None, ...] | None = None
    can_force_win_seeing_all: tuple[bool | None, ...] | None = None

    @property
    def complete(self) -> bool:
        return self.stopped_by is None


def explore(
    game: GameLike,
    *,
    deal: DealLike | None = None,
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
    deal = None if deal is None else as_deal(deal, variant)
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
    found = Exploration(space.variant, deal, *size_of_space, stopped_by, winnable, counted_all)
    if counts:
        found = replace(found, deadlocks=counts[0], traps=counts[1], cycles=counts[2])
    if not counts or variant.players == 1:
        return found
    try:
        budget.tell("looking for forced wins")
        seeing_all = tuple(space.can_force_a_win())
    except OutOfBudget as out:
        return replace(found, stopped_by=out.limit)
    unseen = tuple(can and _can_force_win(found, player, budget) for player, can in enumerate(seeing_all, 1))
    return replace(found, can_force_win=unseen, can_force_win_seeing_all=seeing_all)


def _can_force_win(found: Exploration, player: int, budget: Budget) -> bool | None:
    """For a player who could with every card showing. Nothing here can show that they need to see them."""
    variant, book = found.variant, found.variant.specialised
    is_secret = any(param.sight == "secret" or rule.simultaneous for rule in book.rules for param in rule.params)
    if not (is_secret or book.face_down or any(item.seen_by != "everyone" for item in read_by(book.rules))):
        return True
    with suppress(OutOfBudget), budget.allowing(_WORK_FOR_A_STRATEGY).interpreting(within_allowance=True):
        if Strategy(variant, player).wins(found.deal or variant.deal_from(variant.deck), any_deal=not found.deal):
            return True
    return None
