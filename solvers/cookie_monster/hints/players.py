"""Whole games played without seeing the stock: by hints, and greedily."""

from collections.abc import Callable

from ....models import Card, Deal, Move, Position, Replay, State, apply_move, load_game, replay, start
from ....models.catalog import SOLITAIRE
from ..kernels.masks import edible, matching
from .advice import hint

MOST_MOVES = 200


def by_hints(position: Position) -> Move | None:
    return hint(position).move


def _matches(one: Card, other: Card) -> bool:
    return bool(matching(one) >> other & 1)


def _eats(monster: Card | None, card: Card) -> bool:
    return monster is not None and bool(edible(monster) >> card & 1)


def greedily(position: Position) -> Move:
    """Feeds the monster if one swap or two can; else takes the monster with the most food in hand; else redraws."""
    hand, monster, first = sorted(position.hand), position.monster, position.row[0]

    def appetite(card: Card | None) -> int:
        return sum(_eats(card, other) for other in (*hand, first))

    least_first = sorted(hand, key=lambda card: (_eats(monster, card), appetite(card)))
    if position.owed:
        return Move("discard", tuple(least_first[: position.owed]))
    food = [card for card in hand if _eats(monster, card)]
    links = [card for card in hand if any(_matches(card, meal) for meal in food)]
    if feeding := [card for card in (*food, *links) if _matches(card, first)]:
        return Move("swap", (feeding[0], first))
    heirs = [card for card in hand if monster is None or _matches(card, monster)]
    if heirs and (monster is None or appetite(max(heirs, key=appetite)) > 0):
        return Move("monster" if monster is None else "replace", (max(heirs, key=appetite),))
    return Move("redraw", (least_first[0],))


def played_blind(deal: Deal, player: Callable[[Position], Move | None]) -> Replay:
    """The player is never told the stock's order."""
    state: State = start(load_game(SOLITAIRE).variant(), deal)
    line: list[Move] = []
    while not state.over and len(line) < MOST_MOVES and (move := player(Position.of(state).unordered)):
        line.append(move)
        state = apply_move(state, move)
    return replay(deal, line)
