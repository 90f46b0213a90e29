"""The counting argument: an upper bound on the cookies that can be eaten with each number of draws.

This is abstract interpretation. It follows every chain of monsters, and allows the player more than the rules do. An
`Outlook` is an abstract state: for any real play, each layer has one that is true of that play until its next draw. So
if no outlook has eaten the whole row, no play has.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...models.deal import Deal
from .rules import CardNumbers, bitten, eats, matches

_ANY = frozenset(range(52))
_MATCHING = [frozenset(other for other in range(52) if matches(card, other)) for card in range(52)]
_EDIBLE = [frozenset(card for card in range(52) if eats(monster, card)) for monster in range(52)]


class Outlook(NamedTuple):
    monster: int
    pool: CardNumbers
    """Includes every card of the row and the hand."""
    reach: tuple[CardNumbers, ...]
    """For each slot of the dealt row, includes its card, unless that is eaten."""
    eaten: int
    """No more cookies than this are eaten."""
    food: CardNumbers
    """Includes every eaten card."""


def most_eaten(
    deal: Deal, draws: int, remembered: int, tracks_food: bool, on_step: Callable[[], None]
) -> Iterator[int]:
    """The bound for 1 draw, 2 draws and so on.

    Only the first `remembered` monsters are known to stay out of play, and unless it `tracks_food`, any card may have
    been eaten. Larger sets are still true of the play, and make more outlooks equal.
    """
    row, stock = deal["row"], deal["stock"]
    layer = set()
    for monster in deal["hand"]:
        # No swap can come before the first bite.
        eaten = bitten(monster, row)
        food = frozenset(row[:eaten])
        pool = frozenset({*row, *deal["hand"], stock[0]}) - food - {monster}
        layer.add(_feed(Outlook(monster, pool, tuple(frozenset({cookie}) for cookie in row), eaten, food)))
    for drawn in range(1, draws + 1):
        yield max(outlook.eaten for outlook in layer)
        if drawn < draws:
            earlier, layer = {now if tracks_food else now._replace(food=_ANY) for now in layer}, set()
            for outlook in earlier:
                for successor in _after_draw(outlook, stock[drawn], forget=drawn > remembered):
                    on_step()
                    layer.add(_feed(successor))


def _after_draw(now: Outlook, card: int, forget: bool) -> Iterator[Outlook]:
    """A redraw of several cards is several redraws of one, since no bite comes between them."""
    pool = now.pool | {card}
    yield now._replace(pool=pool)
    if forget:
        pool |= {now.monster}
    for heir in now.pool & _MATCHING[now.monster]:
        food = now.food - {heir}  # the heir was not eaten
        yield Outlook(heir, pool - {heir}, now.reach, min(now.eaten, len(food)), food)


def _feed(now: Outlook) -> Outlook:
    """After any swaps and bites. Cookies are eaten in order, each as a different card that its slot can reach."""
    reach = tuple(_connected(cards, now.pool) for cards in now.reach)
    meal = now.pool & _EDIBLE[now.monster]
    most = min(len(reach), now.eaten + len(meal), len(now.food | meal))
    eaten = now.eaten
    while eaten < most and reach[eaten] & meal:
        eaten += 1
    return Outlook(now.monster, now.pool, reach, eaten, now.food.union(*(meal & cards for cards in reach[:eaten])))


@lru_cache(maxsize=4096)
def _connected(cards: CardNumbers, pool: CardNumbers) -> CardNumbers:
    """Where swaps can take a slot from `cards`: each puts a matching card of the pool in it."""
    cards &= pool
    wider = pool & cards.union(*(_MATCHING[card] for card in cards))
    return cards if wider == cards else _connected(wider, pool)
