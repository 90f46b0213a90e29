"""The Houdini algorithm, which finds an inductive invariant among candidate lemmas.

Assume all candidates, and ask Z3 for a deal or a step after which one is false. Drop that one, or weaken it to admit
the new state, and ask again. When Z3 finds none, those that remain hold in every reachable state.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from ....models.ir import nodes as n
from ...budget import OutOfBudget
from ...failed_induction import FailedInduction
from ..encoding import binders
from ..encoding import terms as t
from ..encoding.grounding import Detail
from ..encoding.steps import SymbolicState
from ..encoding.terms import Term
from ..solver import Incremental, Solver
from ..system import InductionCase, System
from .failures import failure
from .templates import Template, probes


@dataclass(frozen=True, eq=False)
class Statement:
    """A candidate that is kept or dropped whole, such as a claim. Unlike a template, it holds in finished states too.

    A `heavy` one has a quantifier inside another, so a query assumes it only when it must.
    """

    words: str
    encode: Callable[[SymbolicState], Term]
    heavy: bool
    expr: n.Expr | None = None  # if it is a guess that can be shown to the author
    _terms: dict[SymbolicState, Term] = field(default_factory=dict)

    def at(self, state: SymbolicState) -> Term:
        if state not in self._terms:
            self._terms[state] = self.encode(state)
        return self._terms[state]


class Invariant:
    """The `templates` and `statements` that are inductive together. It starts empty, and only ever gets stronger.

    `failures` has the last reason for which each other statement was dropped.
    """

    def __init__(self, system: System, solver: Solver) -> None:
        self._system, self._solver = system, solver
        self.templates: list[Template] = []
        self.statements: list[Statement] = []
        self.failures: dict[Statement, FailedInduction] = {}
        self._light_solvers: dict[tuple[InductionCase, Detail], Incremental] = {}
        self._round = 0

    @property
    def is_heavy(self) -> bool:
        return any(statement.heavy for statement in self.statements)

    def in_words(self) -> list[str]:
        return [each.words for each in self.statements] + [
            words for each in self.templates for words in each.in_words()
        ]

    def holds(self, detail: Detail, *, heavy: bool) -> Term:
        """That the system's state is unfinished and meets the invariant, or its light part."""
        system, statements = self._system, [each for each in self.statements if heavy or not each.heavy]
        links = system.links if detail == Detail.LINKED else t.TRUE
        return t.all_of(system.facts, t.negate(system.now.over), links, self._assumed(self.templates, statements))

    def _assumed(self, templates: Iterable[Template], statements: Iterable[Statement]) -> Term:
        now = self._system.now
        return t.all_of(*(template.holds(now) for template in templates), *(each.at(now) for each in statements))

    def strengthen(
        self,
        templates: Sequence[Template],
        statements: Sequence[Statement],
        detail: Detail,
        *,
        heavy: bool = False,
        is_wanted: Callable[[Sequence[Statement]], bool] = lambda _: True,
    ) -> None:
        """Runs Houdini, and adds the candidates that remain. With `heavy`, it assumes the heavy statements too.

        It adds none if it raises `OutOfBudget`, or once the statements that remain are not wanted.
        """
        cases, left, known = self._system.cases(detail), list(statements), self.holds(detail, heavy=heavy)
        solvers = {} if heavy or any(each.heavy for each in left) else self._light_solvers
        self._round = self._solver.new_round()
        kept_in_a_row = position = 0
        while kept_in_a_row < len(cases):
            if not ((templates or left) and is_wanted(left)):
                return
            case, before = cases[position], (len(left), [template.lemmas for template in templates])
            if (case, detail) not in solvers:
                solvers[case, detail] = Incremental(self._solver, [case.given], detail)
            if not self._weaken(case, solvers[case, detail], known, templates, left):
                kept_in_a_row, position = kept_in_a_row + 1, (position + 1) % len(cases)
            elif before == (len(left), [template.lemmas for template in templates]):
                return
            else:
                kept_in_a_row = 0
        self.templates += templates
        self.statements += left

    def _weaken(
        self,
        case: InductionCase,
        incremental: Incremental,
        known: Term,
        templates: Sequence[Template],
        left: list[Statement],
    ) -> bool:
        """Whether Z3 found a counterexample to this case of the induction. If so, the candidates now admit it."""
        now, cards = self._system.now if case.step else None, probes(case.after.book.deck.span)
        changed = [each for each in left if not now or each.at(case.after) is not each.at(now)]
        denials = {each: binders.skolemised(t.negate(each.at(case.after)), cards) for each in changed}
        fails = [template.fails(case.after, now) for template in templates]
        assumed = [known, self._assumed(templates, left)] if now else []
        title = f"round {self._round}: the lemmas hold after {case.words}"
        try:
            model = incremental.solve([*assumed, t.any_of(*fails, *denials.values())], title=title)
        except OutOfBudget:
            for each in changed:
                self.failures.setdefault(each, failure("too-hard", case.step, case.after, None, title))
            raise
        if model is None:
            return False
        for template, fail in zip(templates, fails, strict=True):
            if model[fail]:
                template.learn_from_model(model, case.after)
        for each in (each for each, denial in denials.items() if model[denial]):
            left.remove(each)
            self.failures[each] = failure("breaks", case.step, now or case.after, model, f"{title}, with {each.words}")
            self._solver.retitle(title, self.failures[each].query)
        return True
