"""A linear lemma, as an expression of the tree and in the game's words."""

from collections import Counter
from dataclasses import dataclass
from functools import reduce

from ....models.ir import build as b
from ....models.ir import nodes as n
from .affine import Constraint
from .features import Feature, Premise, Subject

ALWAYS = Premise("", b.TRUE)


@dataclass(frozen=True)
class Lemma:
    """A fact about a subject's features that holds under a condition. With no fact, the condition is never met."""

    condition: Premise
    fact: Constraint | None


def summands(subject: Subject, fact: Constraint) -> list[tuple[Feature, int]]:
    """With a zone's total in place of all its copies. That reads better, and spares Z3 a case for each copy."""
    weights = {subject.features[index]: weight for index, weight in fact.form}
    for total in dict.fromkeys(feature.total for feature in weights if feature.total):
        copies = [feature for feature in subject.features if feature.total is total]
        weight, count = Counter(weights.get(copy, 0) for copy in copies).most_common(1)[0]
        if 2 * count > len(copies) > 1 and all(copy in weights for copy in copies):
            weights = {total: weight} | weights | {copy: weights[copy] - weight for copy in copies}
    return [(feature, weight) for feature, weight in weights.items() if weight]


def expression(subject: Subject, lemma: Lemma) -> n.Expr:
    """That it holds of the state, or of each card that the subject is about."""
    holds: n.Expr = b.FALSE
    if fact := lemma.fact:
        parts = [b.arithmetic("*", n.Const(weight), feature.expr) for feature, weight in summands(subject, fact)]
        total = reduce(lambda one, other: b.arithmetic("+", one, other), parts)
        total = b.arithmetic("%", total, n.Const(2)) if fact.relation == "parity" else total
        holds = b.compare("<=" if fact.relation == "<=" else "==", total, n.Const(fact.constant))
        holds = b.any_of(b.compare("==", total, b.ZERO), holds) if fact.relation == "0 or" else holds
    holds = b.any_of(b.negate(lemma.condition.expr), holds)
    return b.negate(n.Exists(subject.over, b.negate(holds))) if subject.over else holds


def in_words(subject: Subject, lemma: Lemma) -> str:
    condition = lemma.condition.words
    if not lemma.fact:
        return f"never: {condition}" if condition else f"{subject.words}: there is none"
    context = ", ".join(filter(None, [subject.words, condition and f"when {condition}"]))
    return f"{context}: " * bool(context) + _fact_in_words(summands(subject, lemma.fact), lemma.fact)


def _fact_in_words(parts: list[tuple[Feature, int]], fact: Constraint) -> str:
    first, sign = parts[0]
    if fact.relation == "parity":
        return f"{first.words} is {'odd' if fact.constant else 'even'}"
    if fact.relation == "0 or":
        return f"{first.words} is 0 or {fact.constant}"
    if fact.relation == "==" and len(parts) == sign == 1 and (first.names or first.is_flag):
        return first.at(fact.constant)
    # A side of its own for the constant, as in `size of hand >= 1`.
    sign = 1 if any(weight > 0 for _, weight in parts) else -1
    sides: tuple[list[str], list[str]] = [], []
    for feature, weight in parts:
        sides[sign * weight < 0].append(feature.words if abs(weight) == 1 else f"{abs(weight)} * {feature.words}")
    left, right, constant = " + ".join(sides[0]), " + ".join(sides[1]), sign * fact.constant
    if constant or not right:
        right = f"{right} {'+' if constant > 0 else '-'} {abs(constant)}" if right else str(constant)
    return f"{left} {'=' if fact.relation == '==' else '<=' if sign > 0 else '>='} {right}"
