"""A witness, the interpreter's replay of it, and what it shows in words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ...models import Deal, Move, Variant
from ...models.interpreter.observations import outcome_of
from ...models.ir.rules import Eventuality
from ...models.results import Result
from ...solvers.goals import ClosedSet, Goal, GoalKind, closed_set, cycle_start, order_conflict, shut_out
from ...solvers.liveness import lasso_start
from ...solvers.rule_order import OrderConflict
from ...solvers.trace import ReplayedTrace, Trace
from .conflicts import describe_conflict
from .divergence import describe_divergence

Shows = GoalKind | Literal["ambiguity", "impossible-setup", "bad-example", "dead-rule", "lost-win", "forced-win"]
# To confirm a deadlock or a trap, the interpreter lists at most this many of the states that can follow.
MOST_STATES_CHECKED = 200_000


@dataclass(frozen=True, eq=False)
class Witness(Result, shown="shows name steps"):
    """`name` is the claim, rule, point or example that it is about. An ambiguity's `rival` has the other reading.

    An impossible set-up, a bad example and a dead rule have no deal and no steps.
    """

    variant: Variant
    shows: Shows
    name: str = ""
    deal: Deal | None = None
    steps: tuple[Move, ...] = ()
    rival: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, trace: Trace, goal: Goal) -> "Witness":
        return cls(trace.variant, goal.kind, goal.name, trace.deal, trace.moves)

    @cached_property
    def run(self) -> ReplayedTrace | None:
        """The interpreter's replay."""
        return Trace(self.variant, self.deal, self.steps).run() if self.deal else None

    @cached_property
    def closed(self) -> ClosedSet | None:
        """For a deadlock or a trap, every state that can follow."""
        stuck = self.shows in ("deadlock", "trap")
        return closed_set(self.run.final, MOST_STATES_CHECKED) if self.run and stuck else None

    @property
    def cycle_from(self) -> int | None:
        """For a cycle, the number of steps after which it starts."""
        if self.run and self._eventuality:
            return lasso_start(self.run, self._eventuality)
        repeats = self.shows in ("endless", "cycle")
        return cycle_start(self.run, by_choice=self.shows == "endless") if self.run and repeats else None

    @property
    def _eventuality(self) -> Eventuality | None:
        claims = self.variant.book.eventualities if self.shows == "unmet" else ()
        return next((claim for claim in claims if claim.name == self.name), None)

    @cached_property
    def conflict(self) -> OrderConflict | None:
        """For a `rule-order`, what each order leads to."""
        return order_conflict(self.run, self.name) if self.run and self.shows == "rule-order" else None

    @property
    def scope(self) -> str:
        """Its set-up and any changed readings, in words."""
        readings = " ".join(f"{point}={reading}" for point, reading in self.variant.changed_readings.items())
        return self.variant.setup + (f", under {readings}" if readings else "")

    @property
    def claim(self) -> str:
        """What a valid witness shows, in a sentence."""
        final = self.run.final if self.run else None
        match self.shows:
            case "violates":
                return f"`{self.name}` is violated"
            case "meets" | "fires":
                return f"`{self.name}` can happen"
            case "gap" | "contradiction" if final and final.fault:
                return f"a {outcome_of(final)}"
            case "deadlock" if self.closed:
                passes = "pass" if any(self.closed.moves) else "wait: there is no legal move"
                return f"a deadlock: the game is not over, and all that anyone can do is {passes}"
            case "trap" if self.closed:
                return f"a trap: play goes on among {len(self.closed.states):,} states, and none of them is an ending"
            case "endless" | "cycle" if (start := self.cycle_from) is not None:
                return f"the last {len(self.steps) - start} step(s) change nothing, and can be repeated for ever"
            case "shut-out" if self.run:
                return f"the game is over, and player {' and '.join(map(str, shut_out(self.run)))} never had a turn"
            case "ambiguity" if self.run and (
                how := describe_divergence(self.run, self.variant.with_readings(self.rival))
            ):
                return how
            case "rule-order" if self.conflict:
                return describe_conflict(self.conflict)
            case "forced-win":
                return f"in this deal player {self.name} can force a win, as here, without a look at any hidden card"
            case "unmet" if self._eventuality and (start := self.cycle_from) is not None:
                lap = f"the last {len(self.steps) - start} step(s) can be repeated for ever"
                return f"{lap}, and `{self.name}` never comes about{', whatever is played' * self._eventuality.fair}"
            case "unmet":
                return f"play has stopped, and `{self.name}` has not come about"
            case "impossible-setup":
                return f"{self.variant.setup}: the deal needs {self.variant.cards_needed} cards"
            case "bad-example":
                usual = self.variant.deck == self.variant.book.deck.cards and not self.variant.changed_readings
                return f"the example `{self.name}` is wrong" + ("" if usual else f" with {self.scope}")
            case "lost-win":
                return f"these steps win a deal that the solver calls lost, because of `{self.name}`"
            case "dead-rule":
                return f"`{self.name}` can never apply with {self.scope}"
        return f"a {self.shows}"

    def __str__(self) -> str:
        readings = " ".join(f"{point}={reading}" for point, reading in self.variant.changed_readings.items())
        lines = [f"{self.variant.book.name}, {self.variant.setup} {readings}".strip()]
        lines += [f"  {zone}: {' '.join(cards)}" for zone, cards in (self.deal.to_json() if self.deal else {}).items()]
        lines += [f"  {number}. {move}" for number, move in enumerate(self.steps, 1)]
        return "\n".join([*lines, f"This shows: {self.claim}."])
