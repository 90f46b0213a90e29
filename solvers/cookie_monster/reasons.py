"""One sentence on what a search has shown."""

from ..solution import Objective
from .fewest_draws.kernels import layout
from .fewest_draws.workspace import DrawsWorkspace


def summarise(goal: Objective, score: int | None, bound: int | None, ending: str) -> str:
    """For a search that does not record why its bound holds. `ending` says how it ended, if it did so early."""
    unit = goal.removesuffix("s")
    if bound is None:
        return "No choice of monsters, swaps and discards eats every cookie before the stock runs out."
    if score != bound:
        question = "there is one" if score is None else f"fewer than {score} can win"
        return f"A win takes at least {_some(bound, unit)}, and the search {ending} before it could tell if {question}."
    if bound == 0:
        return "The line wins without a draw."
    return f"No choice of monsters, swaps and discards eats every cookie with fewer than {_some(bound, unit)}."


def explain(space: DrawsWorkspace, draws: int | None, interrupted: bool, last_card_is_safe: bool) -> str:
    """Why no fewer than `draws` can win, why nothing can, or what is left open."""
    bound, stock = space.bound, space.stock_size
    if bound == stock and last_card_is_safe:
        return f"The stock has {_some(stock - 1, 'card')}, and {_why_not(space, bound - 1)}."
    if bound == stock == 1:
        return "The first monster draws the only card of the stock, and drawing the last card loses."
    if bound == stock:
        return f"Drawing the last card of the stock loses, and {_why_not(space, bound - 1)}."
    if draws == bound == 1:
        return "Every game takes at least 1 draw, for its first monster."
    if draws == bound:
        why = _why_not(space, bound - 1)
        return f"{why[0].upper()}{why[1:]}."
    ending = "was interrupted" if interrupted else f"ran out of {'memory' if space.out_of_memory else 'time'}"
    question = "the deal can be won" if draws is None else f"fewer than {draws} can win"
    return f"A win takes at least {_some(bound, 'draw')}, and the search {ending} before it could tell if {question}."


def _why_not(space: DrawsWorkspace, draws: int) -> str:
    size = space.size
    within = f"with {_some(draws, 'draw')}{' or fewer' if draws > 1 else ''}"
    cookies = "the cookie" if size == 1 else f"all {size} cookies"
    food = space.most_food(draws)
    if food is not None and food < size:
        eaters = "whichever hand card is the monster" if draws == 1 else "whichever monsters follow each other"
        amount = f"at most {_some(food, 'card')}" if food else "no card"
        return f"{within}, {eaters}, {amount} in play can be eaten, and the row has {_some(size, 'cookie')}"
    if space.proof == layout.BY_SEARCH:
        return f"{within}, a search of every choice of monsters, swaps and discards finds none that eats {cookies}"
    return (
        f"{within}, any monsters with enough to eat fail, because the first bite takes one of them "
        f"or no chain of matching cards brings their food to {cookies} in time"
    )


def _some(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
