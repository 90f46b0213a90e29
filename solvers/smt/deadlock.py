"""Proves that a game has no deadlock, by a termination argument with ranking functions.

In a deadlock, play is either stuck or goes on for ever by idle steps: passes, luck, and musts with no choice. There are
finitely many states, so endless play goes round a cycle. If no idle step refills the stock, then on a cycle none draws
from it either: the stock's size is a ranking function. Each such function narrows the steps that a cycle can have, as
in a lexicographic order. Z3 must show that those which remain cannot follow each other for a few rounds of the table.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...models.ir import nodes as n
from ...models.ir.rules import Rule
from ...models.ir.walk import find
from ..budget import OutOfBudget
from ..failed_induction import FailedInduction
from .encoding import terms as t
from .encoding.grounding import Detail
from .encoding.terms import Term
from .invariants.failures import failure
from .invariants.features import whole_state
from .solver import Incremental, Solver
from .system import InductionCase, System

_MOST_CYCLING_RULES = 4


@dataclass(frozen=True, eq=False)
class _IdleStep:
    """On a cycle, it meets what its `incremental` is given, and leaves the numbers `unchanged`."""

    rule: Rule
    case: InductionCase
    incremental: Incremental
    where: str
    unchanged: list[Term] = field(default_factory=list)

    def never(self, what: str, *facts: Term) -> bool:
        return self.incremental.refutes(
            [*self.unchanged, *facts], title=f"{self.where}, {self.case.words} never {what}"
        )


def _can_cycle(steps: list[_IdleStep]) -> bool:
    """A must that fires for ever is an error in the rules, and no deadlock: a cycle needs a pass or luck in it."""
    return any(step.rule.passing or step.rule.is_luck for step in steps)


def _plainest_first(rules: Sequence[Rule]) -> list[tuple[Rule, ...]]:
    """Often the plainest moves are enough, and they are far cheaper to rule out."""
    real = [rule for rule in rules if not rule.is_idle]
    some = [tuple(rule for rule in real if len(list(find(rule.enabled, n.Exists))) <= most) for most in (1, 2)]
    return list(dict.fromkeys([*some, tuple(real)]))


class DeadlockProof:
    """What one attempt shows is kept for the next, which must have a stronger invariant or more detail."""

    def __init__(self, system: System, solver: Solver) -> None:
        self._system, self._solver = system, solver
        self._may_get_stuck = True
        self._may_cycle = {case.words for case in system.cases(Detail.NAMED) if case.step and case.step.rule.is_idle}

    def attempt(self, invariant: Term, detail: Detail) -> FailedInduction | None:
        """None if it succeeds."""
        if self._may_get_stuck and (failed := self._stuck(invariant, detail)):
            return failed
        self._may_get_stuck = False
        return self._circling(invariant, detail)

    def _stuck(self, invariant: Term, detail: Detail) -> FailedInduction | None:
        """None if some rule can fire in every unfinished state."""
        now, title, model = self._system.now, "some rule can always fire", None
        idle = [rule for rule in now.book.rules if rule.is_idle]
        attempts = _plainest_first(now.book.rules)
        if detail == Detail.SHALLOW and self._has_a_fallback(invariant, title):
            return None
        for real in attempts[-1:] if detail == Detail.SHALLOW else attempts:
            try:
                if not (model := self._solver.solve([invariant, now.offers_none([*real, *idle])], detail, title=title)):
                    return None
            except OutOfBudget:
                self._solver.budget.check()
                return failure("too-hard", None, now, None, title)
        return failure("stuck", None, now, model, title)

    def _has_a_fallback(self, invariant: Term, title: str) -> bool:
        """Where a rule applies if no other `can`, it does not matter what those others require."""
        now, asked = self._system.now, set[Term]()
        enabled = [now.enabled(rule) for rule in now.book.mays]
        for each in enabled:
            for term in t.postorder(each, asked, lambda term: term.args if term.op in ("and", "not") else ()):
                asked.add(term)
        inner = {t.negate(arg) if arg.op == "not" else arg for term in asked if term.op == "and" for arg in term.args}
        opaque = [each for each in enabled if each in inner and each.depth > 1]
        query = Incremental(self._solver, [invariant, now.offers_none(now.book.rules)], Detail.SHALLOW, opaque)
        return bool(opaque) and query.refutes([], title=title)

    def _circling(self, invariant: Term, detail: Detail) -> FailedInduction | None:
        """None if idle steps cannot go on for ever where nobody has a real move."""
        *plain, every = _plainest_first(self._system.now.book.rules)
        for attempts in [(), *plain], [every]:
            proofs = [_TerminationProof(self._system, invariant, real, self._solver, detail) for real in attempts]
            for proof in proofs:
                steps = proof.on_cycles([case for case in self._system.cases(detail) if case.words in self._may_cycle])
                self._may_cycle = {step.case.words for step in steps}
                if not _can_cycle(steps):
                    return None
            for proof in proofs[-max(len(plain), 1) :]:
                if not (failed := proof.runs_on(steps)):
                    return None
            if detail == Detail.SHALLOW and plain:  # it would leave out what the other moves say
                break
        return failed


class _TerminationProof:
    """Tries to show that wherever none of the `real` rules can fire, play soon ends or one of them can fire again."""

    def __init__(self, system: System, invariant: Term, real: Sequence[Rule], solver: Solver, detail: Detail) -> None:
        self._now, self._real, self._solver, self._detail = system.now, real, solver, detail
        self._given = t.all_of(invariant, system.now.offers_none(real))
        self._where = f"round {solver.new_round()}: on a cycle of idle steps"

    def on_cycles(self, cases: list[InductionCase]) -> list[_IdleStep]:
        """The steps that no ranking function keeps off a cycle."""
        steps = []
        for case in cases:
            assert case.step
            given = [self._given, case.given, case.after.offers_none(self._real)]
            steps.append(_IdleStep(case.step.rule, case, Incremental(self._solver, given, self._detail), self._where))
        steps = [step for step in steps if not step.never("fires")] if _can_cycle(steps) else steps
        measures = list(self._rankings())
        while _can_cycle(steps):
            count = len(measures)
            for words, measure in list(measures):
                if _can_cycle(steps) and (fewer := self._ranked(steps, words, measure)) is not None:
                    steps = fewer
                    measures.remove((words, measure))
            if len(measures) == count:
                break
        return steps

    def _rankings(self) -> Iterator[tuple[str, n.Expr]]:
        for feature in whole_state(self._now.variant).features:
            if feature.primary and feature.counter and feature.counter.holds != "player":
                yield feature.words, feature.expr
        for zone in self._now.book.zones:
            yield f"the size of {zone.name}", n.Size(n.Contents(n.Place(zone, None)))

    def _ranked(self, steps: list[_IdleStep], words: str, measure: n.Expr) -> list[_IdleStep] | None:
        """If the steps move a number in one direction only, those that can leave it as it is. Otherwise None."""
        before = t.unlinked(self._now.scope.term(measure))
        rises = {step: t.subtract(t.unlinked(step.case.after.scope.term(measure)), before) for step in steps}
        moving = [step for step in steps if rises[step] is not t.ZERO]
        for sign, verb in (t.ONE, "raises"), (t.number(-1), "lowers"):
            if all(step.never(f"{verb} {words}", t.less(t.ZERO, t.times(sign, rises[step]))) for step in moving):
                for step in moving:
                    step.unchanged.append(t.equal(rises[step], t.ZERO))
                return [step for step in steps if step not in moving or not step.never(f"keeps {words}")]
        return None

    def runs_on(self, steps: list[_IdleStep]) -> FailedInduction | None:
        state, facts, title = self._now, [self._given], "idle steps run out within a few rounds"
        culprit = next(step for step in steps if _can_cycle([step]))
        # Unrolling several rules is slow, and a better invariant often leaves just one.
        if len(steps) > (1 if self._detail == Detail.SHALLOW else _MOST_CYCLING_RULES):
            return failure("circles", culprit.case.step, self._now, None, title)
        for _ in range(len(steps) * (state.variant.players + 2)):
            fired, state = state.fire_any([step.rule for step in steps], surely=True)
            facts += [t.any_of(*(step.completes for step in fired)), state.offers_none(self._real)]
        try:
            model = self._solver.solve(facts, self._detail, title=title)
        except OutOfBudget:
            self._solver.budget.check()
            return failure("too-hard", culprit.case.step, self._now, None, title)
        return failure("circles", culprit.case.step, self._now, model, title) if model else None
