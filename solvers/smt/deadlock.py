"""Proves that a game has no deadlock, by a termination argument with ranking functions.

In a deadlock, play is either stuck or goes on for ever by idle steps: passes, luck, and musts with no choice. There are
finitely many states, so endless play goes round a cycle. If a pass draws a card and no idle step refills the stock,
that pass is on no cycle: the stock's size is its ranking function. Steps that have one are set aside, and Z3 must show
that the rest cannot follow each other for a few rounds of the table.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...models.ir import nodes as n
from ...models.ir.rules import Rule
from ...models.ir.walk import find
from .encoding import terms as t
from .encoding.grounding import Detail
from .encoding.steps import SymbolicState
from .encoding.terms import Term
from .invariants.features import whole_state
from .invariants.houdini import System
from .solver import Solver

_MOST_CYCLING_RULES = 4


@dataclass(frozen=True)
class _IdleStep:
    rule: Rule
    after: SymbolicState
    happens: Term


def _can_cycle(steps: list[_IdleStep]) -> bool:
    """A must that fires for ever is an error in the rules, and no deadlock: a cycle needs a pass or luck in it."""
    return any(step.rule.passing or step.rule.is_luck for step in steps)


def never_deadlocks(system: System, invariant: Term, solver: Solver, detail: Detail, *, thorough: bool) -> bool:
    real = [rule for rule in system.now.book.rules if not rule.is_idle]
    # Often the plainest moves are enough, and they are far cheaper to rule out.
    attempts = [tuple(rule for rule in real if len(list(find(rule.enabled, n.Exists))) <= most) for most in (1, 2)]
    attempts += [tuple(real)] if thorough else []
    return any(
        _TerminationProof(system, invariant, rules, solver, detail).succeeds() for rules in dict.fromkeys(attempts)
    )


class _TerminationProof:
    """Tries to show that wherever none of the `real` rules can fire, play soon ends or one of them can fire again."""

    def __init__(self, system: System, invariant: Term, real: Sequence[Rule], solver: Solver, detail: Detail) -> None:
        self._system, self._now, self._real, self._solver, self._detail = system, system.now, real, solver, detail
        self._given = t.all_of(invariant, system.now.offers_none(real))

    def _never(self, *facts: Term) -> bool:
        return self._solver.refutes([self._given, *facts], self._detail)

    def succeeds(self) -> bool:
        now = self._now
        if not self._never(*(t.negate(now.offers(rule)) for rule in now.book.rules if rule.is_idle)):
            return False
        steps = []
        for step in self._system.transitions:
            if step.rule.is_idle:
                after = now.then(step.effect.store)
                if not self._never(happens := t.all_of(step.completes, after.offers_none(self._real))):
                    steps.append(_IdleStep(step.rule, after, happens))
        while _can_cycle(steps) and len(fewer := self._on_cycles(steps)) < len(steps):
            steps = fewer
        return not _can_cycle(steps) or (len(steps) <= _MOST_CYCLING_RULES and self._run_out(steps))

    def _rankings(self) -> Iterator[n.Expr]:
        yield from (n.Size(n.Contents(n.Place(zone, None))) for zone in self._now.book.zones)
        counts = [feature.expr for feature in whole_state(self._now.variant).features if feature.primary]
        yield from (expr for expr in counts if isinstance(expr, n.Read))

    def _on_cycles(self, steps: list[_IdleStep]) -> list[_IdleStep]:
        """Drops each step that always changes a number in a direction that no step reverses."""
        for measure in self._rankings():
            before = t.unlinked(self._now.scope.term(measure))
            rises = {step: t.subtract(t.unlinked(step.after.scope.term(measure)), before) for step in steps}
            for sign in t.ONE, t.number(-1):
                moving = [step for step in steps if rises[step] is not t.ZERO]
                if not _can_cycle(steps):
                    return steps
                if all(self._never(step.happens, t.less(t.ZERO, t.times(sign, rises[step]))) for step in moving):
                    falling = [step for step in moving if self._never(step.happens, t.equal(rises[step], t.ZERO))]
                    steps = [step for step in steps if step not in falling]
        return steps

    def _run_out(self, steps: list[_IdleStep]) -> bool:
        state, facts = self._now, []
        for _ in range(len(steps) * (state.variant.players + 2)):
            fired, state = state.fire_any([step.rule for step in steps], surely=True)
            facts += [t.any_of(*(step.completes for step in fired)), state.offers_none(self._real)]
        return self._never(*facts)
