"""Tests a game's declared pruning: it looks for a deal that the pruned search loses, and that can be won."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import TypeVar

from ...models import Deal, Replay, State, Variant, numbered_deal, start
from ...models.ir.nodes import Origin
from ...models.numbering import MAX_DEAL
from ..budget import Budget
from ..codegen.env import ONGOING
from ..search.tree import Start
from .forms import Forms, declarations_of
from .lines import Line, winning
from .portfolio import Outcome, Portfolio, PruningInUse
from .starts import NumberedStarts, from_state

T = TypeVar("T")
_MOST_STATES_PRUNED, _MOST_STATES_UNPRUNED, _MOST_STATES_WITH_ONE_LEFT_OUT = 50_000, 20_000, 5_000
_MOST_STATES_TO_BLAME = 200_000
_DEALS_A_SEED = 1_000_000
_MEMORY = 128


@dataclass(frozen=True)
class LostWin:
    """`played` wins a deal that the search calls lost. Leaving out any one of the `suspects` brings a win back."""

    deal: Deal
    played: Replay
    suspects: tuple[Origin, ...]


@dataclass
class Sampled:
    """Of so many `deals`, the pruned search `lost` some, and a complete search with no pruning `confirmed` some."""

    deals: int = 0
    lost: int = 0
    confirmed: int = 0
    lost_wins: list[LostWin] = field(default_factory=list)


class PruningTest:
    def __init__(self, variant: Variant, budget: Budget) -> None:
        self._variant, self._budget, self._forms = variant, budget, Forms(variant, budget)
        self._searching = Budget(budget.deadline, _MEMORY, on_compile=budget.on_compile, clock=budget.clock)
        self._portfolios: dict[bool, Portfolio] = {}
        self._states = 0

    def _portfolio(self, *, is_exact: bool) -> Portfolio:
        if is_exact not in self._portfolios:
            self._portfolios[is_exact] = Portfolio(self._forms, self._searching, watched=False, exact=is_exact)
        return self._portfolios[is_exact]

    def _decide(self, start: Start, assumed: Collection[Origin], most_states: int) -> Outcome:
        key = self._forms.book.pruning.key
        portfolio = self._portfolio(is_exact=key is not None and key.origin not in assumed)
        bits = sum(bit for origin, bit in self._forms.bits.items() if origin in assumed)
        portfolio.in_use = PruningInUse(bits, bits, tuple(assumed), relaxes=False)
        outcome = self._watched(portfolio, lambda: portfolio.decide(start, most_states))
        self._states += portfolio.states
        return outcome

    def _watched(self, portfolio: Portfolio, task: Callable[[], T]) -> T:
        result = self._budget.watch(task, portfolio.stop)
        self._budget.check()
        return result

    def _is_lost_when_relaxed(self, start: Start) -> bool:
        portfolio = self._portfolio(is_exact=False)
        return portfolio.relaxation is not None and bool(self._watched(portfolio, lambda: portfolio.relax(start)))

    def loses(self, first: State, name: str) -> bool:
        """Whether a search that leans on the declaration with that name finds no win."""
        start, forms = from_state(first), self._forms
        if forms.relaxed_origin and name == forms.relaxed_origin.name:
            return self._is_lost_when_relaxed(start)
        is_assumed = name in [origin.name for origin in forms.assumed]
        return is_assumed and self._decide(start, forms.assumed, _MOST_STATES_TO_BLAME).is_loss

    def sample(self, sampled: Sampled, most_deals: int, most_states: int, seed: int) -> None:
        """Adds to `sampled` as it goes. A declaration that alone has lost a win is left out from then on."""
        starts, assumed, relaxed = NumberedStarts(self._variant), self._forms.assumed, self._forms.relaxed_origin
        for index in range(most_deals):
            blamed = {each.suspects[0] for each in sampled.lost_wins if len(each.suspects) == 1}
            if self._states >= most_states or blamed.issuperset(declarations_of(self._variant)):
                return
            starts.choose(number := (seed * _DEALS_A_SEED + index) % MAX_DEAL + 1)
            active = [origin for origin in assumed if origin not in blamed]
            pruned = self._decide(starts, active, _MOST_STATES_PRUNED)
            if starts.status != ONGOING:
                continue
            sampled.deals += 1
            finder = pruned.finder
            if pruned.is_loss:
                sampled.lost += 1
                unpruned = self._without_some(starts, active)
                sampled.confirmed += unpruned.is_loss
                finder = unpruned.finder
            line = Line.found_by(finder) if finder else None
            if line and relaxed and relaxed not in blamed and self._is_lost_when_relaxed(starts):
                sampled.lost_wins.append(self._lost_win(number, line, (relaxed,)))
            if line and pruned.is_loss and self._decide(starts, assumed, _MOST_STATES_TO_BLAME).is_loss:
                sampled.lost_wins.append(self._lost_win(number, line, self._suspects(starts, active)))

    def _without_some(self, start: Start, active: list[Origin]) -> Outcome:
        """The search with no pruning. If that is too long, the other declarations help to find a win that one loses."""
        unpruned = self._decide(start, (), _MOST_STATES_UNPRUNED)
        for left_out in active if unpruned.stopped_by and active[1:] else ():
            others = [origin for origin in active if origin != left_out]
            if (outcome := self._decide(start, others, _MOST_STATES_WITH_ONE_LEFT_OUT)).finder:
                return outcome
        return unpruned

    def _suspects(self, start: Start, active: list[Origin]) -> tuple[Origin, ...]:
        def wins_without(left_out: Origin) -> bool:
            others = [origin for origin in active if origin != left_out]
            return bool(self._decide(start, others, _MOST_STATES_TO_BLAME).finder)

        return tuple(filter(wins_without, active)) or tuple(active)

    def _lost_win(self, number: int, line: Line, suspects: tuple[Origin, ...]) -> LostWin:
        deal = numbered_deal(number, game=self._variant)
        with self._budget.with_grace.interpreting():
            return LostWin(deal, winning(line, start(self._variant, deal)), suspects)
