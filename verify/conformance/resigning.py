"""Keeps random play going in a game whose player may resign at any time. Otherwise it would end within a few moves."""

from dataclasses import replace

from ...models.ir import build as b
from ...models.ir import nodes as n
from ...models.ir.rules import Requirement, Rule, Rulebook

MOVES_BEFORE_RESIGNING = 40


def is_resignation(rule: Rule) -> bool:
    """Whether it is a move that is always on offer, and ends the game."""
    ends = any(isinstance(statement, n.Finish) for statement in rule.body)
    return ends and rule.kind == "may" and not rule.params and b.is_const(rule.guard, True)


def with_late_resignation(book: Rulebook) -> Rulebook:
    """The same game, in which one can resign only as the first move, or after many."""
    if not any(map(is_resignation, book.rules)):
        return book
    counter, many = n.CounterSpec("(moves)", MOVES_BEFORE_RESIGNING), n.Const(MOVES_BEFORE_RESIGNING)
    moves = n.Read(counter, b.ZERO)
    counted = n.If(b.compare("<", moves, many), (n.Assign(counter, b.ZERO, b.arithmetic("+", moves, b.ONE)),))
    in_time = Requirement(b.any_of(b.compare("==", moves, b.ZERO), b.compare("==", moves, many)))

    def changed(rule: Rule) -> Rule:
        if is_resignation(rule):
            return replace(rule, requirements=(in_time,))
        return replace(rule, body=(counted, *rule.body)) if rule.kind == "may" else rule

    return replace(book, counters=(*book.counters, counter), rules=tuple(map(changed, book.rules)))
