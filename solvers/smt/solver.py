"""Grounds a formula, puts it to Z3, and charges the work to a budget."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import z3

from ..budget import Budget, OutOfBudget
from .encoding import terms as t
from .encoding.grounding import Detail, Grounding, SkolemConstants
from .encoding.terms import Term
from .encoding.translation import Ast, Translation
from .smtlib import Answer, Query, smtlib_of

# The most that one query may spend, in Z3's `rlimit` units, which are the same on every machine.
USUAL_WORK = 10_000_000
# Grounding and translating are charged too, at about what they cost in those units.
_WORK_A_QUERY, _WORK_A_TERM = 10_000, 200
_FACTS_A_CHECK = 100  # of the clock
_MOST_UNSIGNED = (1 << 32) - 1


class Solver:
    """Answers queries about one deck. If `numbered`, each card that a model names is one of the deck's.

    If it is given a `transcript`, it keeps there, as SMT-LIB, the last query that had each title.
    """

    def __init__(self, deck: Sequence[int], budget: Budget, seed: int = 0, *, numbered: bool = False) -> None:
        self.budget, self.deck, self.seed, self.numbered = budget, deck, seed, numbered
        self.translation = Translation()
        self.skolems = SkolemConstants()
        self.transcript: dict[str, Query] | None = None
        self._work_done = self._rounds = 0

    def solve(
        self, formulas: Iterable[Term], detail: Detail, work: int = USUAL_WORK, title: str = ""
    ) -> "Model | None":
        """A model, or None if the formulas are unsatisfiable. Below `Detail.EXACT`, a model may describe no real state.

        Raises `OutOfBudget` if the query meets a limit.
        """
        return Incremental(self, formulas, detail).solve([], work, title)

    def refutes(self, formulas: Iterable[Term], detail: Detail, work: int = USUAL_WORK, title: str = "") -> bool:
        """Whether it was shown that the formulas cannot all be true. Raises only if the whole budget is spent."""
        return Incremental(self, formulas, detail).refutes([], work, title)

    def new_round(self) -> int:
        """A number for the titles of some queries, which sets them apart from all before."""
        self._rounds += 1
        return self._rounds

    def retitle(self, title: str, other: str) -> None:
        """Copies a query of the transcript, so that the next one with its title does not take its place."""
        if self.transcript and title in self.transcript:
            self.transcript[other] = replace(self.transcript[title], title=other)

    @contextmanager
    def within(self, part: Budget) -> Iterator[None]:
        """Charges the queries of a task to a part of the budget."""
        whole, self.budget = self.budget, part
        try:
            yield
        finally:
            self.budget = whole

    def charge_terms(self, terms: int) -> None:
        self.budget.spend(terms * _WORK_A_TERM)
        self.budget.check()

    def charge_z3(self, solver: Any) -> None:
        """Z3's count is a running total over all queries."""
        before, self._work_done = self._work_done, int(solver.statistics().get_key_value("rlimit count"))
        self.budget.spend(self._work_done - before)


