"""A hint's reason and plan, in words."""

from collections.abc import Sequence

from ....models import Card, Move, Position, State, Step

NO_PLAN_YET = "The cards in sight cannot win yet, so draw until they can."
NOTHING_FOUND = "No win was found, though none is ruled out. Any draw now loses."

_RANKS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
_SUITS = ["clubs", "diamonds", "hearts", "spades"]
_COUNTS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]


def _named(card: Card) -> str:
    return f"the {_RANKS[card.rank - 1]} of {_SUITS[card.suit]}"


def _meals(start: State, steps: Sequence[Step]) -> dict[Card, list[Card]]:
    """Each monster of a line, and what it eats."""
    meals: dict[Card, list[Card]] = {monster: [] for monster in start.zone("monster")}
    for before, step in zip([start, *(step.state for step in steps)], steps, strict=False):
        eaten = [card for card in step.state.zone("eaten") if card not in before.zone("eaten")]
        meals.setdefault(step.state.zone("monster")[0], []).extend(eaten)
    return meals


def plan(start: State, steps: Sequence[Step]) -> str:
    parts = [
        f"{_named(monster)} can eat {_COUNTS[len(meal)]}" if meal else f"{_named(monster)} leads to the next monster"
        for monster, meal in _meals(start, steps).items()
        if meal or monster not in start.zone("monster")
    ]
    draws = len(start.zone("stock")) - len(steps[-1].state.zone("stock"))
    cost = f"{draws} more draw{'s' * (draws > 1)}, whatever is drawn" if draws else "no more draws"
    return f"T{'; then '.join(parts)[1:]}. That wins with {cost}."


def reason(start: State, steps: Sequence[Step]) -> str:
    move, meals = steps[0].move, _meals(start, steps)
    if move.verb == "discard":
        return "The plan needs none of these cards."
    card = Card(move.args[0])
    if move.verb != "swap":
        return f"{card} is the plan's {'first' if move.verb == 'monster' else 'next'} monster."
    cookie = Card(move.args[1])
    if card in steps[0].state.zone("eaten"):
        return f"The monster eats {card} at once."
    if cookie in meals:
        return f"It takes {cookie}, a monster to come, into your hand."
    if any(step.move.verb == "swap" and step.move.args[0] == cookie for step in steps[1:2]):
        return f"It frees {cookie} for the next swap."
    if any(step.move.verb == "swap" and step.move.args[1] == card for step in steps[1:]):
        return f"No food for that place matches {cookie} yet, and {card} is a step on the way."
    eater = next(monster for monster, meal in meals.items() if card in meal)
    return f"It puts {card} where {_named(eater)} will eat it."


def gamble(move: Move) -> str:
    if move.verb == "discard":
        return "These cards are the least use, as monsters, as food or as links."
    return "Of the moves that draw a card, this one won most often on imagined stocks."


def hopeless(position: Position) -> str:
    draws, cookies = position.stock_size - 1, len(position.row)
    return f"No win is left: with {draws} draw(s) to go, no chain of monsters has food for {cookies} cookie(s)."
