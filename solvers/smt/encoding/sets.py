"""A symbolic set of cards is a membership test and a size. Keeping the size apart makes counting linear arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from . import binders
from . import terms as t
from .terms import Symbol, Term

# IN_SUBSET(k, card) is 1 if subset number k has the card. Choosing a subset is then just choosing a number.
IN_SUBSET = Symbol(0, 1, name="in subset")


@dataclass(frozen=True)
class CardSet:
    """A small set, such as a slot, has every possible member `listed` once, and then needs no quantifier."""

    has: Callable[[Term], Term]
    measure: Callable[[], Term]
    span: int
    listed: tuple[Term, ...] | None = None

    @cached_property
    def size(self) -> Term:
        return self.measure()


def among(listed: tuple[Term, ...], has: Callable[[Term], Term], span: int) -> CardSet:
    return CardSet(has, lambda: t.add(*(t.indicator(has(card)) for card in listed)), span, listed)


def single(card: Term, span: int) -> CardSet:
    return among((card,), lambda other: t.all_of(t.equal(other, card), t.at_most(t.ZERO, card)), span)


def some(cards: CardSet, test: Callable[[Term], Term]) -> Term:
    if cards.listed is not None:
        return t.any_of(*(t.all_of(cards.has(card), test(card)) for card in cards.listed))
    return binders.some_card(lambda card: t.all_of(cards.has(card), test(card)), cards.span)


def part_of(wholes: tuple[CardSet, ...], has: Callable[[Term], Term], live: Term) -> CardSet:
    """A subset of each of `wholes`. Its size is a count, with the hint that under `live` it is no more than theirs."""
    span = wholes[0].span
    for whole in wholes:
        if whole.listed is not None:
            return among(whole.listed, has, span)

    def measure() -> Term:
        size = binders.count(has, span)
        bounds = [t.at_most(size, whole.size) for whole in wholes]
        links = [t.iff(t.less(size, whole.size), some(whole, lambda card: t.negate(has(card)))) for whole in wholes]
        bounded = t.hinted(size, t.implies(live, t.all_of(*bounds)), span)
        return t.hinted(bounded, t.implies(live, t.all_of(*links)), span, "linked")

    return CardSet(has, measure, span)


def subset(whole: CardSet, which: Term, live: Term) -> CardSet:
    return part_of((whole,), lambda card: t.all_of(whole.has(card), t.equal(IN_SUBSET(which, card), t.ONE)), live)


def common(left: CardSet, right: CardSet, live: Term) -> CardSet:
    return part_of((left, right), lambda card: t.all_of(left.has(card), right.has(card)), live)


def minus(left: CardSet, right: CardSet, live: Term) -> CardSet:
    return CardSet(
        lambda card: t.all_of(left.has(card), t.negate(right.has(card))),
        lambda: t.subtract(left.size, common(left, right, live).size),
        left.span,
        left.listed,
    )


def union(left: CardSet, right: CardSet, live: Term) -> CardSet:
    return CardSet(
        lambda card: t.any_of(left.has(card), right.has(card)),
        lambda: t.add(left.size, minus(right, left, live).size),
        left.span,
    )


def either(condition: Term, then: CardSet, otherwise: CardSet) -> CardSet:
    return CardSet(
        lambda card: t.ite(condition, then.has(card), otherwise.has(card)),
        lambda: t.ite(condition, then.size, otherwise.size),
        then.span,
    )
