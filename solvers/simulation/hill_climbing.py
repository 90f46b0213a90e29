"""Search-based testing: random plays, changed step by step toward a goal that induction could not rule out.

It finds plays that are too rare for random play and too long for bounded search. It proves nothing.
"""

from functools import partial

from ...models import Variant
from .. import fixed, kernels
from ..budget import FUEL_A_UNIT, Budget
from ..codegen.compiled_game import CompiledGame, general_target, is_out_of_fuel, stop
from ..codegen.dealing import trace_from_undealt, undealt
from ..goals import CARDS_CONSERVED, Goal
from ..kernels import env as slots
from ..native.buffers import Buffer
from ..shrink import confirmed
from ..trace import Trace
from .worker import ENTRY_WORDS, PlayoutWorker, Sampling

_MOST_ENTRIES = 2000
_MOST_FALSE_ALARMS = 5
_LEAST_WORK_A_CLIMB = 10_000


def can_climb_to(goal: Goal) -> bool:
    """Whether there is a distance from it."""
    return goal.kind in ("violates", "meets", "gap", "contradiction", "deadlock") and goal.name != CARDS_CONSERVED


def climb(variant: Variant, goal: Goal, budget: Budget, seed: int = 0) -> Trace | None:
    """A replayed and shrunk play that shows the goal, if one is found within the budget, whose work must be finite."""
    fixed.load(budget)
    target = general_target(undealt(variant).variant.book)
    program = budget.loading(lambda told: CompiledGame(target, "climbing", told))
    seat, parent = (
        PlayoutWorker(program, Sampling(variant, "swarm", seed), variant, _MOST_ENTRIES),
        Buffer(_MOST_ENTRIES * ENTRY_WORDS),
    )
    words, event = seat.env.words, slots.BLOCKED if goal.kind == "deadlock" else program.events.goals()[goal]
    words[slots.GOAL], words[slots.PARENT] = event, parent.address
    number = false_alarms = 0
    while not budget.is_spent and false_alarms < _MOST_FALSE_ALARMS:
        used = seat.fuel_used
        seat.allow_fuel(used + int(budget.units_left) * FUEL_A_UNIT)
        moves = budget.watch(partial(fixed.run, kernels.climb, seat.env.address, number), lambda: stop([seat.env]))
        budget.spend(max(moves + (seat.fuel_used - used) // FUEL_A_UNIT, _LEAST_WORK_A_CLIMB))
        if words[slots.EVENTS + event * slots.EVENT_WORDS + slots.TIMES] and not is_out_of_fuel(seat.env):
            choices = seat.choices(parent if words[slots.TRACE] == parent.address else seat.trace)
            if trace := confirmed(partial(trace_from_undealt, variant, choices), goal, budget):
                return trace
            false_alarms += 1
        number += 1
    return None
