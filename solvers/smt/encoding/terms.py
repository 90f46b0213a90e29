"""Formulas over integers. They are hash-consed (equal terms are one object), and constants fold as they are built."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import Literal, TypeAlias
from weakref import WeakValueDictionary

from ....models.deck import MOST_CARDS

Op: TypeAlias = Literal[
    "number", "truth", "variable", "apply", "not", "and", "==", "<=", "+", "*", "%", "//", "ite", "seat",
    "hinted", "linked", "some card", "some number", "some subset", "count", "total", "first",
    "subset total", "deadwood",
]  # fmt: skip
BINDERS = ("some card", "some number", "some subset", "count", "total", "first", "subset total", "deadwood")
# The operators whose parity follows from that of their operands, and which of their arguments those operands are.
_SUMS = {"+": slice(None), "*": slice(None), "ite": slice(1, 3), "hinted": slice(1), "linked": slice(1)}


@dataclass(frozen=True, eq=False)
class Symbol:
    """An uninterpreted constant or function, with values from `low` to `high`.

    A function's last argument is a card. With `is_card`, the value is a card or `NO_CARD`.
    """

    low: int
    high: int
    is_card: bool = False
    name: str = "unknown"  # for people who read the formulas

    def __call__(self, *args: Term) -> Term:
        return make("apply", args, self)


class Term:
    """A node of a formula, with a value from `low` to `high`. A binder's first argument is its variable.

    `free` has the free variables, and `instances` caches substitutions into this term. `nesting` says how deeply it
    nests binders, and so does `depth`, but for those in hints.
    """

    __slots__ = ("__weakref__", "args", "data", "depth", "free", "high", "instances", "is_card", "low", "nesting", "op")

    def __init__(self, op: Op, args: tuple[Term, ...], data: Symbol | None, low: int, high: int) -> None:
        self.op, self.args, self.data, self.low, self.high = op, args, data, low, high
        self.free: frozenset[Term] = frozenset()
        self.nesting = self.depth = 0
        self.is_card: bool = data.is_card if data else op == "first" or (op == "ite" and _are_cards(args[1], args[2]))
        self.instances: dict[tuple[Term, Term], Term] = {}
        for arg in args:
            if arg.free:
                self.free = self.free | arg.free if self.free else arg.free
            if arg.nesting > self.nesting:
                self.nesting = arg.nesting
            if arg.depth > self.depth:
                self.depth = arg.depth
        if op in ("hinted", "linked"):
            self.depth = args[0].depth
        elif op in BINDERS:
            self.depth += 1
            self.free -= {args[0]}
            self.nesting = max(self.nesting, LEVELS[args[0]]) + 1

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth of its own")


def _are_cards(one: Term, other: Term) -> bool:
    if one.is_card == other.is_card:
        return one.is_card
    rest = other if one.is_card else one
    return rest.op == "number" and -1 <= rest.low < MOST_CARDS


_KNOWN: WeakValueDictionary[object, Term] = WeakValueDictionary()
# How deeply each bound variable is nested.
LEVELS: dict[Term, int] = {}


def make(op: Op, args: tuple[Term, ...], data: Symbol | None = None) -> Term:
    # Keyed by address, since a key that held its arguments would keep them, and their instances, alive for ever.
    key = (op, data, *map(id, args))
    term = _KNOWN.get(key)
    if term is None:
        term = _KNOWN[key] = Term(op, args, data, *((data.low, data.high) if data else _span(op, args)))
    return term


def _span(op: Op, args: tuple[Term, ...]) -> tuple[int, int]:
    if op == "+":
        return sum(arg.low for arg in args), sum(arg.high for arg in args)
    if op == "ite":
        return min(args[1].low, args[2].low), max(args[1].high, args[2].high)
    if op == "*":
        corners = [one * other for one in (args[0].low, args[0].high) for other in (args[1].low, args[1].high)]
        return min(corners), max(corners)
    if op == "%":
        return 0, max(args[1].high - 1, 0)
    if op == "//":
        return args[0].low // args[1].low, args[0].high // args[1].low
    if op == "seat":
        return args[0].low, args[0].high
    if op in ("total", "subset total"):
        return min(args[2].low, 0) * (args[0].high + 1), max(args[2].high, 0) * (args[0].high + 1)
    if op in ("count", "hinted", "linked"):
        return 0, args[0].high + 1 if op == "count" else args[2].low
    return (-1, args[0].high) if op == "first" else (0, 1)


@cache
def number(value: int) -> Term:
    return Term("number", (), None, int(value), int(value))


TRUE, FALSE = Term("truth", (), None, 1, 1), Term("truth", (), None, 0, 0)
ZERO, ONE, NO_CARD = number(0), number(1), number(-1)


def truth(value: bool) -> Term:
    return TRUE if value else FALSE


def unknown(low: int, high: int) -> Term:
    return number(low) if low == high else Symbol(low, high)()


def unknown_card(span: int) -> Term:
    """Here and elsewhere, `span` is how many numbers the deck's cards are among."""
    return Symbol(0, span - 1, is_card=True, name="card")()


