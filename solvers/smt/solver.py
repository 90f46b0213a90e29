"""Grounds a formula, puts it to Z3, and charges the work to a budget."""

from collections.abc import Iterable, Sequence
from typing import Any

import z3

from ..budget import Budget, OutOfBudget
from .encoding import terms as t
from .encoding.grounding import Detail, Grounding, SkolemConstants
from .encoding.terms import Term
from .encoding.translation import Translation

# The most that one query may spend, in Z3's `rlimit` units, which are the same on every machine.
USUAL_WORK = 10_000_000
# Grounding and translating are charged too, at about what they cost in those units.
_WORK_A_QUERY, _WORK_A_TERM = 10_000, 200
_MOST_UNSIGNED = (1 << 32) - 1


class Solver:
    """Answers queries about one deck. If `numbered`, each card that a model names is one of the deck's."""

    def __init__(self, deck: Sequence[int], budget: Budget, seed: int = 0, *, numbered: bool = False) -> None:
        self.budget, self._deck, self._seed, self._numbered = budget, deck, seed, numbered
        self._translation = Translation()
        self._skolems = SkolemConstants()
        self._work_done = 0

    def solve(self, formulas: Iterable[Term], detail: Detail, work: int = USUAL_WORK) -> "Model | None":
        """A model, or None if the formulas are unsatisfiable. Below `Detail.EXACT`, a model may describe no real state.

        Raises `OutOfBudget` if the query meets a limit.
        """
        formula, budget = t.all_of(*formulas), self.budget
        if formula is t.FALSE:
            return None
        budget.spend(_WORK_A_QUERY)
        budget.check()
        grounding = Grounding(formula, self._deck, detail, self._skolems, self._charge)
        try:
            solver = self._solver_for(grounding, detail, work)
            answer = budget.watch(solver.check, solver.ctx.interrupt)
        except z3.Z3Exception as error:
            if "memory" not in str(error):
                raise
            raise budget.out_of("memory") from None
        if not budget.seconds_left:
            raise budget.out_of("seconds")
        # Z3's count is a running total over all queries.
        before, self._work_done = self._work_done, int(solver.statistics().get_key_value("rlimit count"))
        budget.spend(self._work_done - before)
        if answer == z3.unknown:
            raise budget.out_of("memory" if "memory" in solver.reason_unknown() else "work")
        return Model(self._translation, solver.model(), tuple(grounding.cards)) if answer == z3.sat else None

    def _solver_for(self, grounding: Grounding, detail: Detail, work: int) -> Any:
        context, budget = self._translation.context, self.budget
        solver = z3.SimpleSolver(ctx=context)
        for fact in self._translation.assertions(grounding, numbered=self._numbered or detail > Detail.NAMED):
            budget.check()
            z3.Z3_solver_assert(context.ref(), solver.solver, fact)
        solver.set(
            ctrl_c=False,  # Z3's own handler would make Ctrl-C look like a limit
            rlimit=max(int(min(budget.at_least(work), budget.units_left, _MOST_UNSIGNED)), 1),
            max_memory=min(budget.memory, _MOST_UNSIGNED),
            random_seed=self._seed % _MOST_UNSIGNED,
            **{"arith.solver": 2},
        )
        return solver

    def refutes(self, formulas: Iterable[Term], detail: Detail, work: int = USUAL_WORK) -> bool:
        """Whether it was shown that the formulas cannot all be true. Raises only if the whole budget is spent."""
        try:
            return self.solve(formulas, detail, work) is None
        except OutOfBudget:
            self.budget.check()
            return False

    def _charge(self, terms: int) -> None:
        self.budget.spend(terms * _WORK_A_TERM)
        self.budget.check()


class Model:
    """Values for the unknowns of a query. `cards` are the terms by which it names cards."""

    def __init__(self, translation: Translation, model: Any, cards: tuple[Term, ...]) -> None:
        self._translation, self._model, self.cards = translation, model, cards
        self._values: dict[Term, int] = {}

    def __getitem__(self, term: Term) -> int:
        """The term's value, with 0 and 1 for false and true."""
        if term not in self._values:
            ref, result = self._model.ctx.ref(), (z3.Ast * 1)()
            z3.Z3_model_eval(ref, self._model.model, self._translation.value(term), True, result)
            known = z3.Z3_get_bool_value(ref, result[0])
            self._values[term] = int(known > 0 if known else z3.Z3_get_numeral_string(ref, result[0]))
        return self._values[term]
