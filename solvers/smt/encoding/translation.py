"""From terms to Z3. This uses the C interface, since the Python one costs more than most queries.

Cards have a sort of their own, with functions for their rank, suit and number. Telling cards apart is then no work
for the arithmetic solver, which is many times faster for it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias, assert_never

import z3

from . import terms as t
from .terms import Symbol, Term

Ast: TypeAlias = Any
_SUITS = t.number(4)
_OF_MANY = {"and": z3.Z3_mk_and, "+": z3.Z3_mk_add, "*": z3.Z3_mk_mul}
_OF_FEW = {"not": z3.Z3_mk_not, "<=": z3.Z3_mk_le, "%": z3.Z3_mk_mod, "//": z3.Z3_mk_div}


def _operands(term: Term) -> tuple[Term, ...]:
    return () if term.op in t.BINDERS else term.args[:1] if term.op in ("hinted", "linked") else term.args


class Translation:
    def __init__(self) -> None:
        self.context = z3.Context()
        self._ref = self.context.ref()
        self._int, self._bool = z3.IntSort(self.context), z3.BoolSort(self.context)
        self._card = z3.DeclareSort("Card", self.context)
        self._number_of, self._suit_of, self._row_of = (
            z3.Function(name, self._card, self._int) for name in ("number", "suit", "rank less one")
        )
        self._card_of = z3.Function("card", self._int, self._card)
        self._functions: dict[Symbol, Any] = {}
        self._asts: dict[Term, Ast] = {}
        # The facts that go with a term wherever it is used: its range, and how its sorts convert.
        self._side_facts: dict[Term, list[Ast]] = {}
        self._conversions: dict[Term, tuple[Ast, Ast]] = {}
        self._sides: list[Ast] = []

    def assertions(self, formulas: Iterable[Term]) -> Iterator[Ast]:
        return map(self._ast, formulas)

    def side_facts(self, terms: Sequence[Term], *, numbered: bool) -> Iterator[Ast]:
        """If `numbered`, every card's rank and suit are tied to its number."""
        for term in terms:
            if term not in self._asts:
                self._ast(term)
        yield from {fact.value: fact for term in terms for fact in self._side_facts.get(term, ())}.values()
        if numbered:
            yield from (self._converted(term)[1] for term in terms if term.is_card and term.op != "ite")

    def value(self, term: Term) -> Ast:
        """A card is given as its number."""
        self._ast(term)
        return self._as_number(term)

    def _ast(self, root: Term) -> Ast:
        for term in t.postorder(root, self._asts, _operands):
            self._sides = []
            self._asts[term] = self._translate(term)
            if self._sides:
                self._side_facts[term] = self._sides
        self._sides = []
        return self._asts[root]

    def _kept(self, make: Any, *args: object) -> Ast:
        z3.Z3_inc_ref(self._ref, ast := make(self._ref, *args))
        return ast

    def _many(self, make: Any, *args: Ast) -> Ast:
        return self._kept(make, len(args), (z3.Ast * len(args))(*args))

    def _apply(self, function: Any, *args: Ast) -> Ast:
        return self._kept(z3.Z3_mk_app, function.ast, len(args), (z3.Ast * len(args))(*args))

    def _numeral(self, value: int) -> Ast:
        term = t.number(value)
        if term not in self._asts:
            self._asts[term] = self._kept(z3.Z3_mk_numeral, str(value), self._int.ast)
        return self._asts[term]

    def _within(self, low: int, ast: Ast, high: int) -> Ast:
        above = self._kept(z3.Z3_mk_ge, ast, self._numeral(low))
        below = self._kept(z3.Z3_mk_le, ast, self._numeral(high))
        return self._many(z3.Z3_mk_and, above, below)

    def _converted(self, term: Term) -> tuple[Ast, Ast]:
        """A card's number or a number's card, and the fact that ties the two."""
        if term not in self._conversions:
            own = self._numeral(term.low) if term.op == "number" else self._asts[term]
            other = self._apply(self._number_of if term.is_card else self._card_of, own)
            card, number = (own, other) if term.is_card else (other, own)
            row, suit = self._apply(self._row_of, card), self._apply(self._suit_of, card)
            back = self._apply(self._card_of if term.is_card else self._number_of, other)
            equalities = [(back, own)]
            if term.op == "number":
                equalities += zip((row, suit), map(self._numeral, divmod(term.low, _SUITS.low)), strict=True)
            else:
                rows = self._many(z3.Z3_mk_mul, self._numeral(_SUITS.low), row)
                equalities.append((number, self._many(z3.Z3_mk_add, rows, suit)))
            facts = [self._within(0, suit, _SUITS.low - 1), *(self._kept(z3.Z3_mk_eq, *pair) for pair in equalities)]
            if term.is_card:
                facts.append(self._within(term.low, number, term.high))
            self._conversions[term] = other, self._many(z3.Z3_mk_and, *facts)
        return self._conversions[term]

    def _as(self, is_card: bool, term: Term) -> Ast:
        if term.is_card == is_card:
            return self._asts[term]
        other, fact = self._converted(term)
        self._sides.append(fact)
        return other

    def _as_number(self, term: Term) -> Ast:
        return self._as(False, term)

    def _translate(self, term: Term) -> Ast:
        args = term.args
        match term.op:
            case "number":
                return self._numeral(term.low)
            case "truth":
                return self._kept(z3.Z3_mk_true if term is t.TRUE else z3.Z3_mk_false)
            case "apply":
                return self._unknown(term)
            case "%" | "//" if args[0].is_card and args[1] is _SUITS:
                part = self._apply(self._suit_of if term.op == "%" else self._row_of, self._asts[args[0]])
                self._sides.append(self._within(term.low, part, term.high))
                return part
            case "and" | "+" | "*":
                return self._many(_OF_MANY[term.op], *map(self._as_number, args))
            case "not" | "<=" | "%" | "//":
                return self._kept(_OF_FEW[term.op], *map(self._as_number, args))
            case "==":
                return self._kept(z3.Z3_mk_eq, *(self._as(args[0].is_card or args[1].is_card, arg) for arg in args))
            case "ite":
                return self._kept(z3.Z3_mk_ite, self._asts[args[0]], *(self._as(term.is_card, arg) for arg in args[1:]))
            case "seat":
                first, places, players = self._asts[args[0]], args[1].low, term.high + 1
                ahead = self._many(z3.Z3_mk_add, first, self._numeral(places))
                round_again = self._many(z3.Z3_mk_add, first, self._numeral(places - players))
                fits = self._kept(z3.Z3_mk_le, first, self._numeral(term.high - places))
                return self._kept(z3.Z3_mk_ite, fits, ahead, round_again)
            case "hinted" | "linked":
                return self._as_number(args[0])
            case "some card" | "some number" | "some subset":
                return self._kept(z3.Z3_mk_fresh_const, "some", self._bool.ast)
            case "count" | "total" | "first" | "subset total" | "deadwood":
                return self._kept(z3.Z3_mk_fresh_const, term.op, (self._card if term.is_card else self._int).ast)
            case "variable":
                raise AssertionError("a query has no free variable")
            case _:
                assert_never(term.op)

    def _unknown(self, term: Term) -> Ast:
        assert term.data
        are_cards = [index == len(term.args) for index, _ in enumerate(term.args, 1)]
        if term.data not in self._functions:
            sorts = [self._card if is_card else self._int for is_card in (*are_cards, term.is_card)]
            self._functions[term.data] = z3.Function(f"{term.data.name} #{len(self._functions)}", *sorts)
        ast = self._apply(self._functions[term.data], *map(self._as, are_cards, term.args))
        if not term.is_card:
            self._sides.append(self._within(term.low, ast, term.high))
        elif term.low >= 0:
            self._sides.append(self._kept(z3.Z3_mk_not, self._kept(z3.Z3_mk_eq, ast, self._as(True, t.NO_CARD))))
        return ast
