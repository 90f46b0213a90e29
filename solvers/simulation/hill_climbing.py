"""Hill climbing, as in search-based testing: random plays are mutated toward a goal that induction left open.

It finds plays that are too rare for random play and too long for bounded search. It proves nothing.
"""

from functools import partial

from ...models import Variant
from ..budget import FUEL_A_UNIT, Budget
from ..codegen.compiled_game import CompiledGame, stop
from ..codegen.dealing import trace_from_undealt, undealt
from ..codegen.env import BLOCKED, ActionRecord
from ..codegen.targets import general_target
from ..goals import CARDS_CONSERVED, Goal
from ..native.structs import allocate
from ..shrink import confirmed
from ..trace import Trace
from .kernels.hill_climbing import KERNELS, climb_once
from .worker import PlayoutWorker, Sampling

_MOST_ENTRIES = 2000
_MOST_FALSE_ALARMS = 5
_LEAST_WORK_A_CLIMB = 10_000


def can_climb_to(goal: Goal) -> bool:
    """Whether there is a distance from it."""
    return goal.kind in ("violates", "meets", "gap", "contradiction", "deadlock") and goal.name != CARDS_CONSERVED


def climb(variant: Variant, goal: Goal, budget: Budget, seed: int = 0) -> Trace | None:
    """A replayed and shrunk play that shows the goal, if one is found within the budget, whose work must be finite."""
    budget.loading(KERNELS.load)
    game = CompiledGame(general_target(undealt(variant).variant.book), budget, judging=True, guided=True)
    worker = PlayoutWorker(game, Sampling(variant, "swarm", seed), variant, _MOST_ENTRIES)
    env, number, false_alarms = worker.env, 0, 0
    env.goal = BLOCKED if goal.kind == "deadlock" else game.events.goals()[goal]
    env.parent = allocate(ActionRecord, _MOST_ENTRIES)
    while not budget.is_spent and false_alarms < _MOST_FALSE_ALARMS:
        used = worker.fuel_used
        worker.allow_fuel(used + int(budget.units_left) * FUEL_A_UNIT)
        moves = budget.watch(partial(KERNELS.run, climb_once, env, number), lambda: stop([env]))
        budget.spend(max(moves + (worker.fuel_used - used) // FUEL_A_UNIT, _LEAST_WORK_A_CLIMB))
        if env.events[env.goal].times and env.fuel >= 0:
            if trace := confirmed(partial(trace_from_undealt, variant, worker.actions), goal, budget):
                return trace
            false_alarms += 1
        number += 1
    return None
