"""Binders, the terms with a bound variable ("some card is red", "the number of red cards"), and substitution."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import assert_never

from . import terms as t
from .terms import Op, Symbol, Term


@cache
def _bound_variable(level: int, low: int, high: int) -> Term:
    t.LEVELS[bound := t.variable(low, high)] = level
    return bound


def bind(op: Op, parts_at: Callable[[Term], Iterable[Term]], free: Term, data: Symbol | None = None) -> Term:
    """Builds a binder from a function of its variable: `bind("count", lambda card: [is_red(card)], any_card(52))`.

    Part 1 selects values, and part 2 is what `total` adds up or `first` orders by. Variables are named by their nesting
    level, much as with de Bruijn indices, so that equal binders are one term.
    """
    parts = tuple(parts_at(free))
    bound = _bound_variable(max(part.nesting for part in parts), free.low, free.high)
    return _rebuild(op, (bound, *(substitute(part, free, bound) for part in parts)), data)


def any_card(span: int) -> Term:
    return t.variable(0, span - 1)


def some_card(test: Callable[[Term], Term], span: int) -> Term:
    return bind("some card", lambda card: [test(card)], any_card(span))


def count(test: Callable[[Term], Term], span: int) -> Term:
    return bind("count", lambda card: [test(card)], any_card(span))


def part_at(binder: Term, part: int, value: Term) -> Term:
    return substitute(binder.args[part], binder.args[0], value)


def skolemised(formula: Term, cards: tuple[Term, ...]) -> Term:
    """Turns "some card is red" into "`cards[0]` is red". With fresh cards, either is satisfiable if the other is."""
    if cards and formula.op == "some card":
        return skolemised(part_at(formula, 1, cards[0]), cards[1:])
    if cards and formula.op == "not" and formula.args[0].op == "and":
        return t.any_of(*(skolemised(t.negate(part), cards) for part in formula.args[0].args))
    if cards and formula.op == "and":
        # Only one conjunct may use these constants, since two conjuncts may be true of different cards.
        for part in reversed(formula.args):
            if (opened := skolemised(part, cards)) is not part:
                return t.all_of(*(opened if other is part else other for other in formula.args))
    return formula


def merge_quantifiers(formula: Term, span: int) -> Term:
    """Turns "some card is A, or some card is B" into "some card is A or B", which needs one Skolem constant."""
    opened = skolemised(formula, (card := any_card(span),))
    return formula if opened is formula else bind("some card", lambda _: [merge_quantifiers(opened, span)], card)


def substitute(root: Term, free: Term, value: Term) -> Term:
    if root is free:
        return value
    if free not in root.free or free is value:
        return root
    key, pending = (free, value), [root]
    while pending:
        term = pending[-1]
        if key in term.instances:
            pending.pop()
            continue
        args, waiting = [], len(pending)
        for arg in term.args:
            if arg is free or free not in arg.free:
                args.append(value if arg is free else arg)
            elif key in arg.instances:
                args.append(arg.instances[key])
            else:
                pending.append(arg)
        if len(pending) == waiting:
            term.instances[key] = _rebuild(term.op, tuple(args), term.data)
    return root.instances[key]


def _rebuild(op: Op, args: tuple[Term, ...], data: Symbol | None) -> Term:
    match op:
        case "and":
            return t.all_of(*args)
        case "not":
            return t.negate(*args)
        case "==":
            return t.equal(*args)
        case "<=":
            return t.at_most(*args)
        case "ite":
            return t.ite(*args)
        case "+":
            return t.add(*args)
        case "*":
            return t.times(*args)
        case "%":
            return t.modulo(*args)
        case "//":
            return t.divide(*args)
        case "hinted" | "linked":
            return t.hinted(args[0], args[1], args[2].low, op)
        case "some card" | "some number" | "some subset":
            return t.FALSE if args[1] is t.FALSE else t.make(op, args)
        case "count" | "total" | "subset total" | "deadwood":
            return t.ZERO if args[1] is t.FALSE else t.make(op, args, data)
        case "first":
            return t.NO_CARD if args[1] is t.FALSE else t.make(op, args)
        case "apply" | "number" | "truth" | "variable" | "seat":
            return t.make(op, args, data)
        case _:
            assert_never(op)
