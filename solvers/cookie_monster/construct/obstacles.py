"""Asks Z3 for a full-deck deal with an obstacle to winning. None means that Z3 proved that there is no such deal."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from random import Random
from typing import Any

import z3

from ....models import Card, Deal
from ....models.cards import FULL_DECK
from ...budget import Budget, OutOfBudget

Plan = Sequence[int]
"""The monster after each draw."""

# In Z3's own units, which are the same on every machine.
_WORK_A_QUERY = 20_000_000
_MOST_ROUNDS = 300


class _Dealer:
    """Unknowns for which cards are in the hand, and which have been seen after each of `draws` draws."""

    def __init__(self, size: int, draws: int, chance: Random, budget: Budget) -> None:
        self.chance, self.budget, self.context = chance, budget, z3.Context()
        self.solver = z3.SolverFor("QF_FD", ctx=self.context)
        self.solver.set(ctrl_c=False, rlimit=_WORK_A_QUERY, random_seed=chance.getrandbits(30))
        self.hand, self.first = self.flags("hand", 52), self.flags("first", 52)
        self.seen = [self.flags(f"seen{drawn}", 52) for drawn in range(draws + 1)]
        self.exactly(size, self.hand)
        self.exactly(1, self.first)
        for drawn, seen in enumerate(self.seen):
            self.exactly(2 * size + drawn, seen)
            self.solver.add(*map(z3.Implies, self.seen[drawn - 1] if drawn else self.hand, seen))
        self.solver.add(*(z3.Implies(self.first[card], self.in_row(card)) for card in FULL_DECK))

    def flags(self, name: str, count: int) -> list[Any]:
        return [z3.Bool(f"{name}_{index}", self.context) for index in range(count)]

    def exactly(self, count: int, flags: list[Any]) -> None:
        self.solver.add(z3.PbEq([(flag, 1) for flag in flags], count))

    def in_row(self, card: int) -> Any:
        return z3.And(self.seen[0][card], z3.Not(self.hand[card]))

    def deal(self) -> Deal | None:
        """What the constraints leave free is shuffled."""
        self.budget.check()
        answer = self.budget.watch(self.solver.check, self.context.interrupt)
        if answer == z3.unknown or self.budget.is_spent:
            raise OutOfBudget(self.budget.stopped_by or "work")
        if answer == z3.unsat:
            return None
        model = self.solver.model()
        shuffled = self.chance.sample(FULL_DECK, 52)

        def cards(flags: list[Any]) -> tuple[Card, ...]:
            return tuple(card for card in shuffled if z3.is_true(model[flags[card]]))

        hand, seen = cards(self.hand), list(map(cards, self.seen))
        row = dict.fromkeys(card for card in cards(self.first) + seen[0] if card not in hand)
        stock = dict.fromkeys(card for some in (*seen, shuffled) for card in some if card not in seen[0])
        return Deal({"row": tuple(row), "hand": hand, "stock": tuple(stock)})


def island(size: int, draws: int, chance: Random, budget: Budget) -> Deal | None:
    """A deal whose first cookie is cut off: for `draws` draws, no chain of matches leads from it to a card off the row.

    Until then it can't be swapped or eaten, since swaps and monsters come from the hand. Z3 picks some suits and ranks
    for the island, and every other card in play must have none of them.
    """
    dealer = _Dealer(size, draws, chance, budget)
    suits, ranks = dealer.flags("suit", 4), dealer.flags("rank", 13)
    for card in FULL_DECK:
        suit, rank = suits[card.suit], ranks[card.rank - 1]
        dealer.solver.add(z3.Implies(dealer.first[card], suit))
        touches = z3.And(dealer.seen[draws][card], z3.Or(suit, rank))
        dealer.solver.add(z3.Implies(touches, z3.And(suit, rank, dealer.in_row(card))))
    return dealer.deal()


def famine(
    size: int, draws: int, chance: Random, budget: Budget, winning_plan: Callable[[Deal], Plan | None]
) -> Deal | None:
    """A deal that `winning_plan` can't win in `draws` draws. None if every deal has a plan with enough food.

    There are too many plans to state at once, so this is counterexample-guided synthesis. Z3 proposes a deal and the
    solver wins it. From then on Z3 must leave that plan short of food, under every permutation of the suits.
    """
    dealer = _Dealer(size, draws, chance, budget)
    for _ in range(_MOST_ROUNDS):
        deal = dealer.deal()
        if deal is None or (plan := winning_plan(deal)) is None:
            return deal
        for renamed in _renamings(plan):
            dealer.solver.add(_starved(dealer, renamed, size))
    raise OutOfBudget("work")


def _renamings(plan: Plan) -> Iterator[Plan]:
    yield from sorted({tuple(card - card % 4 + suits[card % 4] for card in plan) for suits in permutations(range(4))})


def _starved(dealer: _Dealer, plan: Plan, size: int) -> Any:
    """One of the plan's monsters comes too late, or they have less food than there are cookies."""
    in_time = [dealer.hand[plan[0]], *(dealer.seen[drawn][monster] for drawn, monster in enumerate(plan))]
    last_chance = {
        card: drawn for drawn, monster in enumerate(plan, 1) for card in range(monster + 4, 52, 4) if card not in plan
    }
    food = [dealer.seen[drawn][card] for card, drawn in last_chance.items()]
    return z3.Implies(z3.And(in_time), z3.AtMost(*food, size - 1))
