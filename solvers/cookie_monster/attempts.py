"""Runs one search of one position, with the kernels that suit its goal and its readings."""

from collections.abc import Callable
from dataclasses import dataclass

from ...models import Position, State
from ..budget import Budget
from .fewest_draws.workspace import DrawsWorkspace
from .fewest_moves.kernels.layout import NEVER
from .fewest_moves.workspace import MovesWorkspace
from .lines import Line
from .reasons import explain
from .rules import Rules


@dataclass(frozen=True)
class Task:
    position: Position
    start: State
    rules: Rules


@dataclass(frozen=True)
class Attempt:
    line: Line
    """Not yet tidied or replayed."""
    bound: int | None
    """None when there is no win."""
    interrupted: bool
    out_of_memory: bool
    reason: Callable[[int | None], str] | None = None
    """Given the line's draws, a sentence on why the bound holds. None if the search kept no record of that."""


def for_draws(task: Task, budget: Budget, steps: int, shortening: int) -> Attempt:
    if task.rules.are_tuned(task.position.monster is not None):
        return _tuned(task, budget, steps, shortening)
    space = MovesWorkspace(budget.memory)
    space.set_position(task.position, task.rules, steps)
    interrupted = _watch(space, space.fewest_draws, budget)
    return _outcome(task, space, task.rules.losing_draws(task.position.stock_size), interrupted)


def for_moves(task: Task, budget: Budget, to_beat: int | None) -> Attempt:
    """Its line is empty unless it has fewer moves than `to_beat`."""
    space = MovesWorkspace(budget.memory)
    space.set_position(task.position, task.rules)
    interrupted = _watch(space, lambda: space.fewest_moves(to_beat), budget)
    return _outcome(task, space, NEVER, interrupted)


def _outcome(task: Task, space: MovesWorkspace, no_win: int, interrupted: bool) -> Attempt:
    bound = space.bound if space.bound < no_win else None
    return Attempt(space.line_found(task.start), bound, interrupted, bool(space.out_of_memory))


def _tuned(task: Task, budget: Budget, steps: int, shortening: int) -> Attempt:
    space, rules = DrawsWorkspace(budget.memory, steps), task.rules
    opening = space.set_position(rules.for_kernels(task.position), rules.last_card_is_safe)
    interrupted = _watch(space, space.find_par, budget)
    try:
        # With a discard owed, the beam would make it before the forced first move that `set_position` adds.
        if space.best_length and shortening and not task.position.owed:
            space.shorten(shortening)
    except KeyboardInterrupt:
        interrupted = True
    return Attempt(
        rules.real_line(space.line_found()[opening:]),
        space.bound - opening if space.bound < space.stock_size else None,
        interrupted,
        bool(space.out_of_memory),
        None if opening else lambda draws: explain(space, draws, interrupted, rules.last_card_is_safe),
    )


def _watch(space: DrawsWorkspace | MovesWorkspace, search: Callable[[], None], budget: Budget) -> bool:
    """Searches until the deadline. True if Ctrl-C ended it."""
    try:
        budget.watch(search, lambda: setattr(space, "stop", 1))
    except KeyboardInterrupt:
        return True
    finally:
        space.stop = 0
    return False
