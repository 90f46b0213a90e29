"""Proves by induction that no play shows a goal.

A claim is seldom inductive alone, so it is strengthened with lemmas that Houdini finds among affine equalities and
bounds. One invariant serves all goals. Cheap lemmas go into it first, and richer ones only for the goals that are left.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...models import Variant
from ...models.ir import nodes as n
from ...models.ir.build import ZERO
from ...models.ir.rules import Rule
from ..budget import Budget, OutOfBudget
from ..failed_induction import FailedInduction
from ..goals import Goal
from .deadlock import DeadlockProof
from .encoding import terms as t
from .encoding.grounding import Detail
from .encoding.steps import SymbolicState, is_forced
from .encoding.terms import Term
from .invariants import candidates, features
from .invariants.failures import failure
from .invariants.houdini import Invariant, Statement
from .invariants.templates import Richness, Template
from .samples import sample
from .smtlib import Query
from .solver import Solver
from .system import InductionCase, System

# The share of the work left that one attempt at a heavy claim or a deadlock may take, so that it starves no other goal.
_SHARE = 0.4


@dataclass(frozen=True)
class Proof:
    """`lemmas` were proved along with the goal, which may not need them all. They hold until the game ends."""

    lemmas: tuple[str, ...]


@dataclass(frozen=True)
class MoveLimit:
    """Narrows a proof to plays in which a counter of moves never passes `most`."""

    counter: n.CounterSpec
    most: int


@dataclass(frozen=True)
class _Stage:
    """Houdini works at one `detail`. Goals that then remain open are tried in each of the `finer` ones."""

    richness: Richness
    detail: Detail
    finer: tuple[Detail, ...]


_STAGES = (
    _Stage(Richness.EQUALITIES, Detail.SHALLOW, ()),
    _Stage(Richness.BOUNDS, Detail.SHALLOW, (Detail.NAMED, Detail.LINKED)),
    _Stage(Richness.WIDE, Detail.NAMED, (Detail.NAMED, Detail.LINKED)),
    _Stage(Richness.WIDE, Detail.LINKED, (Detail.LINKED,)),
)


def prove(variant: Variant, goals: Sequence[Goal], budget: Budget, *, seed: int = 0) -> dict[Goal, Proof]:
    """A proof for each goal that was shown unreachable from every deal. The other goals may or may not be reachable."""
    return Prover(variant, budget, seed).prove(goals)


class Prover:
    """`failures` says why each goal that was attempted has no proof. With `transcribe`, it keeps its `obligations`."""

    def __init__(
        self, variant: Variant, budget: Budget, seed: int, limit: MoveLimit | None = None, *, transcribe: bool = False
    ) -> None:
        variant.check_dealable()
        self._variant, self._budget, self._limit = variant, budget, limit
        self.solver, self.system = Solver(variant.deck, budget, seed), System(variant, self._allowed)
        self.solver.transcript = {} if transcribe else None
        self.samples = sample(
            variant, budget, seed, lambda firing: not limit or firing.state.counter(limit.counter.name) <= limit.most
        )
        self.invariant, self.failures = Invariant(self.system, self.solver), dict[Goal, FailedInduction]()
        self._deadlock = DeadlockProof(self.system, self.solver)
        self._claims = candidates.of_claims(variant)
        self._subjects = [subject for table in variant.book.tables for subject in features.stacks(table)]
        self._conditions = [list(features.conditions(variant, finer=finer)) for finer in (False, True)]
        self._guesses: dict[str, Statement] = {}
        self._too_hard: set[Statement] = set()
        self._proofs: dict[Goal, Proof] = {}
        # The titles of the parts of proofs that are done. The invariant only gets stronger, so they stay done.
        self._done: set[str] = set()
        self._need_lemmas: set[str] = set()
        self._tried: set[tuple[Term, Detail]] = set()

    def _allowed(self, state: SymbolicState, rule: Rule) -> Term:
        if not self._limit or is_forced(rule):
            return t.TRUE
        return t.less(state.scope.term(n.Read(self._limit.counter, ZERO)), t.number(self._limit.most))

    def _is_known(self, goal: Goal) -> bool:
        """Whether the game has the rule or claim. A misspelt name is never reached, and must not count as proved."""
        book = self._variant.book
        if goal.kind in ("fires", "gap", "contradiction"):
            return any(rule.name == goal.name for rule in book.rules) or (goal.kind != "fires" and not goal.name)
        return goal.kind == "deadlock" or goal in self._claims

    @property
    def obligations(self) -> list[Query]:
        """The queries that Z3 refuted, and the one at which each failed proof stopped."""
        failed = {each.query for each in self.failures.values()}
        return [
            each for each in (self.solver.transcript or {}).values() if each.answer == "unsat" or each.title in failed
        ]

    def prove(self, goals: Sequence[Goal]) -> dict[Goal, Proof]:
        wanted = [goal for goal in dict.fromkeys(goals) if self._is_known(goal) and goal not in self.samples.shown]
        wanted.sort(key=lambda goal: (goal not in self._claims, goal.kind == "deadlock"))
        for stage in _STAGES:
            left = [goal for goal in self._open(wanted) if self._claims.get(goal) not in self._too_hard]
            # The last stage is slow, and seldom shows that a rule is dead.
            if any(stage.detail < Detail.LINKED or goal.kind not in ("fires", "meets") for goal in left):
                self._budget.tell(f"proving, {len(left)} to go")
                with suppress(OutOfBudget), self._budget.interpreting():
                    self._budget.check()
                    self._attempt(left, stage)
        for goal in self._open(wanted):
            if failed := goal in self._claims and self.invariant.failures.get(self._claims[goal]):
                self.failures[goal] = failed
        self.failures = {goal: failed for goal, failed in self.failures.items() if goal not in self._proofs}
        return {goal: self._proofs[goal] for goal in wanted if goal in self._proofs}

    def learn(self) -> bool:
        """Builds the invariant with no goal in mind. False if it could not show that the encoding is exact."""
        claims = [
            each for goal, each in self._claims.items() if goal.kind == "violates" and goal not in self.samples.shown
        ]
        stacks = candidates.about_stacks(self._variant, self.system.now.book.rules, self.samples.states)
        with suppress(OutOfBudget), self._budget.interpreting():
            for richness in Richness.BOUNDS, Richness.WIDE:
                self._add_light(claims, [], _Stage(richness, Detail.SHALLOW, ()))
            self._add_heavy(list(stacks), Detail.NAMED)
        with suppress(OutOfBudget):
            details = Detail.SHALLOW, Detail.NAMED, Detail.LINKED
            return not all(self._inexact(self.invariant.holds(each, heavy=True), each) for each in details)
        return False

    def _open(self, goals: Iterable[Goal]) -> list[Goal]:
        return [goal for goal in goals if goal not in self._proofs]

    def _attempt(self, goals: list[Goal], stage: _Stage) -> None:
        useful = [goal for goal in self._claims if goal.kind == "violates" or goal in goals]
        claims = [self._claims[goal] for goal in useful if goal not in self.samples.shown]
        self._add_light(claims, goals, stage)
        self._conclude(goals, Detail.SHALLOW)
        if left := self._open(goals):
            self._add_heavy([*claims, *self._guesses_for(left, stage)], max(stage.detail, Detail.NAMED))
        for detail in Detail.SHALLOW, *stage.finer:
            self._conclude(self._open(goals), detail)

    def _unproved(self, statements: Iterable[Statement]) -> list[Statement]:
        return [each for each in statements if each not in self.invariant.statements and each not in self._too_hard]

    def _add_light(self, claims: Sequence[Statement], goals: Sequence[Goal], stage: _Stage) -> None:
        """The templates and the light claims, together. If that is too hard for Z3, each claim is tried alone."""
        light = [each for each in self._unproved(claims) if not each.heavy]

        def is_wanted(left: Sequence[Statement]) -> bool:
            return not goals or any(self._claims.get(goal) not in light or self._claims[goal] in left for goal in goals)

        try:
            heavy = stage.detail == Detail.LINKED and self.invariant.is_heavy
            self.invariant.strengthen(self._templates(stage), light, stage.detail, heavy=heavy, is_wanted=is_wanted)
        except OutOfBudget:
            self._budget.check()
            for each in light:
                self._try([each], stage.detail, heavy=False)

    def _add_heavy(self, statements: Sequence[Statement], detail: Detail) -> None:
        """Each heavy statement by itself, and then all that are left with the help of each other."""
        for each in self._unproved(statements):
            if each.heavy:
                self._try([each], detail, heavy=False)
        left = self._unproved(statements)
        if left and (self.invariant.is_heavy or (left[1:] and any(each.heavy for each in left))):
            self._try(left, detail, heavy=True)

    def _try(self, statements: Sequence[Statement], detail: Detail, *, heavy: bool) -> None:
        try:
            with self.solver.within(self._budget.part(_SHARE)):
                self.invariant.strengthen([], statements, detail, heavy=heavy)
        except OutOfBudget:
            self._budget.check()
            self._too_hard.update(() if heavy else statements)

    def _templates(self, stage: _Stage) -> list[Template]:
        variant, templates = self._variant, []
        conditions = [each for some in self._conditions[: stage.richness] for each in some]
        for subject in features.whole_state(variant), *self._subjects:
            known = {lemma for each in self.invariant.templates if each.subject is subject for lemma in each.lemmas}
            if subject.over:
                templates.append(Template(variant, subject, [], Richness.BOUNDS, known))
            else:
                templates.append(Template(variant, subject, conditions, stage.richness, known))
            templates[-1].learn_from(self.samples.states)
        return templates

    def _guesses_for(self, goals: Sequence[Goal], stage: _Stage) -> Iterator[Statement]:
        rules = {goal: [s.rule for s in self.system.transitions if s.shows(goal) is not t.FALSE] for goal in goals}
        guesses, at_fault = list[Statement](), [rule for goal in goals for rule in rules[goal]]
        if stage.richness >= Richness.BOUNDS:
            read = self.system.now.book.rules if stage.richness == Richness.WIDE else at_fault
            guesses += candidates.about_stacks(self._variant, read, self.samples.states)
        if stage.richness == Richness.WIDE:
            guesses += [each for goal in goals for each in candidates.weakest_preconditions(goal, rules[goal])]
        return iter(dict.fromkeys(self._guesses.setdefault(guess.words, guess) for guess in guesses))

    def _conclude(self, goals: Sequence[Goal], detail: Detail) -> None:
        """Proves the goals that follow from the invariant as it stands."""
        invariant = self.invariant
        assumed = invariant.holds(detail, heavy=True)
        if not goals or (assumed, detail) in self._tried:
            return
        self._tried.add((assumed, detail))
        if unsound := self._inexact(assumed, detail):
            self.failures |= dict.fromkeys(goals, unsound)
            return
        lemmas = invariant.in_words()
        for goal in goals:
            if statement := self._claims.get(goal):
                if statement in invariant.statements:
                    self._proofs[goal] = Proof(tuple(words for words in lemmas if words != statement.words))
                continue
            failed = (
                self._may_deadlock(detail)
                if goal.kind == "deadlock"
                else self._step_that_can(assumed, detail, goal, self.system.cases(detail))
            )
            if not failed:
                self._proofs[goal] = Proof(tuple(lemmas))
            elif failed.state or goal not in self.failures:
                self.failures[goal] = failed

    def _inexact(self, assumed: Term, detail: Detail) -> FailedInduction | None:
        """A step that may break what the encoding assumes. No goal is proved while there is one."""
        failed = self._step_that_can(assumed, detail, None, self.system.cases(detail))
        exact = self.system.cases(Detail.NAMED)
        return self._step_that_can(assumed, detail, None, exact) if failed and detail == Detail.SHALLOW else failed

    def _step_that_can(
        self, assumed: Term, detail: Detail, goal: Goal | None, cases: list[InductionCase]
    ) -> FailedInduction | None:
        """A step that may show the goal or, with no goal, that may break what the encoding assumes."""
        what = "stays within the encoding"
        if goal:
            what = "never fires" if goal.kind == "fires" else f"meets no {goal.kind} of {goal.name or 'any rule'}"
        for each in cases:
            if not (step := each.step):
                continue
            title, case = f"{each.words} {what}", step.shows(goal) if goal else step.effect.violation
            if case is t.FALSE or title in self._done:
                continue
            try:
                # Most faults are ruled out by the rule's own requirements, which is a far smaller query.
                is_plain = title not in self._need_lemmas and self.solver.refutes([case], Detail.SHALLOW, title=title)
                self._need_lemmas.add(title)
                if not is_plain and (model := self.solver.solve([assumed, case], detail, title=title)):
                    return failure("reaches", step, self.system.now, model, title)
            except OutOfBudget:
                self._budget.check()
                return failure("too-hard", step, self.system.now, None, title)
            self._done.add(title)
        return None

    def _may_deadlock(self, detail: Detail) -> FailedInduction | None:
        """Heavy statements seldom help with this, so they are a last resort."""
        try:
            with self.solver.within(self._budget.part(_SHARE)):
                return self._deadlock.attempt(self.invariant.holds(detail, heavy=detail == Detail.LINKED), detail)
        except OutOfBudget:
            self._budget.check()
            return failure("too-hard", None, self.system.now, None, "")