def unknown_subset(span: int) -> Term:
    return unknown(0, (1 << span) - 1)


def variable(low: int, high: int) -> Term:
    term = Term("variable", (), None, low, high)
    term.free = frozenset([term])
    return term


def negate(term: Term) -> Term:
    if term.op == "truth":
        return truth(term is FALSE)
    return term.args[0] if term.op == "not" else make("not", (term,))


def all_of(*terms: Term) -> Term:
    parts: dict[Term, None] = {}
    for term in terms:
        if term is FALSE:
            return FALSE
        if term.op == "and":
            parts.update(dict.fromkeys(term.args))
        elif term is not TRUE:
            parts[term] = None
    for part in parts:
        if part.op == "not":
            denied = part.args[0]
            if denied in parts or (denied.op == "and" and all(arg in parts for arg in denied.args)):
                return FALSE
    return make("and", tuple(parts)) if len(parts) > 1 else next(iter(parts), TRUE)


def any_of(*terms: Term) -> Term:
    return negate(all_of(*map(negate, terms)))


def implies(premise: Term, conclusion: Term) -> Term:
    return any_of(negate(premise), conclusion)


def iff(one: Term, other: Term) -> Term:
    return all_of(implies(one, other), implies(other, one))


def ite(condition: Term, then: Term, otherwise: Term) -> Term:
    if condition is TRUE or then is otherwise:
        return then
    if condition is FALSE:
        return otherwise
    if then.op == "truth":
        return any_of(condition, otherwise) if then is TRUE else all_of(negate(condition), otherwise)
    if otherwise.op == "truth":
        return implies(condition, then) if otherwise is TRUE else all_of(condition, then)
    return make("ite", (condition, then, otherwise))


def equal(left: Term, right: Term) -> Term:
    if left is right:
        return TRUE
    if left.op == right.op == "seat" and left.args[0] is right.args[0]:
        return FALSE
    if left.op == "ite" and right.op == "seat":
        left, right = right, left
    if left.op == "seat" and right.op == "ite" and _is_choice_of_numbers(right):
        return ite(right.args[0], equal(left, right.args[1]), equal(left, right.args[2]))
    if right.op == "number":
        if left.op == "number":
            return FALSE
        if left.op == "seat":  # so that all seats are settled by the same few cases
            first, places = left.args
            is_a_seat = 0 <= right.low <= left.high
            return make("==", (first, number((right.low - places.low) % (left.high + 1)))) if is_a_seat else FALSE
        if left.op == "ite" and "number" in (left.args[1].op, left.args[2].op) and left.args[2].op != "ite":
            return ite(left.args[0], equal(left.args[1], right), equal(left.args[2], right))
    elif left.op == "number":
        return equal(right, left)
    return make("==", (left, right))


def _is_choice_of_numbers(term: Term, most_choices: int = 3) -> bool:
    if term.op == "ite":
        return most_choices > 0 and all(_is_choice_of_numbers(arg, most_choices - 1) for arg in term.args[1:])
    return term.op == "number"


def at_most(left: Term, right: Term) -> Term:
    if left is right or left.op == right.op == "number":
        return truth(left.low <= right.low)
    constant, other = (left, right) if left.op == "number" else (right, left)
    if constant.op == "number" and (other.is_card or other.op == "seat"):
        # Whether a card exists, or is in the full deck, needs no arithmetic.
        if left.high <= right.low:
            return TRUE
        if left is ZERO:
            return negate(equal(right, NO_CARD))
    return make("<=", (left, right))


def less(left: Term, right: Term) -> Term:
    return negate(at_most(right, left))