class Incremental:
    """Incremental solving: queries that all assume `given`, which is grounded and put to Z3 once.

    The axioms of each query stay for the later ones. So `given` must imply that each state they speak of is reached.
    The `opaque` terms are not grounded.
    """

    def __init__(self, solver: Solver, given: Iterable[Term], detail: Detail, opaque: Sequence[Term] = ()) -> None:
        self._opaque = opaque
        self._solver, self._given, self._detail = solver, t.all_of(*given), detail
        self._grounding: Grounding | None = None
        self._z3: Any = None
        self._most_work, self._numbered = 0, solver.numbered or detail > Detail.NAMED

    def solve(self, formulas: Iterable[Term], work: int = USUAL_WORK, title: str = "") -> "Model | None":
        """As `Solver.solve`."""
        formula, budget = t.all_of(*formulas), self._solver.budget
        if t.all_of(self._given, formula) is t.FALSE:
            if self._solver.transcript:
                self._solver.transcript.pop(title, None)
            return None
        budget.spend(_WORK_A_QUERY)
        budget.check()
        # A query that is cut short leaves half its axioms, so the next one then starts afresh.
        grounding, self._grounding = self._grounding, None
        try:
            grounding = self._tell_axioms(grounding, formula)
            model = self._check(formula, grounding, work, title)
        except z3.Z3Exception as error:
            if "memory" in str(error):
                raise budget.out_of("memory") from None
            raise
        self._grounding = grounding
        return model

    def refutes(self, formulas: Iterable[Term], work: int = USUAL_WORK, title: str = "") -> bool:
        """As `Solver.refutes`."""
        try:
            return self.solve(formulas, work, title) is None
        except OutOfBudget:
            self._solver.budget.check()
            return False

    def _tell_axioms(self, grounding: Grounding | None, formula: Term) -> Grounding:
        solver, translation, given = self._solver, self._solver.translation, []
        if grounding is None:
            grounding, given = Grounding(solver.deck, self._detail, solver.skolems, solver.charge_terms), [self._given]
            grounding.leave_opaque(self._opaque)
            self._z3, self._most_work = z3.SimpleSolver(ctx=translation.context), 0
        facts, terms = len(grounding.facts), len(grounding.used)
        grounding.add(t.all_of(*given, formula))
        self._assert(translation.assertions([*given, *grounding.facts[facts:]]))
        self._assert(translation.side_facts(list(islice(grounding.used, terms, None)), numbered=self._numbered))
        return grounding

    def _assert(self, facts: Iterable[Ast]) -> None:
        context, budget = self._z3.ctx.ref(), self._solver.budget
        for count, fact in enumerate(facts):
            if count % _FACTS_A_CHECK == 0:
                budget.check()
            z3.Z3_solver_assert(context, self._z3.solver, fact)

    def _check(self, formula: Term, grounding: Grounding, work: int, title: str) -> "Model | None":
        solver, engine, budget = self._solver, self._z3, self._solver.budget
        most_work = max(int(min(budget.at_least(work), budget.units_left, _MOST_UNSIGNED)), 1)
        if most_work != self._most_work:
            self._most_work = most_work
            engine.set(
                ctrl_c=False,  # Z3's own handler would make Ctrl-C look like a limit
                rlimit=most_work,
                max_memory=min(budget.memory, _MOST_UNSIGNED),
                random_seed=solver.seed % _MOST_UNSIGNED,
                **{"arith.solver": 2},
            )
        # An assumption holds for one query, and leaves Z3 what it has learnt.
        assumed = [] if formula is t.TRUE else list(solver.translation.assertions([formula]))
        answer = budget.watch(partial(_answer, engine, assumed), engine.ctx.interrupt)
        if not budget.seconds_left:
            raise budget.out_of("seconds")
        solver.charge_z3(engine)
        if solver.transcript is not None and title:
            solver.transcript[title] = Query(title, answer, smtlib_of(engine, assumed, title, answer))
        if answer == "unknown":
            raise budget.out_of("memory" if "memory" in engine.reason_unknown() else "work")
        return (
            Model(solver.translation, engine.model(), tuple(grounding.cards), self._numbered)
            if answer == "sat"
            else None
        )


def _answer(engine: Any, assumed: list[Ast]) -> Answer:
    result = z3.Z3_solver_check_assumptions(
        engine.ctx.ref(), engine.solver, len(assumed), (z3.Ast * len(assumed))(*assumed)
    )
    return "sat" if result == z3.Z3_L_TRUE else "unsat" if result == z3.Z3_L_FALSE else "unknown"


class Model:
    """Values for the unknowns of a query. `cards` are the terms by which it names cards."""

    def __init__(self, translation: Translation, model: Any, cards: tuple[Term, ...], is_numbered: bool) -> None:
        self._translation, self._model, self.cards, self.is_numbered = translation, model, cards, is_numbered
        self._values: dict[Term, int] = {}

    def __getitem__(self, term: Term) -> int:
        """The term's value, with 0 and 1 for false and true."""
        if term not in self._values:
            ref, result = self._model.ctx.ref(), (z3.Ast * 1)()
            z3.Z3_model_eval(ref, self._model.model, self._translation.value(term), True, result)
            known = z3.Z3_get_bool_value(ref, result[0])
            self._values[term] = int(known > 0 if known else z3.Z3_get_numeral_string(ref, result[0]))
        return self._values[term]
