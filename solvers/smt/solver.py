"""The one place that talks to Z3. It uses the C interface, since the Python one costs more than most queries."""

from collections.abc import Iterable, Sequence
from typing import Any, assert_never

import z3

from ..effort import Effort
from . import terms as t
from .grounding import Detail, Grounding, Witnesses
from .terms import Symbol, Term

# What one query may spend, in Z3's own units, which are the same on every machine. A million take about a second.
USUAL_WORK = 5_000_000
_MOST_UNSIGNED = (1 << 32) - 1


class GaveUp(Exception):
    """A query met the limit on its work, time or memory."""


class Solver:
    """Answers queries about one deck."""

    def __init__(self, deck: Sequence[int], effort: Effort, seed: int = 0) -> None:
        self.effort, self._deck, self._seed = effort, deck, seed
        self._context = z3.Context()
        self._ref = self._context.ref()
        self._int, self._bool = z3.IntSort(self._context), z3.BoolSort(self._context)
        self._asts: dict[Term, Any] = {}
        self._functions: dict[Symbol, Any] = {}
        self._witnesses = Witnesses()

    def solve(self, formulas: Iterable[Term], detail: Detail, work: int = USUAL_WORK) -> "Model | None":
        """None if the formulas cannot all be true. Below `EXACT`, a model may be of no real state."""
        formula = t.all_of(*formulas)
        if formula is t.FALSE:
            return None
        self._check_time()
        grounding = Grounding([formula], self._deck, detail, self._witnesses, self._check_time)
        solver = z3.SimpleSolver(ctx=self._context)
        try:
            for fact in grounding.facts:
                self._check_time()
                z3.Z3_solver_assert(self._ref, solver.solver, self.ast(fact))
            solver.set(
                rlimit=work,
                timeout=int(min(self.effort.seconds_left * 1000 + 1, _MOST_UNSIGNED)),
                max_memory=min(self.effort.memory, _MOST_UNSIGNED),
                random_seed=self._seed % _MOST_UNSIGNED,
                **{"arith.solver": 2},
            )
            answer = solver.check()
        except z3.Z3Exception as error:
            if "memory" not in str(error):
                raise
            raise GaveUp from error
        if answer == z3.unknown:
            # Z3 takes the signal for itself while it runs.
            if "keyboard" in solver.reason_unknown():
                raise KeyboardInterrupt
            raise GaveUp
        return Model(self, solver.model(), tuple(grounding.cards)) if answer == z3.sat else None

    def refutes(self, formulas: Iterable[Term], detail: Detail, work: int = USUAL_WORK) -> bool:
        """Whether it was shown that the formulas cannot all be true."""
        try:
            return self.solve(formulas, detail, work) is None
        except GaveUp:
            return False

    def _check_time(self) -> None:
        if self.effort.is_spent:
            raise GaveUp

    def ast(self, root: Term) -> Any:
        for term in t.children_first(root, self._asts, _operands):
            self._asts[term] = ast = self._translate(term, [self._asts[arg] for arg in _operands(term)])
            z3.Z3_inc_ref(self._ref, ast)
        return self._asts[root]

    def _translate(self, term: Term, args: list[Any]) -> Any:
        ref = self._ref
        match term.op:
            case "number":
                return z3.Z3_mk_numeral(ref, str(term.low), self._int.ast)
            case "truth":
                return z3.Z3_mk_true(ref) if term is t.TRUE else z3.Z3_mk_false(ref)
            case "apply":
                assert term.data
                if term.data not in self._functions:
                    sorts = [self._int] * (len(args) + 1)
                    self._functions[term.data] = z3.Function(f"f{len(self._functions)}", *sorts)
                return z3.Z3_mk_app(ref, self._functions[term.data].ast, len(args), (z3.Ast * len(args))(*args))
            case "and" | "+" | "*":
                return _OF_MANY[term.op](ref, len(args), (z3.Ast * len(args))(*args))
            case "not" | "==" | "<=" | "%" | "//" | "ite":
                return _OF_FEW[term.op](ref, *args)
            case "hinted" | "linked":
                return args[0]
            case "some card" | "some number" | "some subset":
                return z3.Z3_mk_fresh_const(ref, "some", self._bool.ast)
            case "count" | "total" | "first":
                return z3.Z3_mk_fresh_const(ref, term.op, self._int.ast)
            case "variable":
                raise AssertionError("a query has no free variable")
            case _:
                assert_never(term.op)


_OF_MANY = {"and": z3.Z3_mk_and, "+": z3.Z3_mk_add, "*": z3.Z3_mk_mul}
_OF_FEW = {
    "not": z3.Z3_mk_not,
    "==": z3.Z3_mk_eq,
    "<=": z3.Z3_mk_le,
    "%": z3.Z3_mk_mod,
    "//": z3.Z3_mk_div,
    "ite": z3.Z3_mk_ite,
}


def _operands(term: Term) -> tuple[Term, ...]:
    return () if term.op in t.BINDERS else term.args[:1] if term.op in ("hinted", "linked") else term.args


class Model:
    """Values for the unknowns of a query. `cards` are the terms by which it names cards."""

    def __init__(self, solver: Solver, model: Any, cards: tuple[Term, ...]) -> None:
        self._solver, self._model, self.cards = solver, model, cards
        self._values: dict[Term, int] = {}

    def __getitem__(self, term: Term) -> int:
        """A truth is 0 or 1."""
        if term not in self._values:
            ref, result = self._model.ctx.ref(), (z3.Ast * 1)()
            z3.Z3_model_eval(ref, self._model.model, self._solver.ast(term), True, result)
            known = z3.Z3_get_bool_value(ref, result[0])
            self._values[term] = int(known > 0 if known else z3.Z3_get_numeral_string(ref, result[0]))
        return self._values[term]
