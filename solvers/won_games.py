"""Won games of a solitaire, to test another program on. Random play seldom wins one."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ..models import InputError, Variant, start
from ..models.cookie_monster import is_cookie_monster
from .budget import Budget
from .cookie_monster.solver import tuned_win
from .solitaire.game import check_solvable
from .solitaire.solver import general_win
from .trace import Trace

_MOST_DEALS, _STATES_A_DEAL, _MEMORY = 40, 200_000, 256


def won_games(variant: Variant, random: Random, budget: Budget) -> Iterator[Trace]:
    """Of the random deals that a short search wins. There are none for a game that the solver cannot take."""
    try:
        check_solvable(variant)
    except InputError:
        return
    budget = replace(budget, memory=_MEMORY)
    for _ in range(_MOST_DEALS):
        deal = variant.deal_from(random.sample(variant.deck, len(variant.deck)))
        if (first := start(variant, deal)).over or first.fault:
            continue
        line = tuned_win(deal, first, budget) if is_cookie_monster(variant) else ()
        if line := line or general_win(first, budget, _STATES_A_DEAL):
            yield Trace(variant, deal, line)
