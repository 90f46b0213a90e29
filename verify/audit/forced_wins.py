"""Finds a seat that can force a win in most deals, by solving sampled deals."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from math import comb
from random import Random

from ...models import Deal, InternalError, Variant
from ...solvers.budget import Budget, OutOfBudget
from ...solvers.forcing.plans import plan_of, sweep_from
from ...solvers.forcing.strategy import Strategy, wins_by_plan
from ...solvers.trace import Trace
from ..shares import Share
from ..witness.witness import Witness
from .findings import Finding
from .plan import Trial

# After so many deals, a seat is given up if it has won under a third. It is reported once a fair coin would have done
# as well less than once in `_ODDS` times.
_CHECKS, _MOST_DEALS, _ODDS = (3, 6, 12, 24, 48), 96, 1000
# For one deal. The search for any strategy also stops once its failures have cost so much in all.
_WORK_FOR_A_PLAN, _WORK_FOR_A_STRATEGY, _WORK_ON_FAILURES = 3_000_000, 3_000_000, 1_500_000
# Any strategy is sought only where a random game has at most so many moves, beside the deal.
_SHORT_GAME = 40

# Gives a play by a winning strategy from a deal, if it finds one.
Solver = Callable[[Deal], Trace | None]


class ForcedWins:
    """It counts the variants that were `tried`, and those that were short enough to be `solved` for any strategy."""

    def __init__(self, moves_a_game: Mapping[Variant, float], seed: int, budget: Budget) -> None:
        self.moves_a_game, self.seed, self.budget = moves_a_game, seed, budget
        self._failures, self.tried, self.solved = budget.allowing(_WORK_ON_FAILURES), 0, 0

    def findings(self, trials: Sequence[Trial]) -> Iterator[Finding]:
        """Each seat once. Other readings get only the first set-up."""
        setups = [setup for setup in self.moves_a_game if setup.players > 1]
        found: dict[int, Finding] = {}
        for trial in trials:
            for setup in setups[:1] if trial.base else setups:
                variant = replace(setup, readings=trial.variant.readings)
                if variant.can_be_dealt and self.budget.seconds_left and not _inherits_a_win(variant, found):
                    self.budget.tell(f"looking for a forced win: {variant.setup}")
                    if won := self._forced_win(variant, self.moves_a_game[setup] - setup.cards_needed <= _SHORT_GAME):
                        _merge(found, variant, *won)
        return iter(found.values())

    def _forced_win(self, variant: Variant, is_short: bool) -> tuple[Trace, Share] | None:
        self.tried += 1
        solvers: Iterator[Solver] = iter([partial(self._by_a_plan, variant)])
        if is_short and not self._failures.is_spent:
            self.solved += 1
            strategies = (Strategy(variant, player) for player in range(1, variant.players + 1))
            solvers = chain((partial(self._by_any_strategy, each) for each in strategies), solvers)
        return next(filter(None, (self._in_most_deals(variant, solver) for solver in solvers)), None)

    def _by_a_plan(self, variant: Variant, deal: Deal) -> Trace | None:
        with suppress(OutOfBudget), self.budget.allowing(_WORK_FOR_A_PLAN).interpreting(within_allowance=True):
            run = sweep_from(variant, deal, self.seed, self.budget)
            if run and run.final.winners:
                player = run.final.winners[0]
                return wins_by_plan(variant, player, plan_of(run, player), deal)
        return None

    def _by_any_strategy(self, strategy: Strategy, deal: Deal) -> Trace | None:
        if self._failures.is_spent:
            return None
        part, trace = self.budget.allowing(_WORK_FOR_A_STRATEGY), None
        before = part.units_left
        with suppress(OutOfBudget), part.interpreting(within_allowance=True):
            trace = strategy.wins(deal)
        # A win shows that the game is within reach, so it earns the search more work.
        self._failures.spend(-part.scaled(_WORK_FOR_A_STRATEGY) if trace else before - part.units_left)
        return trace

    def _in_most_deals(self, variant: Variant, solver: Solver) -> tuple[Trace, Share] | None:
        random, wins = Random(self.seed), dict[int, list[Trace]]()
        for deals in range(1, _MOST_DEALS + 1):
            if trace := solver(variant.deal_from(random.sample(variant.deck, len(variant.deck)))):
                if not (winners := trace.run().final.winners):
                    raise InternalError("a winning strategy gave a play that is not won")
                wins.setdefault(winners[0], []).append(trace)
            won = max(wins.values(), key=len, default=[])
            if _ODDS * sum(comb(deals, count) for count in range(len(won), deals + 1)) < 2**deals:
                return sorted(won, key=lambda each: len(each.moves))[len(won) // 2], Share(len(won), deals)
            if deals in _CHECKS and 3 * len(won) < deals:
                break
        return None


def _inherits_a_win(variant: Variant, found: dict[int, Finding]) -> bool:
    """Whether a win is already known that needs only some of its changed readings."""
    return any(
        known.readings.items() < dict(variant.changed_readings).items() for known in found.values() if known.readings
    )


def _merge(found: dict[int, Finding], variant: Variant, trace: Trace, share: Share) -> None:
    witness = Witness(variant, "forced-win", "", trace.deal, trace.moves)
    assert witness.run
    player, book = witness.run.final.winners[0], variant.book
    if known := found.get(player):
        if known.witness.variant.readings == variant.readings:
            players = tuple(sorted({*known.players, variant.players}))
            found[player] = replace(known, players=players, strikes=(*known.strikes, (variant, share)))
        return
    played = [rule.origin for rule, _ in plan_of(witness.run, player)]
    rules = tuple(dict.fromkeys([*played, witness.run.last_firings[-1].rule.origin]))
    summary = f"In most deals player {player} can force a win, whatever the others do and whatever cards are hidden."
    found[player] = Finding(
        book.name, "forced-win", f"player-{player}", summary, rules, replace(witness, name=str(player)),
        (variant.players,), ((variant, share),),
    )  # fmt: skip