def between(low: Term, term: Term, high: Term) -> Term:
    return all_of(at_most(low, term), at_most(term, high))


def add(*terms: Term) -> Term:
    constant = sum(term.low for term in terms if term.op == "number")
    parts = [term for term in terms if term.op != "number"]
    if constant or not parts:
        parts.append(number(constant))
    return make("+", tuple(parts)) if len(parts) > 1 else parts[0]


def times(left: Term, right: Term) -> Term:
    if right.op == "number":
        if left.op == "number":
            return number(left.low * right.low)
        left, right = right, left
    return ZERO if left is ZERO else right if left is ONE else make("*", (left, right))


def subtract(left: Term, right: Term) -> Term:
    return ZERO if left is right else add(left, times(number(-1), right))


def modulo(left: Term, right: Term) -> Term:
    if right.op == "number" and right.low > 0:
        if left.op == "number" or right is ONE:
            return number(left.low % right.low)
        if left.op == "+" and len(left.args) == 2 and left.args[1].op == "number":
            player, places = left.args
            if player.op == "seat" and player.high + 1 == right.low:
                return seat(player.args[0], player.args[1].low + places.low)
        if right.low == 2 and left.op in _SUMS:
            return indicator(_is_odd(left))
        # As in `(turn + 1) % players`. A choice between two values is far easier for Z3 than a remainder.
        if not left.free and left.low >= 0 and left.high < 2 * right.low:
            return ite(less(left, right), left, subtract(left, right))
    return make("%", (left, right))


def seat(first: Term, places: int) -> Term:
    """The player who sits `places` after the unknown player `first`. `equal` tells two seats apart without Z3."""
    return make("seat", (first, number(places % (first.high + 1))))


def _is_odd(root: Term) -> Term:
    """Worked out from the parts of a sum, since a solver finds it hard to see that a sum of even numbers is even."""

    def parts_of(term: Term) -> tuple[Term, ...]:
        return term.args[_SUMS[term.op]] if term.op in _SUMS else ()

    odd: dict[Term, Term] = {}
    for term in postorder(root, odd, parts_of):
        parts = [odd[part] for part in parts_of(term)]
        if not parts:
            odd[term] = equal(modulo(term, number(2)), ONE)
        elif term.op == "ite":
            odd[term] = ite(term.args[0], *parts)
        elif term.op == "*":
            odd[term] = all_of(*parts)
        else:
            odd[term] = reduce(lambda one, other: ite(other, negate(one), one), parts)
    return odd[root]


def divide(left: Term, right: Term) -> Term:
    """`right` is a positive constant."""
    return number(left.low // right.low) if left.op == "number" else make("//", (left, right))


def among(values: Collection[int], term: Term) -> Term:
    """Consecutive values are tested as one range."""
    if term.op == "number":
        return truth(term.low in values)
    lows, highs = ([value for value in sorted(values) if value + side not in values] for side in (-1, 1))
    return any_of(*(between(number(low), term, number(high)) for low, high in zip(lows, highs, strict=True)))


def lookup(table: Sequence[int], index: Term) -> Term:
    found = ZERO
    for value in sorted(set(table) - {0}):
        found = ite(among({k for k, each in enumerate(table) if each == value}, index), number(value), found)
    return found


def indicator(condition: Term) -> Term:
    return ite(condition, ONE, ZERO)


def hinted(size: Term, fact: Term, span: int, op: Literal["hinted", "linked"] = "hinted") -> Term:
    """A size with a true fact attached, such as "it is at most the hand's size".

    Z3 is told the fact wherever the size is used. A `linked` fact is costly, and is told only at `Detail.LINKED`.
    """
    return size if fact is TRUE or size.op == "number" else make(op, (size, fact, number(span)))


def unlinked(size: Term) -> Term:
    """A size without the costly link to its members."""
    return size.args[0] if size.op == "linked" else size


def postorder(root: Term, done: Container[Term], parts_of: Callable[[Term], Iterable[Term]]) -> Iterator[Term]:
    """Each term that is not `done`, after its parts. It keeps its own stack, as terms are too deep for recursion."""
    pending = [root]
    while pending:
        term = pending[-1]
        if term in done:
            pending.pop()
        elif missing := [part for part in parts_of(term) if part not in done]:
            pending += missing
        else:
            yield pending.pop()
