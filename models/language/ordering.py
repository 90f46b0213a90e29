"""Puts the lowered rules in the order in which they take priority."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..ir import build as b
from ..ir import nodes as n
from ..ir.rules import MovePruning, Requirement, Rule
from ..ir.walk import find
from .lowering import RuleName, lower_rule
from .players import seats
from .simultaneous import in_rounds


@dataclass(frozen=True)
class Ordered:
    """`forbids` says when each ban has a say. `under_way` holds while a step of several parts is not finished."""

    rules: tuple[Rule, ...]
    forbids: dict[n.Origin, n.Expr]
    is_dealing: n.Expr
    under_way: n.Expr
    pruning: tuple[MovePruning, ...]


def ordered(declared: Sequence[RuleName], conflicts: Sequence[Rule], turn: n.CounterSpec, over: n.Expr) -> Ordered:
    """Dealt cards and simultaneous choices come first. Only a must that refills the stock interrupts a deal."""
    first, middle, last, choosing = list[Rule](), list(conflicts), list[Rule](), list[n.Expr]()
    forbids: dict[n.Origin, n.Expr] = {}
    refilling, pruning = list[Rule](), list[MovePruning]()
    for rule in declared:
        lowered = lower_rule(rule)
        pruning += lowered.pruning
        forbids |= {ban: b.any_of(forbids.get(ban, b.FALSE), condition) for ban, condition in lowered.forbids}
        if rule.simultaneous:
            start, parts = in_rounds(lowered.rules, turn)
            flags = parts[0].simultaneous
            assert flags
            choosing.append(b.exists(seat := seats("seat"), b.compare("==", n.Read(flags, seat.var), b.ONE)))
            first += parts
            middle.append(start)
        else:
            middle += lowered.rules
        if any(move.target.zone.kind == "stock" for move in find(lowered.rules[0], n.Transfer)):
            refilling += lowered.rules
        if lowered.dealing:
            first.append(lowered.dealing[0])
            last.append(lowered.dealing[1])
    is_dealing = b.all_of(b.negate(over), b.any_of(*(running_out.guard for running_out in last)))
    waits = (Requirement(b.negate(is_dealing)),) if last else ()
    middle = [
        replace(rule, requirements=(*waits, *rule.requirements))
        if rule.kind == "must" and rule not in refilling
        else rule
        for rule in middle
    ]
    return Ordered((*first, *middle, *last), forbids, is_dealing, b.any_of(is_dealing, *choosing), tuple(pruning))
