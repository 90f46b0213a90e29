"""What the searches for the fewest draws and the fewest moves both have.

Work is counted in steps and not in seconds, so a budget gives the same answer on every machine.
"""

from typing import Annotated

from ...native.kernel import kernel, peek
from ...native.structs import Words, struct
from ...search.hash_table import HashTable
from .board import Board

MAX_LINE = 2048
NO_BUDGET = 1 << 60
WON, REFUTED, UNDECIDED = range(3)  # how an attempt ends


@struct
class BoardSearch(Board):
    cookies: int  # the mask of the row
    drawn: int

    stop: int  # set by another thread, to end the search
    budget: int  # the steps that one deal may take
    steps: int
    deadline: int  # the value of `steps` at which the present attempt ends

    table: HashTable  # of the positions met, which are the nodes of the search
    max_nodes: int
    out_of_memory: int

    bound: int  # no win is shorter
    best_length: int
    best_line: Annotated[Words, MAX_LINE]


@kernel
def allow(w: BoardSearch, steps: int) -> None:
    """Starts an attempt of so many steps, or of what is left of the budget."""
    w.deadline = w.steps + min(steps, w.budget - w.steps)


@kernel
def spent(w: BoardSearch) -> bool:
    """Whether the present attempt must end."""
    return w.steps >= w.deadline or peek(w.stop) != 0


@kernel
def clear_slots(table: HashTable, slot_count: int) -> None:
    """A table starts small and doubles within its memory, since most searches are short and clearing takes time."""
    slots = table.slots
    table.slot_count = slot_count
    for at in range(slot_count):
        slots[at] = 0
