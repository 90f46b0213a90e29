"""Confirms that a player can force a win in a deal. The interpreter plays every reply, for all hidden cards."""

from contextlib import suppress
from functools import partial

from ...models import Deal
from ...solvers.budget import Budget, OutOfBudget
from ...solvers.forcing.plans import plan_of
from ...solvers.forcing.strategy import Strategy, wins_by_plan
from ...solvers.trace import ReplayedTrace

_WORK_FOR_A_PLAN, _WORK_FOR_ANY_STRATEGY = 30_000_000, 150_000_000


def is_forced_win(run: ReplayedTrace | None, deal: Deal | None, name: str) -> bool:
    """`name` is the player's number. Their moves in the run are tried first, as a fixed plan."""
    if not (run and deal):
        return False
    variant = run.dealt.variant
    player = next((each for each in run.final.winners if str(each) == name), 0)
    if variant.players == 1 or not variant.is_win_for(player, run.final.winners):
        return False
    by_plan = partial(wins_by_plan, variant, player, plan_of(run, player))
    for wins, work in (by_plan, _WORK_FOR_A_PLAN), (Strategy(variant, player).wins, _WORK_FOR_ANY_STRATEGY):
        with suppress(OutOfBudget), Budget().allowing(work).interpreting(within_allowance=True):
            if wins(deal):
                return True
    return False
