"""Queries to Z3, within limits."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import z3

from ..budget import Budget
from . import terms as t
from .grounding import Detail, Grounding, Witnesses
from .terms import Term
from .translation import Translation

# What one query may spend, in Z3's own units, which are the same on every machine. This much takes about a second.
USUAL_WORK = 10_000_000
_MOST_UNSIGNED = (1 << 32) - 1


class GaveUp(Exception):
    """A query met the limit on its work, time or memory."""


class Solver:
    """Answers queries about one deck. If `numbered`, each card that a model names is one of the deck's."""

    def __init__(self, deck: Sequence[int], budget: Budget, seed: int = 0, *, numbered: bool = False) -> None:
        self.budget, self._deck, self._seed, self._numbered = budget, deck, seed, numbered
        self._translation = Translation()
        self._witnesses = Witnesses()

    def solve(self, formulas: Iterable[Term], detail: Detail, work: int = USUAL_WORK) -> "Model | None":
        """None if the formulas cannot all be true. Below `EXACT`, a model may be of no real state."""
        formula = t.all_of(*formulas)
        if formula is t.FALSE:
            return None
        self.check_time()
        grounding = Grounding([formula], self._deck, detail, self._witnesses, self.check_time)
        translation = self._translation
        try:
            solver = z3.SimpleSolver(ctx=translation.context)
            for fact in translation.assertions(grounding, numbered=self._numbered or detail > Detail.NAMED):
                self.check_time()
                z3.Z3_solver_assert(translation.context.ref(), solver.solver, fact)
            solver.set(
                ctrl_c=False,
                rlimit=work,
                timeout=int(min(self.budget.seconds_left * 1000 + 1, _MOST_UNSIGNED)),
                max_memory=min(self.budget.memory, _MOST_UNSIGNED),
                random_seed=self._seed % _MOST_UNSIGNED,
                **{"arith.solver": 2},
            )
            answer = check_interruptibly(solver)
        except z3.Z3Exception as error:
            if "memory" not in str(error):
                raise
            raise GaveUp from error
        if answer == z3.unknown:
            raise GaveUp
        return Model(translation, solver.model(), tuple(grounding.cards)) if answer == z3.sat else None

    def refutes(self, formulas: Iterable[Term], detail: Detail, work: int = USUAL_WORK) -> bool:
        """Whether it was shown that the formulas cannot all be true. Gives up only when time is out."""
        try:
            return self.solve(formulas, detail, work) is None
        except GaveUp:
            self.check_time()
            return False

    def check_time(self) -> None:
        if self.budget.is_spent:
            raise GaveUp


def check_interruptibly(solver: Any) -> Any:
    """Runs Z3 in a thread, so that this one can take Ctrl-C. Z3's own handler would make it look like a timeout."""
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(solver.check)
        try:
            return answer.result()
        finally:
            while not answer.done():
                solver.ctx.interrupt()
                wait([answer], timeout=0.05)


class Model:
    """Values for the unknowns of a query. `cards` are the terms by which it names cards."""

    def __init__(self, translation: Translation, model: Any, cards: tuple[Term, ...]) -> None:
        self._translation, self._model, self.cards = translation, model, cards
        self._values: dict[Term, int] = {}

    def __getitem__(self, term: Term) -> int:
        """A truth is 0 or 1."""
        if term not in self._values:
            ref, result = self._model.ctx.ref(), (z3.Ast * 1)()
            z3.Z3_model_eval(ref, self._model.model, self._translation.value(term), True, result)
            known = z3.Z3_get_bool_value(ref, result[0])
            self._values[term] = int(known > 0 if known else z3.Z3_get_numeral_string(ref, result[0]))
        return self._values[term]
